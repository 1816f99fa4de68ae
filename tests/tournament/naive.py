"""Prize money by the rule book: slow, obvious, and sharing no code with the product."""

from fractions import Fraction
from itertools import permutations


def icm(stacks, prizes, before=None):
    """A sum over every order of finishing."""
    prizes, before = [*prizes, *[0] * len(stacks)], before or [0] * len(stacks)
    alive = [seat for seat, stack in enumerate(stacks) if stack]
    values = [0.0] * len(stacks)
    for order in permutations(alive):
        chance = 1.0
        for place, seat in enumerate(order):
            chance *= stacks[seat] / sum(stacks[later] for later in order[place:])
        for place, seat in enumerate(order):
            values[seat] += chance * prizes[place]
    bust = [seat for seat, stack in enumerate(stacks) if not stack]
    for seat in bust:
        place = len(alive) + sum(before[other] > before[seat] for other in bust)
        equals = sum(before[other] == before[seat] for other in bust)
        values[seat] = sum(prizes[place : place + equals]) / equals
    return values


def settle(stacks, staked, dead, divide):
    """The stacks after a hand, paid one layer of chips at a time.

    `divide` takes the seats that put in a layer, and gives the share of each that wins any of it.
    """
    after = [
        Fraction(s) - Fraction(p) - Fraction(d)
        for s, p, d in zip(stacks, staked, dead, strict=True)
    ]
    below, extra = 0, sum(map(Fraction, dead))
    for level in sorted(set(map(Fraction, staked)) - {0}):
        seats = [seat for seat, put in enumerate(staked) if put >= level]
        shares = divide(seats) or dict.fromkeys(seats, Fraction(1, len(seats)))
        for seat, share in shares.items():
            after[seat] += Fraction(share) * ((level - below) * len(seats) + extra)
        below, extra = level, 0
    return list(map(float, after))


def best_of(places):
    """A `divide` from each live seat's place at the showdown, where the lowest wins."""

    def divide(seats):
        live = [seat for seat in seats if seat in places]
        best = [seat for seat in live if places[seat] == min(map(places.get, live))]
        return {seat: Fraction(1, len(best)) for seat in best}

    return divide
