"""Reading Open Hand History, with a made-up hand."""

import io
import json
from decimal import Decimal

import pytest

from equity.histories.pieces import pieces
from tests.histories.support import records
from tests.review.starslike import edited, nets
from tests.review.support import only_hand, reason, review_text


def street(name, cards, *deeds):
    actions = [dict(zip(("player_id", "action", "amount"), deed, strict=False)) for deed in deeds]
    return {"street": name, "cards": cards.split(), "actions": actions}


def pot(amount, rake, *wins):
    wins = [{"player_id": player, "win_amount": won, **dict(more)} for player, won, *more in wins]
    return [{"number": 0, "amount": amount, "rake": rake, "player_wins": wins}]


BLINDS = (1, "Post SB", 1), (2, "Post BB", 2)
PREFLOP = street(
    "Preflop", "", *BLINDS, (0, "Raise", 6), (1, "Raise", 59), (2, "Fold"), (0, "Call", 54)
)
BOARD = [street("Flop", "Kd 7c 2h"), street("Turn", "9s"), street("River", "3d")]
SHOWDOWN = {
    "street": "Showdown",
    "actions": [
        {"player_id": 0, "action": "Shows Cards", "cards": ["As", "Ks"]},
        {"player_id": 1, "action": "Mucks Cards", "cards": ["Qh", "Qd"]},
    ],
}
RECORD = {
    "spec_version": "1.4.6",
    "site_name": "Heron",
    "game_number": "71",
    "start_date_utc": "2026-02-03T08:05:06Z",
    "game_type": "Holdem",
    "bet_limit": {"bet_type": "NL", "bet_cap": 0},
    "table_size": "6",
    "currency": "USD",
    "big_blind_amount": 2,
    "hero_player_id": 0,
    "players": [
        {"id": number, "seat": number + 3, "name": name, "display": "?", "starting_stack": stack}
        for number, (name, stack) in enumerate([("Ann", 100), ("Bob", 60), ("Cat", 80)])
    ],
    "rounds": [PREFLOP, *BOARD, SHOWDOWN],
    "pots": pot(122, 2.5, (0, 119.5)),
}
NET = nets(Ann="59.50", Bob=-60, Cat=-2)


def ohh(**changes):
    return json.dumps({"ohh": RECORD | changes}, indent=1) + "\n\n"


def test_a_whole_hand():
    hand = only_hand(ohh())
    assert (hand.site, hand.id, hand.hero, hand.currency) == ("ohh", "71", "Ann", "USD")
    assert (hand.time, hand.board, hand.net) == ("2026-02-03 08:05:06", "Kd7c2h9s3d", NET)
    assert (hand.cards, hand.all_in_street) == ({"Ann": "AsKs", "Bob": "QhQd"}, "preflop")


@pytest.mark.parametrize(
    "join",
    [
        lambda hands: "\n\n".join(json.dumps({"ohh": one}, indent=4) for one in hands),
        lambda hands: "\n".join(json.dumps({"id": 1, "ohh": one, "at": 2}) for one in hands),
        lambda hands: json.dumps([{"ohh": one} for one in hands], sort_keys=True),
        lambda hands: json.dumps({"hands": [{"ohh": one} for one in hands]}),
        json.dumps,
    ],
)
def test_hands_are_found_however_they_are_joined(join):
    count = 400  # over several chunks
    text = join([RECORD | {"game_number": number} for number in range(count)])
    assert [hand.id for hand in records(text)] == list(map(str, range(count)))


def test_a_long_file_is_read_a_hand_at_a_time():
    file = io.StringIO(ohh() * 2000)
    next(found for piece in pieces(file) for found in piece.read())
    assert file.tell() < len(file.getvalue()) / 10


def test_street_totals_are_read_where_only_they_balance():
    deeds = *BLINDS, (0, "Raise", 6), (1, "Raise", 60), (2, "Fold"), (0, "Call", 60)
    assert only_hand(ohh(rounds=[street("Preflop", "", *deeds), *BOARD])).net == NET


@pytest.mark.parametrize("won", [5, 9])
def test_an_uncalled_bet_in_or_out_of_the_pot(won):
    steal = street("Preflop", "", *BLINDS, (0, "Raise", 6), (1, "Fold"), (2, "Fold"))
    assert only_hand(ohh(rounds=[steal], pots=pot(won, 0, (0, won)))).hero_net == 3


def test_dead_money_and_the_houses():
    deeds = (None, "Add to Pot", 10), *BLINDS, (0, "Post Dead", 1), (0, "Post Extra Blind", 2)
    deeds += (0, "Straddle", 2), (1, "Added Chips", 40), (1, "Fold"), (2, "Fold"), (2, "Stands Up")
    hand = only_hand(ohh(rounds=[street("Preflop", "", *deeds)], pots=pot(16, 0, (0, 16))))
    assert hand.net == nets(Ann=13, Bob=-1, Cat=-2)


def test_a_jackpot_a_cash_out_and_a_bonus():
    pots = pot(122, 2, (0, 119.5, ("cashout_amount", 50)), (1, 0, ("bonus_amount", 7)))
    hand = only_hand(ohh(pots=[pots[0] | {"jackpot": 0.5}]))
    assert (hand.net, hand.rake) == (nets(Ann=-10, Bob=-53, Cat=-2), Decimal("2.5"))


def test_the_noise_of_floating_point_is_dropped():
    assert only_hand(ohh(pots=pot(122, 0.1 + 0.2, (0, 121.69999999999999)))).hero_net == Decimal(
        "61.7"
    )


@pytest.mark.parametrize("time", ["2026-02-03T13:35:06.5+0530", "2026-02-03T03:05:06-05:00"])
def test_a_time_with_an_offset(time):
    assert only_hand(ohh(start_date_utc=time)).time == "2026-02-03 08:05:06"


def test_a_rake_that_is_not_given_must_be_plausible():
    assert only_hand(ohh(pots=pot(122, None, (0, 119.5)), table_size="")).net == NET
    assert "does not balance" in reason(ohh(pots=pot(122, None, (0, 61))))


def test_a_second_run():
    rounds = [PREFLOP, BOARD[0], SHOWDOWN, *BOARD[1:], street("Turn", "Qs"), street("River", "4d")]
    hand = only_hand(ohh(rounds=rounds, pots=pot(122, 0, (0, 61), (1, 61))))
    assert hand.boards == ("Kd7c2h9s3d", "Kd7c2hQs4d")


def test_a_tournament():
    info = {"tournament_number": "T#9", "flags": ["Progressive-Bounty"]}
    hand = only_hand(ohh(tournament=True, tournament_info=info, pots=pot(122, None, (0, 122))))
    assert (
        hand.currency,
        hand.tournament_id,
        hand.settled.table.knockout,
        hand.settled.table.seats,
    ) == (
        "chips",
        "T#9",
        True,
        6,
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"Holdem"', '"Draw"', "draw games are not supported"),
        ('"Holdem"', '"Stud"', "stud games are not supported"),
        ('"players"', '"seats"', "no 'players'"),
        ('"amount": 54', '"amount": "all"', "cannot read 'all' as 'rounds.0.actions.5.amount'"),
        ('"amount": 54', '"amount": 1e999', "cannot read the amount"),
        ('"amount": 54', '"amount": NaN', "cannot read nan"),
        ('"amount": 54', f'"amount": {"9" * 5000}', "not JSON"),
        ('"Call"', '"Payout"', "'Payout' is not in the standard"),
        ('"Fold"', '"Passes"', "'Passes' is not in the standard"),
        ('"Turn"', '"Fifth"', "unknown street 'Fifth'"),
        ('"Cat"', '"Bob"', "two players have one name"),
        ('"Cat"', '"C\\ud800t"', "cannot read"),
        ("119.5", "110", "does not balance"),
        ('"USD",', '"USD"', "not JSON, after"),
        ('"ohh"', '"hand"', "lost its start"),
        ('"USD"', "[" * 100 + "]" * 100, "nested 100 deep"),
        ('"USD"', "[" * 100_000, "nested 100 deep"),
        ('"USD"', '"' + "x" * 3_000_000 + '"', "1,000,000 characters"),
        ('"pots"', '"equity_engine": {"format": 2, "game": "razz"}, "pots"', "later version"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_hand_spoils_no_other(old, new, cause):
    bad = edited(ohh().replace('"spec_version"', '"version"'), old, new)
    review = review_text(ohh(game_number=1) + bad + ohh(game_number=2))
    (skipped,) = review.skipped
    assert [hand.id for hand in review.hands] == ["1", "2"]
    assert cause in skipped.reason


def test_a_file_that_is_cut_off():
    assert "cut off" in reason(ohh()[:-40])


@pytest.mark.parametrize("amount", [5, -5, 0])
def test_a_players_adjustment_is_outside_the_pot(amount):
    last = street("Showdown", "", (0, "Player Adjustment", amount))
    hand = only_hand(ohh(rounds=[*RECORD["rounds"], last]))
    assert (hand.net, hand.rake) == (NET | {"Ann": NET["Ann"] + amount}, Decimal("2.5"))


@pytest.mark.parametrize("stated", ['"big_blind_amount": null', '"big_blind_amount": 0', '"x": 0'])
def test_a_big_blind_that_is_not_stated_is_the_one_posted_or_the_ante(stated):
    antes = street("Preflop", "", *((player, "Post Ante", 5) for player in range(3)))
    flop = street("Flop", "Kd 7c 2h", (1, "Bet", 10), (2, "Fold"), (0, "Fold"))
    texts = ohh(), ohh(rounds=[antes, flop], pots=pot(15, 0, (1, 15)))
    hands = [only_hand(edited(text, '"big_blind_amount": 2', stated)) for text in texts]
    assert [(hand.big_blind, hand.net) for hand in hands] == [
        (2, NET),
        (5, nets(Ann=-5, Bob=10, Cat=-5)),
    ]


@pytest.mark.parametrize("code", ["XPM", "PPC"])
def test_play_money_by_either_name(code):
    assert only_hand(ohh(currency=code)).unit == "play chips"
