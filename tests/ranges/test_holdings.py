"""Classes on a board: in `holding`, in text and in a study, against a naive classifier."""

import random
import re

import pytest

from equity import InputError, Range, calculate, study_spot
from equity.ranges.holdings.names import STARTING_HANDS, every_name, ladder, made_hands
from evaluator.games import GAMES
from tests import naive
from tests.naive import classes as naive_classes
from tests.support import column

# Between them these reach every class.
BOARDS = "Kh7h6s Th9h8h 9s9d6s AcJd7s6d Ts9d6c6s QcJc9cTd8c 7h7d7cKs AhKhQh8h6h"
FULL_DECK_BOARDS = " 9s8d2s 5c4d3h As7d2c8s Kd8c3c2h6d"


def some_hands(rng, board, game, count):
    """Half of them lean to the board's ranks or suits."""
    size, deck = naive.GAMES[game].hole_cards, naive.deck(game)
    near = [card for card in deck if abs(naive.VALUES[card[0]] - naive.VALUES[board[1][0]]) < 4]
    suited = [card for card in deck if card[1] == board[0][1] or card[0] in "A2" + board[0][0]]
    pools = [rng.choice([deck, deck, near, suited]) for _ in range(count)]
    return {tuple(sorted(rng.sample(pool, size), key=deck.index, reverse=True)) for pool in pools}


@pytest.mark.slow
@pytest.mark.parametrize("game", naive.GAMES)
def test_every_class_by_the_rule_book(game):
    rng, seen = random.Random(game), set()
    names = set(every_name(GAMES[game])) - set(STARTING_HANDS)
    boards = (BOARDS + FULL_DECK_BOARDS * (len(naive.deck(game)) == 52)).split()
    drawn = [rng.sample(naive.deck(game), size) for size in (3, 4, 5)]
    for board in [*map(naive.split, boards), *drawn]:
        dealt = some_hands(rng, board, game, 400 if GAMES[game].two_card else 100)
        hands = Range.from_weights(dict.fromkeys(map("".join, dealt), 0.5), game=game)
        free = [hand for hand in dealt if not set(hand) & set(board)]
        expected = {}
        for hand in free:
            for name in naive_classes.classes(hand, board, game):
                expected.setdefault(name, set()).add("".join(hand))
        seen |= set(expected)
        for name in [*expected, *rng.sample(sorted(names), 3)]:
            found = hands.holding(name, board).combos()
            assert found == dict.fromkeys(expected.get(name, ()), 0.5), (name, board)

        name = rng.choice(sorted(expected.keys() & naive_classes.MADE))
        least = naive_classes.weakest(name, board, game)
        better = {"".join(hand) for hand in free if naive.high(hand, board, game) >= least}
        above = list(made_hands(GAMES[game]))
        better = better.union(*(expected.get(one, ()) for one in above[: above.index(name)]))
        assert set(hands.holding(f"{name}+", board).combos()) == better, (name, board)

        study = study_spot([hands, hands], board, game=game, method="monte-carlo", trials=1)
        listed = study.players[0].made_hands | study.players[0].draws | study.players[0].lows
        listed |= {name: part for held in listed.values() for name, part in held.parts.items()}
        assert {name: set(held.hands) for name, held in listed.items()} == expected
        assert all(held.combos == len(held.hands) / 2 for held in listed.values())
    # Six cards seldom miss a board, and few wraps have any one number of outs.
    assert {name for name in names - seen if not name.startswith("wrap_")} <= {"no_pair"}


@pytest.mark.parametrize("game", ["holdem", "shortdeck", "omaha"])
def test_a_plus_holds_every_class_above_its_own(game):
    rng, names = random.Random(game), ladder(GAMES[game])
    paired = [card for card in naive.deck(game) if card[0] in "K9876"]
    for size in 3, 4, 4, 5, 5, 5:
        board = rng.sample(paired, size)
        hands = Range.parse("random" if GAMES[game].two_card else "[K,9,7][A,8,6]9", game=game)
        for at, name in enumerate(names, 1):
            left_out = hands.holding(",".join(names[:at]), board) - hands.holding(f"{name}+", board)
            assert not left_out, (name, board)


@pytest.mark.parametrize(
    ("classes", "board", "expected"),
    [
        ("middle pair+", "Kh7h2s", "Kx,AK,7x,A7,K7,Q7,J7,T7,97,87,77+,22"),
        ("Top_Pair-Top kicker", "Kh7h2s", "AK"),
        ("TPTK, sets", "Kh7h2s", "AK,KK,77,22"),
        ("pocket second pair", "Kh7h2s", "QQ-88"),
        ("nut flush draw", "Ah7h2s", "KhQh-Kh2h"),
        ("overpair or better", "Ah7h2s", "A7,A2,72,AA,77,22"),  # none, so the next class up
        ("top pair+", "Kc7h7d2s", "Kx,AK,7x,A7,Q7,J7,T7,97,87,KK+,77,22"),
        ("two pair+", "KhKd7s", "Kx,AK,KK,77"),
        ("[50]overpair[/50], sets@25, top set", "Kh7h2s", "AA:0.5,77:0.25,22:0.25,KK"),
        ("bottom pair", "Kh7h2s9d", "A2,Q2,J2,T2,82,62,52,42,32"),
        ("pair+", "KhKd7c7d", "22+,AK,Kx,A7,Q7,J7,T7,97,87,7x"),
        ("pocket pair", "Kh7h2s", "22+"),
        ("suited", "", "XX:xx"),
    ],
)
def test_classes_as_players_say_them(classes, board, expected):
    combos = Range.parse(expected).combos()
    free = {
        hand: combos[hand] for hand in combos if hand[:2] not in board and hand[2:] not in board
    }
    assert Range.parse("random").holding(classes, board).combos() == free
    assert Range.parse(classes, board=board).combos() == free


def test_short_deck_keeps_its_own_order():
    def better(name, board, game):
        return Range.parse(f"{name}+", game=game, board=board)

    assert better("full house", "Kh9h6h", "shortdeck") == better("flush", "Kh9h6h", "shortdeck")
    sets = Range.parse("set", game="shortdeck-trips", board="KhQd6s")
    assert better("straight", "KhQd6s", "shortdeck-trips") == sets


def test_wraps_by_their_outs():
    hands = Range.parse("JhTd7c6d,QhJdTc2d,QhJdTc7d,JhTd2c2d", game="omaha")

    def holding(text):
        return set(hands.holding(text, "9s8c3h").combos())

    assert holding("20-out wrap") == {"JhTd7c6d"}
    assert holding("wrap 14+") == {"JhTd7c6d", "QhJdTc7d"}
    assert holding("wraps") == {"JhTd7c6d", "QhJdTc7d", "QhJdTc2d"}


@pytest.mark.parametrize(("game", "method"), [("omaha-hilo", "exact"), ("omaha5", "monte-carlo")])
def test_a_range_too_wide_to_list_has_classes_too(game, method):
    hero, board = "AsKsQd2h9c"[: 2 * GAMES[game].hole_cards], "Js8s3d4c"
    wide = Range.parse("KQ,A3!KQ@50", game=game)
    blocked = Range.parse(",".join(card + "*" for card in naive.split(hero)), game=game)
    study = study_spot([hero, wide], board, game=game, method=method, trials=200_000, seed=1)
    player = study.players[1]
    assert not player.combos
    assert sum(held.share for held in player.made_hands.values()) == pytest.approx(1)
    assert sum(held.chance for held in player.made_hands.values()) == pytest.approx(1)
    for name in "two_pair", "flush_draw", "gutshot":
        held = (player.made_hands | player.draws)[name]
        alone = calculate([hero, wide.holding(name, board)], board, game=game, method="exact")
        assert held.equity == pytest.approx(alone.players[1].equity, abs=4 * held.std_error + 1e-9)
        assert held.combos == (wide.holding(name, board) - blocked).weight


def test_text_narrows_street_by_street():
    board, opened = "Kh7h2s9d3c", Range.parse("15%")
    flop = opened.holding("top pair+, flush draw, gutshot:0.5", board[:6])
    turn = flop.holding("two pair+, flush draw", board[:8])
    text = "15% then flop top pair+, flush draw, gutshot:0.5 THEN Turn: two pair+, flush draw"
    assert Range.parse(text, board=board) == turn
    assert Range.parse(f"{text} then set", board=board) == turn.holding("set", board)
    assert Range.parse("15% then Kh7h2s top pair+, flush draw, gutshot:0.5") == flop
    missed = opened - opened.holding("pair+", board[:6])
    assert Range.parse("15% ! flop pair+", board=board) == missed
    weak = opened.holding("pair+", board[:6]) - opened.holding("set", board[:6])
    assert Range.parse("15% then flop pair+ ! set", board=board) == weak
    by_text, by_value = (calculate(["QsQd", hands], board) for hands in (text, turn))
    assert column(by_text, "equity") == column(by_value, "equity")


@pytest.mark.parametrize(
    ("text", "board", "game", "message"),
    [
        ("15% then top pear", "Kh7h2s", "holdem", "no class 'top pear': did you mean 'top pair'?"),
        ("flush drw", "Kh7h2s", "holdem", "no class 'flush drw'"),
        ("15% then xyzzy", "Kh7h2s", "holdem", "no class 'xyzzy': some are"),
        ("15% then wrap", "Kh7h2s", "holdem", "holdem has no class 'wrap'"),
        ("15% then nut low", "Kh7h2s", "omaha", "omaha has no class 'nut low'"),
        ("15% then gutshot+", "Kh7h2s", "holdem", "only made hands take a plus"),
        ("15% then set:2,pair:0.5", "Kh7h2s", "holdem", "mix fractions and percentages"),
        ("15% then turn set", "Kh7h2s", "holdem", "needs the turn, but the board is Kh7h2s"),
        ("15% then flop set", "", "omaha", "'flop set' needs the flop, but there is no board"),
        ("top pair", "", "holdem", "'top pair' needs a board"),
        ("15% then pair + flush draw", "Kh7h2s", "holdem", "list classes with commas"),
        ("15% then pair and flush draw", "Kh7h2s", "holdem", "join them with then"),
        ("15% then pair | flush draw", "Kh7h2s", "holdem", "list classes with commas"),
        ("15% then pair, {AA}", "Kh7h2s", "holdem", "after then come classes"),
        ("AA, wrap", "Kh7h2s", "omaha", "'wrap' is a class"),
        ("{AA}:15%", "", "omaha", "write & 15% for the top hands"),
        ("15% then flop", "Kh7h2s", "holdem", "no class is named"),
        ("15% then", "Kh7h2s", "holdem", "empty at its end"),
        ("then set", "Kh7h2s", "holdem", "empty before 'then set'"),
        ("AA then flop flush", "Kh7h2s", "holdem", "leaves no hand on Kh7h2s"),
        ("AA then river flush draw", "Kh7h2s3c3d", "omaha", "leaves no hand"),
        ("set", "Kh7h", "holdem", "a board has 0, 3, 4 or 5 cards"),
        ("set", "Kh7h2s", "shortdeck", "2s is not in the deck"),
    ],
)
def test_refusal(text, board, game, message):
    with pytest.raises(InputError, match=re.escape(message)):
        Range.parse(text, game=game, board=board)
