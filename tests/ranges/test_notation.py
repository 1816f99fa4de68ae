"""Each notation that a range may be written in, and the text that must not be guessed at."""

import random
import re

import pytest

from equity import Range, RangeWarning
from equity.errors import InputError
from equity.ranges import read_range
from equity.ranges.notation.formulas import MAX_TWO_CARD_LENGTH as MAX_LENGTH
from equity.ranges.notation.plain_lists import read_plain_list
from equity.ranges.ordering import HOLDEM
from equity.ranges.reading import Formula, Reader
from equity.ranges.two_card import TwoCardRange
from evaluator.games import GAMES


@pytest.mark.parametrize(
    ("text", "meaning", "combos"),
    [
        ("AK", "AKs,AKo", 16),
        ("KA", "AKs,AKo", 16),
        ("TT+", "TT+", 30),
        ("A2+", "A2s+,A2o+", 192),
        ("AKs+", "AKs", 4),
        ("86s+", "86s+", 8),
        ("9Ko+", "K9o+", 48),
        ("22-66", "66-22", 30),
        ("A9s-AJs", "AJs-A9s", 12),
        ("A2-A3", "A3s-A2s,A3o-A2o", 32),
        ("T9s-76s", "T9s,98s,87s,76s", 16),
        ("T8o-QTo", "QTo,J9o,T8o", 36),
        ("66-", "66-22", 30),
        ("A5s-", "A5s-A2s", 16),
        ("44- A3s- KK", "KK,44-22,A3s-A2s", 32),
        ("8d5d+", "8d7d,8d6d,8d5d", 3),
        ("Qd Ah", "AhQd", 1),
        ("QdAh+", "AhKd,AhQd", 2),
        ("KhKs-AsAh", "AsAh,KsKh", 2),
        ("Ax", "A2s+,A2o+", 192),
        ("AXs", "A2s+", 48),
        ("Kx+", "A2s+,K2s+,A2o+,K2o+", 368),
        ("KXo+", "A2o+,K2o+", 276),
        ("5X-", "52s+,42s+,32s,52o+,42o+,32o", 96),
        ("AxKx", "AKs", 4),
        ("AxKy", "AKo", 12),
        ("AxAy", "AA", 6),
        ("ATs+:A2s-AQs", "AQs-ATs", 12),
        ("AK:xx,QJ:xy", "AKs,QJo", 16),
        ("QQ+,KK", "QQ+", 18),
        ("77 55;33", "77,55,33", 18),
        *[(word, "random", 1326) for word in ("random", "RANDOM", "*", "XX", "100%")],
        # Accepted without comment.
        ("aa,\r\n aKS,\tahkD,", "AA,AKs,AhKd", 11),
        ("10h9h,A10s,1010", "TT,ATs,Th9h", 11),
        ("A♥K♥", "AhKh", 1),
        ("A♥\ufe0f 10♠\ufe0f", "AhTs", 1),
        ("Ah,Kh", "AhKh", 1),
        ("\ufeff99 – 77,\u00a0KK +", "KK+,99-77", 30),
        ("{ 99, 8d8h }", "99,8h8d", 7),
        ("BTN vs 3bet, 40bb {100:AA,50:KK}", "AA,KK:0.5", 12),
        ("15% {AA}", "AA", 6),
        ("#Range0#AA:0.1,66", "66,AA:0.1", 12),
        ("AA, #value_2#, KK", "KK+", 12),
        # Weights.
        ("AK:0.25,A9s", "A9s,AKs:0.25,AKo:0.25", 20),
        ("AcKd: 0.25,2d2c: 1", "2d2c,AcKd:0.25", 2),
        ("AA:.5,KK:1e-05,QQ:1E-30,JJ:0", "AA:0.5,KK:1e-05,QQ:1e-30", 18),
        ("AKs:50%,AA:0.5", "AA:0.5,AKs:0.5", 10),
        ("JJ:1,55", "JJ,55", 12),
        ("AA:0, 22", "22", 6),
        ("AA:0,22:0.5,33+:0,KK:0", "22:0.5", 6),
        ("100:QQ+,AKs,50:JJ,AQs,25:A5s", "QQ+,AKs,JJ:0.5,AQs:0.5,A5s:0.25", 36),
        ("AA,50:KK,22,22:88", "AA,KK:0.5,22:0.5,88:0.22", 24),
        ("50:22", "22:0.5", 6),
        ("AA-KK,[50]AQo,KQs[/50],22", "KK+,22,KQs:0.5,AQo:0.5", 34),
        ("[25.0]77[/25],[100]AA[/100]", "AA,77:0.25", 12),
        ("0.5(AA), 40% (ATs+, KQs), 22", "22,AA:0.5,ATs+:0.4,KQs:0.4", 32),
        ("AA,QQ@50,JJ@1", "AA,QQ:0.5,JJ:0.01", 18),
        ("AA:0.5,AA@50", "AA:0.5", 6),
    ],
)
def test_meaning(text, meaning, combos):
    hands = read_range(text)
    assert (str(hands), len(hands), hands.warnings, hands.ordering) == (meaning, combos, (), None)


@pytest.mark.parametrize(
    ("text", "meaning", "warning"),
    [
        ("22+,QQ:0.5", "KK+,JJ-22,QQ:0.5", r"'22\+' and 'QQ:0.5'"),
        ("QQ:0.5,QQ+", "QQ+", r"'QQ:0.5' and 'QQ\+'"),
        ("QQ+,KK:0", "AA,QQ", r"'QQ\+' and 'KK:0'"),
        ("AKs:50,AA:1", "AKs:0.5,AA:0.01", "percentages, because '50'"),
        ("AA:100,22:88", "AA,22:0.88", "percentages"),
        ("AA:12,75", "75s,75o,AA:0.12", "'12,75' was read as a weight and a hand"),
        (" ".join(["50"] * 1326), "random:0.5", "percentages"),
    ],
    ids=lambda value: value[:30],
)
def test_meaning_with_a_warning(text, meaning, warning):
    hands = read_range(text)
    assert str(hands) == meaning
    assert re.search(warning, hands.warnings[-1])


def test_warnings_are_capped():
    hands = read_range(",".join(f"AA:0.{digits}1" for digits in range(100)))
    assert str(hands) == "AA:0.991"
    assert len(hands.warnings) == 6
    assert "94 more" in hands.warnings[-1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *[
            (f"KK,{item},QQ", repr(item))
            for item in [
                *["ZZ", "A", "Ah", "AAs", "AsAs", "AxAx", "AsKx", "AsKsQs", "2x", "AK++", "٢٢"],
                *["AKs-A2o", "T9s-A2s", "AA-AK", "AK-A2s", "-AA", "AA-KK-QQ", "101%", "0%", "5-9%"],
                *["AKs:", ":0.5", "@5", "AKs@", "AKs:-0.5", "AKs:150", "AKs@101", "AKs:0.5:0.5"],
                *["AKs:nan", "AKs:inf", "AKs@nan", "AKs:1e999", "AKs:1e-31", "AKs:1e-999"],
                *["AKs:1_0", "22:88", "55:44", "50%:AKs", "AA:KK", "#tag", ")", "]", "[/50]"],
            ]
        ],
        ("", "empty"),
        (" ,\n", "empty"),
        ("{}", "empty"),
        ("AA:0,KK@0", "every weight is zero"),
        ("AA:0.5,KK:50", "'0.5' and '50' mix"),
        ("50:AA,KK:0.5", "'50:AA' has its weight first, but 'KK:0.5' has it last"),
        ("50:AA,KK@25", "'KK@25'"),
        ("50:AA,[25]KK[/25]", "'[25]'"),
        ("AA:0.5,AK:xx", "'AK:xx'"),
        ("50(AA)", "'50('"),
        ("0.5(AA,KK", "'0.5(' is never closed"),
        ("AA,[50]AQs", "'[50]' is never closed"),
        ("[50]AQs[/25]", "'[/25]'"),
        ("[50]AQs)", "')'"),
        ("[50]AQs:0.5[/50]", "'AQs:0.5' is a second weight"),
        ("0.5(0.5(AA))", "second weight"),
        ("99- 66", "one span or two items"),
        ("AJs-\nA9s", "one span or two items"),
        ("Ah Kh Qh", "'AhKhQh' has 3 cards"),
        ("AA,KK {QQ}", "'AA,KK' is outside the braces"),
        ("AA,ZZ {QQ}", "outside the braces"),
        ("{AA} KK", "braces"),
        ("{AA", "braces"),
        ("#Range0#AA\n#Range1#KK", "two ranges"),
        *[
            (text, "decimal comma")
            for text in [
                *["AKs:0,5", "AA:0,25,KK", "AA: 0,75 KK", "AA:0,22", "AA@0,25", "AA:0,105"],
                *["67,2%", "33,3%(AA)", "AKs:12,5%", "33,3:AA", " ".join(["0,5"] * 663)],
            ]
        ],
        ("1 " * 1325, "needs 1326 numbers, not 1325"),
        ("25 " * 1327, "needs 1326 numbers, not 1327"),
        ("1 " * 1325 + "nan", "'nan'"),
        ("1 " * 1325 + "-1", "'AsAh:-1'"),
        ("0 " * 1326, "every weight is zero"),
        ("AA," * 70_000, "limit is 200,000"),
        *[(value, "must be text") for value in (None, 22, b"AA", ["AA"])],
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_refusal(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_range(text)


@pytest.mark.parametrize("piece", ["1", "1.", "A", "A+", "#a", "[", "{", ":", "0,", "1%", "a- "])
def test_long_nonsense_is_refused_briefly(piece):
    with pytest.raises(InputError) as refusal:
        read_range(piece * (MAX_LENGTH // len(piece) - 3) + "0,%")
    assert len(str(refusal.value)) < 250


@pytest.mark.parametrize("separator", [" ", "\n", ",", ", "])
def test_a_list_of_numbers_is_in_solver_order(separator):
    numbers = ["0"] * 1326
    numbers[0], numbers[2], numbers[3], numbers[1325] = "1", "0.5", "1e-05", "0.25"
    assert read_range(separator.join(numbers)).combos() == {
        "2d2c": 1,
        "2h2d": 0.5,
        "2s2c": 1e-05,
        "AsAh": 0.25,
    }


@pytest.mark.parametrize(
    ("text", "alone", "ladder", "combos"),
    [("T9s+", "T9s", "AKs-T9s", 20), ("KQ+", "KQ", "AK-KQ", 32), ("7d8d+", "8d7d", "AdKd-8d7d", 7)],
)
def test_a_connector_with_a_plus_needs_a_choice(text, alone, ladder, combos):
    with pytest.raises(InputError, match=f"Write {alone} .* or {ladder} "):
        read_range(text)
    assert read_range(text, connectors="kicker") == read_range(alone)
    assert read_range(text, connectors="ladder") == read_range(ladder)
    assert len(read_range(ladder)) == combos


def test_gapped_hands_climb_the_kicker_whatever_the_choice():
    assert read_range("86s+", connectors="ladder") == read_range("86s,87s")


def test_an_unknown_choice_for_connectors_is_refused():
    with pytest.raises(InputError, match="'kicker' or 'ladder', not 'up'"):
        read_range("AA", connectors="up")


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("0.01%", "AA"),
        ("0.67%", "AA"),  # 8.9 combos: less than half of KK fits
        ("0.68%", "KK+"),
        ("5%", "77+,AJs+,AKo"),
        ("1%-2%", "QQ-JJ"),
        ("2%-1%", "QQ-JJ"),
        ("1%:0.5, 72o", "72o,KK+:0.5"),
        ("50%(1%)", "KK+:0.5"),
    ],
)
def test_top_hands(text, meaning):
    hands = read_range(text)
    assert (str(hands), hands.ordering) == (meaning, "equity against one random hand")


def test_top_hands_are_the_start_of_the_ordering_and_near_their_share():
    tops = {read_range(",".join(HOLDEM[:count])) for count in range(1, 170)}
    for percent in range(1, 101):
        hands = read_range(f"{percent}%")
        assert hands in tops
        assert abs(len(hands) - 13.26 * percent) <= 6


def test_bands_share_out_the_hands():
    bands = [read_range(f"{start}%-{start + 10}%").combos() for start in range(0, 100, 10)]
    assert sum(map(len, bands)) == len(set().union(*bands)) == 1326


@pytest.mark.parametrize(
    ("text", "game", "left_out", "whole"),
    [
        ("1%-100%", "holdem", "AA, KK", "100%"),
        ("15%@10, 16%-50%@5", "holdem", "A8o", "15%-50%"),
        ("15%@10,16%-50%@5", "shortdeck", "KTs", "15%-50%"),
        ("AA,1%-10%", "holdem", "KK", "10%"),
        ("1%-100%", "omaha", "{:,} hands at the very top", "100%"),
        ("15%@10, 16%-50%@5", "omaha5", "{:,} hands in the band 15%-16%", "15%-50%"),
    ],
)
def test_a_band_that_leaves_a_gap_says_what_to_write(text, game, left_out, whole):
    with pytest.warns(RangeWarning):
        hands = Range.parse(text, game=game)
    (warning,) = hands.warnings
    mended = Range.parse(text.replace(warning.split("'")[1], whole), game=game)
    assert len(mended) > len(hands) and mended.warnings == ()
    left_out = left_out.format(len(mended) - len(hands))
    assert warning.endswith(f"leaves out {left_out}: write {whole} to keep them")


@pytest.mark.parametrize("game", ["holdem", "omaha"])
@pytest.mark.parametrize("text", ["5%-10%", "15%,15%-20%", "1%,1%-5%", "10%,20%-30%", "1%-9%,*"])
def test_other_bands_get_no_warning(text, game):
    assert Range.parse(text, game=game).warnings == ()


@pytest.mark.filterwarnings("ignore::equity.RangeWarning")
@pytest.mark.parametrize("game", ["holdem", "omaha"])
@pytest.mark.parametrize(
    "text", ["AA@100,10%@10", "AA@50,10%@10", "AA@100,10%", "AA@5,10%-20%", "AA:1,10%:0.5"]
)
def test_a_weight_before_top_hands_is_no_decimal(text, game):
    assert Range.parse(text, game=game) == Range.parse(text.replace(",", ", "), game=game)


@pytest.mark.parametrize("game", ["holdem", "shortdeck"])
def test_the_short_cut_for_plain_lists_reads_as_the_full_grammar_does(game):
    def full_grammar(text, game, *how):
        return Reader(TwoCardRange, game, *how).read(Formula(text, game))

    def reading(text, read):
        try:
            hands = read(text, GAMES[game], None, (), None, False)
        except InputError as error:
            return str(error)
        return hands, len(hands), hands.warnings, hands.ordering

    rng, cut_short = random.Random(1), 0
    items = ["AA", "22", "77+", "TT-88", "AK", "AKs", "A5s-A2s", "K9o+", "J9s-75s", "32", "QQs"]
    items += ["AhKh", "AhAh", "2c2d", "random", "KA", "A2+"]
    for _ in range(3000):
        parts = rng.choices([*items, "+", "-", "15%", "Ah", "AK:0.5"], k=rng.choice([1, 2, 3, 5]))
        text = "".join(part + rng.choice([",", ",", " ", ", ", ""]) for part in parts)
        assert reading(text, read_range) == reading(text, full_grammar), text
        cut_short += bool(read_plain_list(text, GAMES[game]))
    assert 300 < cut_short < 2000
    assert not read_plain_list("T9s+", GAMES[game])
    assert not read_plain_list("77,88," * 663, GAMES[game])
