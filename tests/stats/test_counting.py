"""The counts of one hand, against hands whose answers are plain and against the naive twin."""

import pytest

from equity.histories.files import find_files
from equity.histories.hand import Hand
from equity.histories.heroes import Heroes
from equity.review.processes import hired
from equity.review.settling import parts, settle_all
from equity.stats.comparison import EXPERTS
from equity.stats.counting import count
from equity.stats.definitions import STATISTICS, find_statistic
from tests.naive import stats as naive
from tests.review.support import only_hand
from tests.shared import ABSENT, SHARED
from tests.support import ROOT
from tools.experts import table

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason=ABSENT)
SEATS = "SB", "BB", "UTG", "HJ", "CO", "BTN"
HELD = "2c2d", "3c3d", "4c4d", "5c5d", "6c6d", "AcAd"


def played(line, **stacks):
    """Six seats with blinds of 1 and 2. The later seat always has the better hand."""
    actions = [f"d dh p{seat} {cards}" for seat, cards in enumerate(HELD, 1)]
    for cards, street in zip(["", "KsQh8s", "9h", "7h"], line.split("|"), strict=False):
        actions += [f"d db {cards}"] * bool(cards)
        for name, *rest in filter(None, map(str.split, street.split(","))):
            actions.append(f"p{SEATS.index(name) + 1} {' '.join(rest)}")
    return only_hand(
        f"variant = 'NT'\nantes = {[0] * 6}\nblinds_or_straddles = [1, 2, 0, 0, 0, 0]\n"
        f"starting_stacks = {[stacks.get(name, 200) for name in SEATS]}\nactions = {actions}\n"
    ).settled


def counted(hand, seat):
    times, chances = (side[seat] for side in count(hand))
    return {n: (one.of(times), one.of(chances)) for n, one in STATISTICS.items() if one.of(chances)}


def rates(text):
    """`+` is a time, and `-` only a chance."""
    return {
        word.strip("+-"): (word.count("+"), len(word) - len(word.strip("+-")))
        for word in text.split()
    }


STEAL = "UTG f, HJ f, CO f, BTN cbr 5, SB f, "
BARRELS = (
    STEAL + "BB cc | BB cc, BTN cbr 5, BB cc | BB cc, BTN cbr 9, BB cbr 30, BTN cc | BB cc, BTN cc"
)
WAR = "UTG cc, HJ cbr 8, CO cc, BTN cbr 30, SB f, BB f, UTG f, HJ cbr 70, CO f, BTN f"
OPENS = "+vpip +pfr +open_raise +steal -limp -open_limp"
GIVES_UP = "-vpip -pfr -cold_call +fold_to_steal -call_steal"
WINS = "+went_to_showdown +won_at_showdown +won_when_saw_flop"


@pytest.mark.parametrize(
    ("line", "stacks", "position", "wanted"),
    [
        ("UTG f, HJ f, CO f, BTN f, SB f", {}, "BB", ""),
        ("UTG f, HJ f, CO f, BTN f, SB f", {}, "SB", OPENS.replace("+", "-")),
        (STEAL + "BB f", {}, "BTN", OPENS),
        (STEAL + "BB f", {}, "BB", f"{GIVES_UP} -resteal -three_bet"),
        (STEAL + "BB f", {"BB": 5}, "BB", GIVES_UP),
        (STEAL + "BB f", {"BTN": 5}, "BB", GIVES_UP),
        (WAR, {}, "UTG", "+vpip -pfr -open_raise +limp +open_limp -four_bet"),
        (WAR, {}, "HJ", "+vpip +pfr -limp -fold_to_three_bet +four_bet"),
        (WAR, {}, "CO", "+vpip -pfr +cold_call -three_bet"),
        (WAR, {}, "BTN", "+vpip +pfr -cold_call +three_bet +squeeze +fold_to_four_bet"),
        (
            BARRELS,
            {},
            "BTN",
            f"{OPENS} +flop_cbet +turn_cbet ++-aggression {WINS}",
        ),
        (
            BARRELS,
            {},
            "BB",
            "+vpip -pfr +cold_call -fold_to_steal +call_steal -resteal -three_bet "
            "-fold_to_flop_cbet -fold_to_turn_cbet +-check_raise +-aggression +went_to_showdown "
            "-won_at_showdown -won_when_saw_flop",
        ),
        (
            STEAL + "BB cc | BB cbr 4, BTN f",
            {},
            "BTN",
            f"{OPENS} -aggression -went_to_showdown -won_when_saw_flop",
        ),
        (STEAL + "BB cc |||", {"BTN": 5}, "BTN", f"{OPENS} {WINS}"),
    ],
)
def test_a_hand_counts_as_the_manual_says(line, stacks, position, wanted):
    hand = played(line, **stacks)
    assert counted(hand, hand.positions.index(position)) == rates(wanted)


@pytest.mark.parametrize(
    "path",
    [
        ROOT / "examples",
        *(
            pytest.param(SHARED / name, marks=needs_shared)
            for name in ("histories", "more-histories")
        ),
        pytest.param(SHARED / "pools", marks=[needs_shared, pytest.mark.slow]),
    ],
    ids=lambda path: path.name,
)
def test_every_seat_agrees_with_the_naive_count(path):
    with hired(0) as crew:
        found = settle_all(parts(find_files(path)), Heroes(None), lambda hand, _: hand, crew, int)
        hands = [hand for _, hand in found if isinstance(hand, Hand)]
    assert hands
    for hand in hands:
        for seat, (times, chances) in enumerate(zip(*count(hand), strict=True)):
            own = [
                {n: k for n, one in STATISTICS.items() if (k := one.of(side))}
                for side in (times, chances)
            ]
            assert own == list(naive.count(hand, seat)), (hand.file, hand.id, seat)


@needs_shared
@pytest.mark.slow
def test_the_experts_figures_are_those_of_their_hands():
    assert table(SHARED / "pluribus" / "hands.zip") == EXPERTS.read_text("utf-8")


def test_the_manual_defines_every_statistic():
    manual = (ROOT / "docs" / "reference" / "stats.md").read_text("utf-8")
    assert [name for name in STATISTICS if f"`{name}`" not in manual] == []


@pytest.mark.parametrize("typed", ["three_bet", "3bet", "3-Bet", "Three bet"])
def test_a_statistic_is_found_as_players_type_it(typed):
    assert find_statistic(typed).name == "three_bet"
