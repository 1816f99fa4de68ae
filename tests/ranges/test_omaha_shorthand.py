"""ProPokerTools' spans and macros, Monker's hands and files, and weights in every game."""

import re
from itertools import combinations_with_replacement, permutations, product

import pytest

from equity import InputError, Range, RangeWarning, calculate
from tests import naive


def omaha(text, game="omaha"):
    return Range.parse(text, game=game)


@pytest.mark.parametrize(
    ("text", "spelt_out"),
    [
        ("QQ+", "QQ,KK,AA"),
        ("44-", "44,33,22"),
        ("KK-TT", "KK,QQ,JJ,TT"),
        ("tt-kk", "KK,QQ,JJ,TT"),
        ("AK-AJ", "AK,AQ,AJ"),
        ("7654-", "7654,6543,5432"),
        ("QJ109+", "QJT9,KQJT,AKQJ"),
        ("JT98-9876", "JT98,T987,9876"),
        ("KK**+", "KK,AA"),
        ("KQJTds+, QQ+$ds", "AKQJds,KQJTds,(QQ,KK,AA):xxyy"),
        ("KQJT+ds", "AKQJds,KQJTds"),
        ("KQJT-QJT9 ds", "QJT9ds,KQJTds"),
        ("KxQx+", "KxQx,AxKx"),
        ("AsKs-AsQs", "AsKs**,AsQs**"),
        ("[T-7]", "T,9,8,7"),
        ("[K+][3-]s", "[A,K][3,2]s"),
        ("[A,4-2]AA", "[A,4,3,2]AA"),
        ("[AA-KK][33-22]", "AA33,AA22,KK33,KK22"),
        ("[As,Kh][As,Kh]", "AsKh**"),
        ("A[s,h]K", "AsK,AhK"),
        ("[Ax-Tx][Kx-9x]", "[A-T]x[K-9]x"),
        ("[Ax-Tx][Kx-9x][Qy-8y][Jy-7y]", "[A-T]x[K-9]x[Q-8]y[J-7]y"),
        ("[AxKx-AxQx][Kx,Jy]", "AxQxKx,AxKxJy,AxQxJy"),
        ("[AA,KQ]$np", "KQ$np"),
        ("KxQxJyTy-KxAxJyTy", "KxQxJyTy,AxKxJyTy"),
        ("QQ+!AA:xx", "(QQ,KK)!AA:xx"),
        ("$B$M$Z$L", "[A,K,Q,J][T,9,8,7][6,5,4,3,2][A,2,3,4,5,6,7,8]"),
        ("$N$F$W$R", "[K,Q,J,T,9][K,Q,J][A,2,3,4,5][A,K,Q,J,T]"),
        ("$R$R$R$R$np", "[T+][T+][T+][T+]$np"),
        ("AKQJ$R", "AKQJr"),
        ("AA$B$ds", "AA[A,K,Q,J]$ds"),
        ("AA$nt", "AA!RRR"),
        ("AAxx$tp", "AA:RROO"),
        ("KK$op", "KK:RRON"),
        ("$0g", "AKQJ-"),
        ("A$1g", "AKQT,AKJT,AQJT"),
        ("(AK)QJ", "AxKxQJ$ss"),
        ("6(45T)", "4x5xTx6y"),
        ("(AK)(aq)", "AxKxAyQy"),
        ("(AK)**, (A*)Q", "AxKx, Ax*xQy"),
        ("(AKQJ)", "AKQJ"),
    ],
)
def test_shorthand(text, spelt_out):
    hands = omaha(text)
    assert hands == omaha(spelt_out) == omaha(str(hands))


def test_counts_that_propokertools_gives():
    """From Odds Oracle's output in the public repository bishopsqueeze/omaha_hi."""
    steps = {
        "AA, KK, ([T+][T+][T+][T+]):xxyy": 14_300,
        "(Ax*x*y*y), ([K-8][K-8][K-8][K-8]):xxyy, RROO:xxyy": 24_728,
        "([Q-7][Q-7][Q-7][Q-7]):xx!RRR": 33_068,
    }
    texts = list(steps)
    assert [len(omaha(",".join(texts[: at + 1]))) for at in range(3)] == list(steps.values())


@pytest.mark.parametrize(
    ("text", "read_as", "warning"),
    [
        ("KT+", "KT,AJ", "both ranks move together"),
        ("AA$R", "AA$r", r"\$R was read as rainbow"),
        ("(AK)QJ,(5432),9876", "AxKxQyJz,5x4x3x2x,9876r", "stands among Monker's hands"),
        ("UTG open\n(AK)QJ\n0.5;7", "AxKxQyJz@50", "'UTG open' was left out"),
        ("AA@12,5%", "AA@12,0%-5%", "as a weight and a hand"),
    ],
)
def test_doubtful_shorthand_gets_a_warning(text, read_as, warning):
    with pytest.warns(RangeWarning) as caught:
        assert omaha(text) == omaha(read_as)
    assert any(re.search(warning, str(one.message)) for one in caught)


@pytest.mark.parametrize(
    "text",
    [
        *["KK-T9", "AA-KKQ", "AK-Q9", "AsKs-AhQh", "+", "QQ++", "-22", "[T-7", "[]", "[AKQ]"],
        *["[A,]", "[T-7]+", "AA$Q", "$B$B$B$B$B", "(AA)KQ", "(AK)QJT", "[22+][22+][22+]"],
    ],
)
def test_bad_shorthand_is_quoted(text):
    with pytest.raises(InputError, match=re.escape(repr(text))):
        omaha(text)


@pytest.mark.parametrize("game", ["holdem", "shortdeck", "omaha", "omaha5"])
@pytest.mark.parametrize(
    "form",
    [
        "{0},{1}:0.5,{2}:0.5",
        "{0}, {1}@50; {2} @ 50",
        "100:{0},50:{1},{2}",
        "{0},[50]{1},{2}[/50]",
        "{0}, [50] {1} [/50] [50]{2}[/50]",
        "{0},0.5({1},{2})",
        "{0},50%({1}), .5({2})",
    ],
)
def test_every_game_has_the_same_weights(form, game):
    hands = ("AA", "KK", "QQ") if naive.GAMES[game].hole_cards == 2 else ("AAA", "KKK", "QQQ")
    first, second, third = (Range.parse(hand, game=game) for hand in hands)
    assert Range.parse(form.format(*hands), game=game) == first | (second | third) * 0.5


def monker_classes():
    """Each four-card hand up to suits, as Monker writes it, with the ranks of each suit."""
    found = {}
    for ranks in combinations_with_replacement("23456789TJQKA", 4):
        for suits in product([0], range(2), range(3), range(4)):
            if len(set(cards := list(zip(ranks, suits, strict=True)))) == 4:
                groups = ["".join(rank for rank, own in cards if own == suit) for suit in range(4)]
                groups = sorted(filter(None, groups))
                found["".join(f"({one})" if one[1:] else one for one in groups)] = groups
    return found


def test_a_monker_file_gives_each_hand_the_weight_of_its_class():
    classes = monker_classes()
    assert len(classes) == 16_432
    weights = {hand: at % 5 / 4 for at, hand in enumerate(classes)}
    hands = omaha("".join(f"{hand}\r\n{weight};-1532.25\r\n" for hand, weight in weights.items()))
    expected = {
        frozenset(
            rank + suit for group, suit in zip(groups, suits, strict=True) for rank in group
        ): weights[hand]
        for hand, groups in classes.items()
        for suits in permutations("cdhs", len(groups))
        if weights[hand]
    }
    assert {frozenset(naive.split(hand)): w for hand, w in hands.combos().items()} == expected
    assert (hands.warnings, omaha(str(hands))) == ((), hands)


def test_monker_files_of_other_games():
    assert Range.parse("AA\n1.0;2000\nAKs\n0.5;-3\n\n22\n0.0;0\n") == Range.parse("AA,AKs:0.5")
    assert omaha("(AK)(AK)Q\n1;5", "omaha5") == omaha("AxKxAyKyQz", "omaha5")
    assert Range.parse("AA\n22;33") == Range.parse("AA,33-22")
    with pytest.raises(InputError, match="it would fit the game omaha"):
        Range.parse("(AK)QJ\n1.0;5")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(AK)QJ\n1.0;5\nAKQJ", "cut short: 'AKQJ'"),
        ("(AK)QJ\n1.0;5\n0.5;5", "'0.5;5' needs weight;EV"),
        ("(AK)QJ\n1.0;5\nAKQJ\nAKQT", "'AKQJ' needs weight;EV, not 'AKQT'"),
        ("(AK)QJ\n1.0;5\n(2?)??\n1.0;5", "cannot read '(2?)??'"),
        ("AKs\n1.0;5", "cannot read 'AKs'"),
        ("AA\n1.0;5", "'AA' has 2 cards"),
        ("(AK)QJ\n0.0;5", "every weight is zero"),
    ],
)
def test_a_bad_monker_file_is_refused(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        omaha(text)


def test_games_have_their_usual_nicknames():
    games = [omaha("AA", game).game for game in ("plo", "PLO5", "plo8")]
    assert games == ["omaha", "omaha5", "omaha-hilo"]
    assert calculate(["As2sKdKh", "Ad2d9c9h"], "3h4h8h", game="plo8").game == "omaha-hilo"
