"""The bounty on each player's head."""

from decimal import Decimal

import pytest

import equity
from equity.review.export import export
from tests.histories import test_betclic as betclic
from tests.histories import test_winamax as winamax
from tests.histories.test_languages import SPANISH
from tests.histories.test_ohh import RECORD, ohh, pot
from tests.review.starslike import edited
from tests.review.summaries import duel
from tests.review.support import only_hand, review_text

PLAIN = duel(1, 1500, 1500, bounty="$4.50+")
GROWN = edited(
    PLAIN,
    *("Hero (1500 in chips", "Hero (1,500 in chips, $1,204.25 bounty"),
    *("Bob (1500 in chips)", "Bob (1500 in chips, $4.50 bounty) is sitting out"),
)
IN_SPANISH = edited(
    SPANISH.replace("\xa0€", "").replace("119.50", "122").replace("2.50", "0"),
    "\xa0Hold'em No Limit (1/2)",
    "Torneo n.º 5, 4,50€+4,50€+1€ EUR Hold'em No Limit - Nivel II (1/2)",
    *("100 en fichas", "100 en fichas, 6,75\xa0€ de recompensa"),
    *("0 en fichas)", "0 en fichas, 4,50\xa0€ de recompensa)"),
)
ON_WINAMAX = edited(
    winamax.STEAL,
    *("€", "00", "CashGame", 'Tournament "KO" buyIn: 4€ + 1€ level: 9', "60.5000", "6050"),
    *("(10000)", "(10000, 2€ bounty)", "(6050)", "(6050, 3.50€ bounty)"),
    *("(8000)", "(8000, 2€ bounty)"),
)


def in_ohh(heads, *flags):
    players = [
        player | {"player_bounty": head}
        for player, head in zip(RECORD["players"], heads, strict=True)
    ]
    info = {"tournament_number": "9", "flags": flags}
    return ohh(tournament=True, tournament_info=info, players=players, pots=pot(122, 0, (0, 122)))


CASES = {
    "plain": (PLAIN, False, {"Hero": "4.50", "Bob": "4.50"}),
    "progressive": (GROWN, True, {"Hero": "1204.25", "Bob": "4.50"}),
    "spanish": (IN_SPANISH, True, {"Ann": "6.75", "Bob": "4.50", "Cat": "4.50"}),
    "winamax": (ON_WINAMAX, True, {"Ann": "2", "Bob": "3.50", "Cat": "2"}),
    "betclic": (betclic.STEAL, True, {"Ann": "5", "Bob: 2": "5", "Cat": "7.50"}),
    "ohh": (in_ohh([1, 2.5, 0], "Progressive-Bounty"), True, {"Ann": 1, "Bob": "2.5", "Cat": 0}),
    "plain ohh": (in_ohh([1, 1, 1], "Bounty"), False, {"Ann": 1, "Bob": 1, "Cat": 1}),
    "ohh without heads": (in_ohh([None] * 3, "Bounty"), False, {}),
    "zeros": (in_ohh([0, 0, 0]), False, {}),
    "no bounties": (duel(1, 1500, 1500), False, {}),
    "a seat lacks one": (edited(ON_WINAMAX, ", 3.50€ bounty", ""), True, {}),
    "no amount": (edited(ON_WINAMAX, "3.50€ bounty", "a ticket bounty"), True, {}),
    "grown but not printed": (
        duel(
            *(1, 1500, 1500),
            "Hero wins $3 for eliminating Bob and their own bounty increases by $3 to $7.50",
            bounty="$4.50+",
        ),
        True,
        {},
    ),
}


@pytest.mark.parametrize(("text", "progressive", "heads"), CASES.values(), ids=CASES)
def test_heads_are_read_and_survive_an_export(text, progressive, heads, tmp_path):
    export(review_text(text), path := tmp_path / "hands.ohh")
    for hand in only_hand(text).settled, equity.review_hands(path).hands[0].settled:
        assert hand.table.progressive == progressive
        found = dict(zip(hand.players, hand.heads, strict=bool(heads)))
        assert found == {name: Decimal(head) for name, head in heads.items()}
