"""Each class of docs/reference/study.md by its definition, one hand at a time.

It shares no product code.
"""

from functools import cache
from itertools import combinations

from tests import naive
from tests.naive import VALUES

_CATEGORIES = "straight_flush", "four_of_a_kind", "full_house", "flush", "straight"
_PAIRS = "set trips two_pair overpair top_pair middle_pair underpair weak_pair ace_high no_pair"
MADE = [*_CATEGORIES, *_PAIRS.split(), "board_plays"]
PARTS = {
    "flush": ["nut_flush", "non_nut_flush"],
    "straight": ["nut_straight", "non_nut_straight"],
    "set": ["top_set", "middle_set", "bottom_set"],
    "two_pair": ["top_two_pair", "lower_two_pair"],
    "top_pair": ["top_pair_top_kicker", "top_pair_good_kicker", "top_pair_weak_kicker"],
    "underpair": ["pocket_second_pair", "low_pocket_pair"],
    "weak_pair": ["third_or_fourth_pair", "bottom_pair"],
}


def _unseen(game, *seen):
    return [card for card in naive.deck(game) if not any(card in cards for cards in seen)]


def _nut_card(board, suit, game):
    return [card for card in _unseen(game, board) if card[1] == suit][-1]


def _straight(hole, board, game):
    """The top of the best straight, whatever else the cards make, or 0."""
    ranks = (tuple(sorted({card[0] for card in cards})) for cards in (hole, board))
    return _straight_of_ranks(*ranks, game)


@cache
def _straight_of_ranks(hole, board, game):
    fives = [five for five in naive.fives(hole, board, game) if len(set(five)) == 5]
    made = [naive._strength("".join(sorted(five)), False, game) for five in fives]
    straight = naive.GAMES[game].order.index("straight")
    return max([values[0] for kind, values in made if kind == straight], default=0)


@cache
def _nut_straight(board, game):
    return max(_straight(two, board, game) for two in combinations(_unseen(game), 2))


@cache
def made_by_two(two, board, game):
    """The made class of two hole cards, and its part if it has them."""
    category = naive.category(two, board, game)
    board_may_play = len(board) == 5 and naive.GAMES[game].hole_cards == 2
    if board_may_play and naive.high(two, board, game) == naive.high((), board, game):
        return "board_plays", None
    if category == "flush":
        suit = max("cdhs", key=[card[1] for card in board].count)
        return category, PARTS[category][_nut_card(board, suit, game) not in two]
    if category == "straight":
        return category, PARTS[category][_straight(two, board, game) < _nut_straight(board, game)]
    if category in _CATEGORIES:
        return category, None
    low, high = sorted(VALUES[card[0]] for card in two)
    ranks = [VALUES[card[0]] for card in board]
    shown = [*sorted(set(ranks), reverse=True), 0]
    if low == high and low in ranks:
        return "set", PARTS["set"][0 if low == shown[0] else 2 if low == min(ranks) else 1]
    if max(ranks.count(low), ranks.count(high)) > 1:
        return "trips", None
    if low in ranks and high in ranks:
        return "two_pair", PARTS["two_pair"][[high, low] != shown[:2]]
    if low == high > shown[0]:
        return "overpair", None
    if low == high:
        return "underpair", PARTS["underpair"][low < shown[1]]
    if shown[0] in (low, high):
        better = sum(rank not in ranks for rank in range(low + high - shown[0] + 1, 15))
        return "top_pair", PARTS["top_pair"][(better > 0) + (better > 3)]
    if shown[1] in (low, high):
        return "middle_pair", None
    if low in ranks or high in ranks:
        return "weak_pair", PARTS["weak_pair"][min(ranks) in (low, high)]
    return "ace_high" if high == 14 else "no_pair", None


def _flush_draws(hole, board, game):
    found = set()
    for suit in "cdhs":
        own, shown = (sum(card[1] == suit for card in cards) for cards in (hole, board))
        length = (own + shown) * (own > 0) if len(hole) == 2 else (2 + shown) * (own > 1)
        if length == 4:
            found.add("flush_draw")
        if length == 4 and _nut_card(board, suit, game) in hole:
            found.add("nut_flush_draw")
        if length == 3 and len(board) == 3:
            found.add("backdoor_flush_draw")
    if len(hole) > 2 and "flush_draw" in found and "nut_flush_draw" not in found:
        found.add("non_nut_flush_draw")
    return found


def _straight_draws(hole, board, game):
    if _straight(hole, board, game):
        return set()
    ranks = {card[0] for card in naive.deck(game)}
    if len(hole) > 2:
        fills = {rank for rank in ranks if _straight(hole, (*board, rank), game)}
        outs = sum(card[0] in fills for card in _unseen(game, hole, board))
        if outs > 8:
            return {"wrap", f"wrap_{outs}"}
        return {"open_ended" if outs > 4 else "gutshot"} if outs else set()

    def gains(*more):
        return _straight(hole, (*board, *more), game) > _straight((), (*board, *more), game)

    if ways := sum(map(gains, ranks)):
        return {"open_ended" if ways > 1 else "gutshot"}
    backdoor = len(board) == 3 and any(gains(*two) for two in combinations(ranks, 2))
    return {"backdoor_straight_draw"} if backdoor else set()


@cache
def _nut_low(board, game):
    lows = [naive.low(two, board, game) for two in combinations("A2345678", 2)]
    return min(filter(None, lows), default=None)


def _lows(hole, board, game):
    if low := naive.low(hole, board, game):
        return {"low", "nut_low"} if low == _nut_low(board, game) else {"low"}
    if len(board) == 5 or not any(naive.low(hole, (*board, rank), game) for rank in "A2345678"):
        return set()
    missing = [rank for rank in "A2345678" if rank not in [card[0] for card in board]]
    to_the_nuts = len(missing) == 6 and set(missing[:2]) <= {card[0] for card in hole}
    return {"low_draw", "nut_low_draw"} if to_the_nuts else {"low_draw"}


def _place(made):
    name, part = made
    return MADE.index(name), PARTS.get(name, [None]).index(part)


def classes(hole, board, game):
    """Every class that a hand is in, on a board of three to five cards."""
    hole, board = tuple(hole), tuple(board)
    made = min((made_by_two(two, board, game) for two in combinations(hole, 2)), key=_place)
    found = set(filter(None, made))
    if naive.GAMES[game].low:
        found |= _lows(hole, board, game)
    if len(board) == 5:
        return found
    found |= _flush_draws(hole, board, game) | _straight_draws(hole, board, game)
    if "flush_draw" in found and found & {"wrap", "open_ended", "gutshot"}:
        found.add("combo_draw")
    above = min(VALUES[card[0]] for card in hole) > max(VALUES[card[0]] for card in board)
    if len(hole) == 2 and above and found & {"ace_high", "no_pair"}:
        found.add("overcards")
    return found


def weakest(name, board, game):
    """The strength of the weakest two cards in a made class."""
    twos = combinations(_unseen(game, board), 2)
    held = [two for two in twos if name in made_by_two(two, tuple(board), game)]
    return min(naive.high(two, board, game) for two in held)
