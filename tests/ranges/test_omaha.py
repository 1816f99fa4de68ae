"""Omaha range text, judged against hands that are matched one at a time."""

import pickle
import random
from collections import Counter
from functools import cache
from itertools import combinations, permutations
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from equity import InputError, Range, RangeWarning
from equity.ranges import read_range
from equity.ranges.notation.formulas import MAX_OMAHA_LENGTH
from equity.ranges.omaha import layers
from equity.ranges.omaha.grid import Cells, hands_of, locate, restrict, row_ranks
from evaluator.cards import NAMES, RANKS, SUITS, mask_text, to_mask
from evaluator.games import GAMES

pytestmark = pytest.mark.filterwarnings("error::equity.errors.RangeWarning")

BY_SIZE = {4: GAMES["omaha"], 5: GAMES["omaha5"], 6: GAMES["omaha6"]}


def read(text, k=4):
    return read_range(text, BY_SIZE[k])


def weight_of(cells, hand):
    """Look a hand up as the grid's definition says to."""
    cards = sorted(hand)
    row = sum(comb(card // 4 + at, at + 1) for at, card in enumerate(cards))
    code = sum(card % 4 << 2 * at for at, card in enumerate(cards))
    found = range(*np.searchsorted(cells.rows, [row, row + 1]))
    return sum(cells.weights[at] for at in found if int(cells.bits[at, code >> 6]) >> code % 64 & 1)


def matches(slots, hand):
    """Whether some cards of the hand fit slots such as ["Ax", "R*", "*h"]."""
    named = set("".join(slots)) & set(RANKS + SUITS)
    for cards in permutations(hand, len(slots)):
        pairs = zip("".join(slots), "".join(NAMES[card] for card in cards), strict=True)
        meant = {(wanted, got) for wanted, got in pairs if wanted != "*"}
        one_to_one = len(meant) == len(dict(meant)) == len({got for _, got in meant})
        if one_to_one and all(wanted == got for wanted, got in meant if wanted in named):
            return True
    return False


@cache
def every_four_card_hand():
    return [
        (name, name[::2], name[1::2]) for name in map("".join, combinations(reversed(NAMES), 4))
    ]


def lengths(letters):
    return sorted(Counter(letters).values(), reverse=True)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("AA!AAA", lambda ranks, suits: ranks.count("A") == 2),
        ("sshh", lambda ranks, suits: sorted(suits) == list("hhss")),
        ("KK**ss", lambda ranks, suits: "KK" in ranks and lengths(suits) == [2, 1, 1]),
        ("RxRyOxOy", lambda r, s: r[0] == r[1] != r[2] == r[3] and s[:2] == s[2:]),
        (
            "[A,K][A,K]2$np",
            lambda ranks, _: ranks[:2] == "AK" and ranks[3] == "2" != ranks[2] != "K",
        ),
    ],
)
def test_all_four_card_hands(text, rule):
    expected = {name for name, ranks, suits in every_four_card_hand() if rule(ranks, suits)}
    assert read(text).combos().keys() == expected


@pytest.mark.parametrize("k", [4, 5, 6])
@pytest.mark.parametrize(
    "slots", ["A* A*", "Ax Ay *x *y", "R* R* O* N*", "A* R* R*", "Ks *x *x *y", "Rx Ox Ry", "Qh *h"]
)
def test_patterns_on_sampled_hands(slots, k):
    slots = slots.split()
    cells = read("".join(slot.removesuffix("*") for slot in slots), k)._grid
    chance = random.Random(k)
    hands = [chance.sample(range(chance.choice([0, 32, 40]), 52), k) for _ in range(120)]
    expected = [matches(slots, hand) for hand in hands]
    assert any(expected)
    assert [weight_of(cells, hand) for hand in hands] == expected


@pytest.mark.parametrize("k", [5, 6])
def test_shapes_and_weights_on_sampled_hands(k):
    cells = read("*@10,$ds@20,A$ss@30,(KK,QQ)!A,RRR@0", k)._grid
    chance = random.Random(k)
    for _ in range(1000):
        hand = chance.sample(range(52), k)
        ranks = [NAMES[card][0] for card in hand]
        double = lengths(card % 4 for card in hand)[1:2] >= [2]
        weight = 0.2 if double else 0.3 if "A" in ranks else 0.1
        if max(ranks.count("K"), ranks.count("Q")) >= 2 and "A" not in ranks:
            weight = 1
        assert weight_of(cells, hand) == (0 if lengths(ranks)[0] >= 3 else weight)


@pytest.mark.parametrize(
    ("text", "printed", "count"),
    [
        *[(text, "random", 270_725) for text in ["random", "*", "****", "xxxx", "100%", "RANDOM"]],
        *[(text, "AA**", 6961) for text in ["AA", "AA**", "AAxx", "aaXX", "{ AA, }"]],
        *[(text, "AA**ds", 864) for text in ["AAxx ds", "AAxxds", "AA ds", "AA$ds", "AA**DS"]],
        *[(text, "AsKsJdTh", 1) for text in ["asksjdth", "As Ks Jd 10h", "As,Ks,Jd,Th"]],
        ("10♥J♦K♠A♠", "AsKsJdTh", 1),
        ("AAKKds", "AAKKds", 6),
        ("AA**ss", "AA**ss", 4392),
        ("AA**r", "AA**r", 913),
        ("AxAyxy", "AxAyxy", 864),
        ("AxKx", "AxKx**", 4894),
        ("AhKh**", "AhKh**", 1225),
        ("sshh", "sshh", 6084),
        ("RRON", "RRON", 82_368),
        ("$np", "****$np", 183_040),
        ("AA : xxyy", "AA**:xxyy", 864),
        ("AA!AAA", "AA**!AAA*", 6768),
        ("AA!As", "AA**!As***", 3432),
        ("AA!xxx", "AA**!xxx*", 6169),
        ("AA,KK:xxyy", "AA**,KK**:xxyy", 7819),
        ("(AA, KK):xxyy", "(AA**,KK**):xxyy", 1722),
        ("AA!(KK!AA)", "AA**!(KK**!AA**)", 6961),
        ("AAKK QQJJ\nTT99;", "AAKK,QQJJ,TT99", 108),
        ("AAK@10,KKQ@8", "AAK*:0.1,KKQ*:0.08", 2216),
        ("(AAKK,QQJJ):0.5", "(AAKK,QQJJ):0.5", 72),
        ("AAxx:0.5", "AA**:0.5", 6961),
        ("ss:2345,KK", "ss**:2345,KK**", 7028),
    ],
)
def test_reading(text, printed, count):
    hands = Range.parse(text, game="omaha")
    assert (str(hands), len(hands)) == (printed, count)
    assert Range.parse(printed, game="omaha") == hands


@pytest.mark.parametrize(
    ("text", "printed", "warning"),
    [
        ("AKs", "KsA**", "suited is AxKx"),
        ("AAds", "AAds*", r"write AA\*\*ds"),
        ("AKo", "AKO*", "rank variable O"),
        ("AAxx:KK", "AAxx*:KK**", "x is one suit"),
        ("AA:15%", "AA**:(15%)", "top hands"),
        ("AAKK:50,QQJJ:25", "AAKK:0.5,QQJJ:0.25", "percentages"),
        ("AA,AAKK@50", "AA**,AAKK:0.5", "'AA' and 'AAKK@50' give the same hands"),
    ],
)
def test_doubtful_text_gets_a_warning(text, printed, warning):
    with pytest.warns(RangeWarning, match=warning):
        assert str(Range.parse(text, game="omaha")) == printed


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("AhKh", r"'AhKh' has 2 cards.*holdem.*AhKh\*\*"),
        ("AsKsQdJdTd", "has 5 cards.*omaha5"),
        ("AAKKQds", "has 5 cards"),
        ("AA****", "has 6 cards.*omaha6"),
        ("AsKsAsJd", "As appears twice"),
        ("15%6h", "'15%6h'"),
        ("101%", "no more than 100%"),
        ("AA KK", "one item or two"),
        ("AA:22", "weight or cards"),
        ("AA:0,25", "decimal comma"),
        ("AA@12,5", "decimal comma"),
        ("2,5%", "decimal comma"),
        ("AA@101", "0 to 100"),
        ("(AA@50,KK)", "after the brackets"),
        ("AA:KK:QQ", "'AA:KK:QQ' holds no hands"),
        ("KK,AxAx", "holds no hands"),
        ("AA!", "missing"),
        ("(AA", "never closed"),
        ("AA)", "no matching bracket"),
        (" , ", "empty"),
        ("AA@0", "every weight is zero"),
        (None, "must be text"),
        pytest.param("(" * 11 + "AA" + ")" * 11, "10 deep", id="deep"),
        pytest.param("A" * 100_000, "cannot read", id="long"),
        pytest.param("A," * 300_001, "300,000 items", id="many"),
    ],
)
def test_refusal(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_limits(monkeypatch):
    with pytest.raises(InputError, match="300 patterns"):
        read("AA," * 301, 6)
    with pytest.raises(InputError, match="different weights"):
        read("*@10,ss@20,hh@30,dd@40", 6)
    with pytest.raises(InputError, match="at most 300,000"):
        read("AA", 6).combos()
    with pytest.raises(InputError, match="characters"):
        read(" " * (MAX_OMAHA_LENGTH + 1))
    monkeypatch.setattr(layers, "MAX_WORK", 5000)
    with pytest.raises(InputError, match="wide patterns"):
        read("ss,hh,dd")


@pytest.mark.parametrize("k", [4, 5, 6])
def test_a_long_list_of_weighted_hands(k):
    chance = random.Random(k)
    listed = [
        (mask_text(to_mask(chance.sample(range(52), k))), chance.random()) for _ in range(5000)
    ]
    hands = read("\n".join(f"{name}:{weight}" for name, weight in listed), k)
    assert hands.combos() == dict(listed)
    assert hands.weight == pytest.approx(sum(dict(listed).values()))


def test_a_range_is_a_value():
    hands = read("AA@50,AAKK")
    assert {hands, read("AAKK,AA!KK@50"), pickle.loads(pickle.dumps(hands))} == {hands}
    assert hands not in (read("AA"), read_range(str(hands), GAMES["omaha-hilo"]), Range.parse("AA"))
    assert repr(hands) == "Range.parse('AA**:0.5,AAKK', game='omaha')"
    assert (hands.game, hands.ordering, hands.weight) == ("omaha", None, 3498.5)
    with pytest.raises(AttributeError):
        hands.game = "omaha5"


@pytest.mark.parametrize("k", [4, 5, 6])
def test_the_grid(k):
    rows = [
        sum(comb(rank + at, at + 1) for at, rank in enumerate(r)) for r in row_ranks(k).tolist()
    ]
    assert rows == list(range(comb(12 + k, k)))
    everything = read("random", k)
    assert len(everything) == comb(52, k)
    live = random.Random(k).sample(range(28, 52), 13)
    masks = sorted(to_mask(hand) for hand in combinations(live, k))
    left = restrict(everything._grid, k, to_mask(live))
    assert all(map(np.array_equal, left, cells_of(masks, k)))
    assert hands_of(left, k)[0].tolist() == masks
    assert restrict(left, k, 0).bits.shape == (0, 4**k // 64)


SLOTS = st.sampled_from([*"AK2R*xys", "Ah", "Kx", "Qy", "Ox", "10", "[A,K]"])
PATTERNS = st.tuples(
    st.lists(SLOTS, min_size=1, max_size=4).map("".join),
    st.sampled_from(["", "", "", "ds", " ss", "r", "$np"]),
).map("".join)
EXPRESSIONS = st.recursive(
    PATTERNS | st.sampled_from(["30%", "2.5%-60%", "random"]),
    lambda inner: (
        st.tuples(inner, st.sampled_from(",:!"), inner).map("".join) | inner.map("({})".format)
    ),
    max_leaves=4,
)
ITEMS = st.tuples(EXPRESSIONS, st.sampled_from(["", "@40", ":0.25", "@0"])).map("".join)
PIECES = [*"AK25RsdxyN*+-:!@%$,,; \n()[]{}#.01♥İß", "AA", "ds", "$np", "15%", "0.5", "AsKsQdJd"]
JUNK = st.text() | st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@settings(max_examples=500)
@given(st.lists(ITEMS, min_size=1, max_size=2).map(",".join) | JUNK, st.sampled_from([4, 4, 5]))
def test_any_text_parses_back_or_is_refused(text, k):
    try:
        hands = read(text, k)
    except InputError as refusal:
        assert 0 < len(str(refusal)) < 400
    else:
        assert 0 < hands.weight <= len(hands) <= comb(52, k)
        again = read(str(hands), k)
        assert (again, str(again)) == (hands, str(hands))


def cells_of(masks, k):
    """These hands, each with weight 1."""
    places = [locate(mask) for mask in np.ravel(masks).tolist()]
    hand_rows, codes = np.array(places, np.int64).reshape(-1, 2).T
    rows, cell = np.unique(hand_rows, return_inverse=True)
    bits = np.zeros((len(rows), 4**k // 64), np.uint64)
    np.bitwise_or.at(bits, (cell, codes >> 6), np.uint64(1) << (codes & 63).astype(np.uint64))
    return Cells(rows, np.ones(len(rows)), bits)
