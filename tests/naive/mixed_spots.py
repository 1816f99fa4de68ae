"""Random spots of stud, draw, Courchevel and two boards, with few cards left to deal."""

from typing import NamedTuple

from evaluator.masks import ways_to_deal
from tests import naive
from tests.naive.mixed import COURCHEVEL, SIZES


class Question(NamedTuple):
    players: list  # for each, a dict from hands to weights
    board: str
    dead: str
    game: str

    def texts(self):
        return [
            ",".join(f"{hand}:{weight}" for hand, weight in one.items()) for one in self.players
        ]


def _shuffled(rng, game):
    """Half the decks start with few ranks or suits, for rare hands."""
    deck = naive.deck(game if game in naive.GAMES else "holdem")
    rng.shuffle(deck)
    if rng.random() < 0.5:
        liked = rng.choice([rng.sample("23456789TJQKA", 6), "A2345678", rng.sample("cdhs", 2)])
        deck.sort(key=lambda card: not set(card) & set(liked))
    return deck


def _ask(rng, game, held, boards, to_come, most_deals):
    """Players who hold so many cards, and boards of so many. Dead cards keep the deals few."""
    deck, used = _shuffled(rng, game), sum(held) + sum(boards)
    left = sum(to_come)
    while used + left < len(deck) and ways_to_deal(left + 1, to_come) <= most_deals:
        left += 1
    in_play = rng.sample(deck[: used + left], used + left)
    cards = iter(in_play)
    players = [{"".join(next(cards) for _ in range(size)): 1.0} for size in held]
    board = "/".join("".join(next(cards) for _ in range(size)) for size in boards)
    free = list(cards)
    for seat in rng.sample(range(len(held)), rng.choice([0, 0, 1, 2])):
        own = naive.split(next(iter(players[seat])))
        for _ in range(2):  # as in stud, the hands of a range differ in a few cards
            others = [card for card in free + rng.sample(in_play, 2) if card not in own]
            new = rng.sample(sorted(set(others)), min(2, len(own), len(set(others))))
            hand = own[len(new) :] + new
            if all(set(hand) != set(naive.split(known)) for known in players[seat]):
                players[seat]["".join(hand)] = rng.choice([1.0, 0.5, 0.037])
    return Question(players, board, "".join(deck[used + left :]), game)


def own_cards(rng, game, most_deals=300, level=False):
    """With `level`, all the players have the same number of cards."""
    size = SIZES[game]
    while True:
        seats = rng.choice([2, 2, 2, 3, 3, 4, 6, 8])
        draws = [rng.choice([0, 1, 1, 2, 3, 4]) % size for _ in range(seats)]
        draws = draws[:1] * seats if level else draws
        if ways_to_deal(sum(draws), draws) <= most_deals and seats * size <= 52:
            return _ask(rng, game, [size - n for n in draws], [], draws, most_deals)


def deck_runs_out(rng, game):
    """Too few cards are left for a seventh each."""
    seats = rng.randint(5, 8)
    draws = [int(seat < 2 and rng.random() < 0.5) for seat in range(seats)]
    to_come = [1, *draws]
    return _ask(rng, game, [6 - n for n in draws], [], to_come, ways_to_deal(4, to_come))


def flop_game(rng, game, boards, most_deals=300):
    hole = naive.GAMES[COURCHEVEL.get(game, game)].hole_cards
    sizes = [1] if boards == 1 else [3, 3, 4, 5, 0, *[1] * (game in COURCHEVEL)]
    shown, deck = rng.choice(sizes), 36 if "short" in game else 52
    seats = min(rng.choice([2, 2, 3, 4, 9]), (deck - 5 * boards) // hole)
    return _ask(rng, game, [hole] * seats, [shown] * boards, [5 - shown] * boards, most_deals)
