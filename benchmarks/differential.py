"""Random spots, put to us and to independent engines.

poker-equity counts known hands in fifteen games. For weighted ranges its answers to every way of
dealing them are averaged here, and for two boards its answers on each. Wide Hold'em ranges go to
xiapl (two, weighted) and to pokerfast (up to four, beside known hands). What no peer counts, such
as `shortdeck-trips`, goes to the tests' naive twins. Each spot is put to the dispatcher's choice,
and to every other exact method that would not take long. That is how small Omaha ranges, which the
dispatcher would enumerate, come to the sweep.
"""

import random
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations, product
from math import prod
from typing import Any, NamedTuple

import numpy as np
from rich.console import Console
from rich.progress import track

import equity
from benchmarks import peers
from benchmarks.run import Run
from benchmarks.tables import Table
from equity.engine import Work, dispatch
from equity.engine.exact.sweep.method import Sweep
from equity.engine.results import make_result
from equity.engine.seats import take_seats
from equity.ranges.combos import CLASSES
from equity.ranges.notation.cleaning import as_choices
from equity.ranges.notation.weights import with_weight
from equity.spot.spot import read_spot
from evaluator.games import GAMES
from tests import naive
from tests.naive import mixed as naive_mixed
from tests.naive import mixed_spots

_TOLERANCE = 1e-9
_MOST_ERRORS = 5.5  # of a sampled equity: chance alone goes further once in 26 million
_BATCH = 500
_LONGEST = 0.02  # estimated seconds, for a method that was not chosen


class _DeclinedError(Exception):
    """poker-equity overrates some spots of many players, and will not count them."""


class Spot(NamedTuple):
    game: str
    players: list[dict[str, float]]
    board: str
    dead: str
    peer: str

    def texts(self) -> list[str]:
        return [
            as_choices(",".join(map(with_weight, player, player.values())))
            for player in self.players
        ]


def _few_hands(rng: random.Random) -> Spot:
    """Known hands and small ranges. Half the decks favour few ranks or suits, for rare hands."""
    game = rng.choice(list(naive.GAMES))
    size, deck = naive.GAMES[game].hole_cards, naive.deck(game)
    rng.shuffle(deck)
    if rng.random() < 0.5:
        liked = rng.sample("23456789TJQKA", 6) if rng.random() < 0.5 else rng.sample("cdhs", 2)
        deck.sort(key=lambda card: not set(card) & set(liked))
    shown = rng.choices([0, 3, 4, 5], [1, 4, 4, 3])[0]
    seats = min(rng.choice([2, 2, 2, 3, 3, 4, 5, 6, 8, 10]), (len(deck) - 7) // size)
    used = deck[: shown + seats * size]
    rng.shuffle(used)
    spare = deck[len(used) :]
    slow = game == "shortdeck-trips"
    left = rng.randint(5, 9) if slow and shown < 4 else len(spare) - rng.choice([0, 0, 1, 3])
    if not shown and rng.random() < (0.97 if size > 2 else 0.5):
        left = min(left, rng.randint(6, 18))  # or the peer would take most of a second
    dead = rng.sample(spare, max(0, len(spare) - max(left, 5)))
    hands = used[shown:]
    players = [{"".join(hands[at : at + size]): 1.0} for at in range(0, len(hands), size)]
    for player in rng.sample(
        players, min(seats, rng.choice([0, 0, 1, 2, 3, 4])) * (left < 19 or shown > 0)
    ):
        for _ in range(rng.randint(1, 3)):
            other = rng.sample(deck, size)
            if all(set(other) != set(naive.split(hand)) for hand in player):
                player["".join(other)] = rng.choice([1.0, 0.5, 0.037, 1e-4])
    return Spot(
        game, players, "".join(used[:shown]), "".join(dead), "naive" if slow else "poker-equity"
    )


def _mixed_game(rng: random.Random) -> Spot:
    """The peer takes stud hands of one size, and does not let dead cards use up the deck."""
    game = rng.choice([*naive_mixed.SIZES, *naive_mixed.COURCHEVEL])
    if game in naive_mixed.COURCHEVEL:
        question = mixed_spots.flop_game(rng, game, 1, 5_000)
    elif GAMES[game].is_stud and rng.random() < 0.05:
        question = mixed_spots.deck_runs_out(rng, game)
        return Spot(game, *question[:3], "naive")
    else:
        question = mixed_spots.own_cards(rng, game, 5_000, level=GAMES[game].is_stud)
    return Spot(game, *question[:3], "poker-equity")


def _two_boards(rng: random.Random) -> Spot:
    game = rng.choice([*naive.GAMES, *naive_mixed.COURCHEVEL])
    is_slow = game == "shortdeck-trips" or rng.random() < 0.2  # the twin also knows who scoops
    question = mixed_spots.flop_game(rng, game, 2, 100 if is_slow else 100_000)
    if question.board == "/":  # which the peer does not take for Courchevel
        game = naive_mixed.COURCHEVEL.get(game, game)
    return Spot(game, *question[:3], "naive" if is_slow else "poker-equity")


def _combos(rng: random.Random, seen: list[str]) -> list[str]:
    """Half the time of a few ranks, so that hands often clash and tie."""
    ranks = rng.sample("23456789TJQKA", rng.choice([7, 13]))
    return [
        "".join(cards)
        for cards in combinations([c for c in naive.deck() if c[0] in ranks and c not in seen], 2)
    ]


def _two_wide(rng: random.Random) -> Spot:
    board = rng.sample(naive.deck(), rng.choice([3, 4, 5]))
    combos = _combos(rng, board)
    players = [
        {hand: rng.randint(1, 64) / 64 for hand in rng.sample(combos, rng.randint(8, 200))}
        for _ in range(2)
    ]
    return Spot("holdem", players, "".join(board), "", "xiapl")


def _many_wide(rng: random.Random) -> Spot:
    deck, shown, ranges = rng.sample(naive.deck(), 11), rng.choice([3, 4, 5]), rng.randint(1, 4)
    known = [deck[at] + deck[at + 1] for at in (7, 9)][: rng.randint(ranges == 1, 2)]
    most = int(min(120, (20_000 if shown == 3 else 200_000) ** (1 / ranges)))
    combos = _combos(rng, deck)
    hands = [rng.sample(combos, rng.randint(8, most)) for _ in range(ranges)]
    players = [dict.fromkeys(own, 1.0) for own in [*hands, *([hand] for hand in known)]]
    rng.shuffle(players)
    return Spot(
        "holdem", players, "".join(deck[:shown]), "".join(deck[5 : rng.randint(5, 7)]), "pokerfast"
    )


def _two_omaha(rng: random.Random) -> Spot:
    """Ranges from few cards, so that hands share cards, are in both ranges, and tie."""
    game = rng.choice([name for name, rules in naive.GAMES.items() if rules.hole_cards > 2])
    size, shown = naive.GAMES[game].hole_cards, rng.choice([3, 4, 4, 5, 5, 5])
    ranks = rng.choice(["23456789TJQKA", "A2345678K", "A234567", "9TJQKA"])
    used = rng.sample([card for card in naive.deck() if card[0] in ranks], shown + 2 * size + 5)
    hands = ["".join(cards) for cards in combinations(used[shown:], size)]
    hands = [hands[0], hands[-1], *rng.sample(hands[1:-1], 40)]  # the first two share no card
    players = [
        {hand: rng.choice([1.0, 1.0, 0.5, 0.037, 1e-6]) for hand in [own, *rng.sample(hands, 25)]}
        for own in hands[:2]
    ]
    spare = [card for card in naive.deck() if card not in used]
    dead = rng.sample(spare, rng.choice([0, 1, 3, 20]))
    return Spot(game, players, "".join(used[:shown]), "".join(dead), "poker-equity")


def _before_the_flop(rng: random.Random) -> Spot:
    """Whole classes of hands, whose suits fold."""
    texts = [",".join(rng.sample(list(CLASSES), 2)) for _ in range(2)]
    players = [equity.Range.parse(text).combos() for text in texts]
    return Spot(
        "holdem", players, "", "".join(rng.sample(naive.deck(), rng.randint(1, 2))), "pokerfast"
    )


_KINDS = {  # of every thousand spots
    _few_hands: 490,
    _two_wide: 12,
    _many_wide: 45,
    _two_omaha: 50,
    _before_the_flop: 3,
    _mixed_game: 320,
    _two_boards: 80,
}


def _poker_equity(spot: Spot) -> dict[str, Any]:
    from poker_equity import exact_from_text

    if "/" in spot.board:
        boards = spot.board.split("/")
        each = [
            _poker_equity(spot._replace(board=own, dead=spot.dead + other))
            for own, other in (boards, boards[::-1])
        ]
        means = {name: (each[0][name] + each[1][name]) / 2 for name in each[0].keys() - {"win"}}
        return means | {"board_equities": np.transpose([one["equity"] for one in each])}
    weights, answers = [], []
    for hands in product(*spot.players):
        cards = naive.split("".join(hands) + spot.board + spot.dead)
        if len(set(cards)) == len(cards):
            found = exact_from_text(peers.VARIANTS[spot.game], list(hands), spot.board, spot.dead)
            if found is None:
                raise _DeclinedError
            weights.append(prod(map(dict.get, spot.players, hands)))
            answers.append(found["players"])
    names = {"equity": "equity", "win": "scoop"}
    names |= {"low": "low_equity"} if GAMES[spot.game].has_low else {}
    return {
        ours: np.average([[seat[theirs] for seat in seats] for seats in answers], 0, weights)
        for ours, theirs in names.items()
    }


def _theirs(spot: Spot) -> dict[str, list[float]]:
    if spot.peer == "poker-equity":
        return _poker_equity(spot)
    if spot.peer == "xiapl":
        return {"equity": peers.xiapl_ranges(spot.texts(), spot.board)()}
    if spot.peer == "pokerfast":
        return {"equity": peers.pokerfast(spot.texts(), spot.dead, board=spot.board)()}
    twin = naive if spot.game in naive.GAMES and "/" not in spot.board else naive_mixed
    found = twin.calculate(spot.players, spot.board, spot.dead, spot.game)
    return {"equity": found.equity, "win": found.win}


def _answers(spot: Spot, seed: int) -> Iterator[tuple[str, equity.Result]]:
    """Each spot is counted, and every tenth is sampled too."""
    question = spot.texts(), spot.board, spot.dead
    for method in ["exact", "monte-carlo"][: 1 + (seed % 10 == 0)]:
        options = {"method": method, "trials": 20_000, "seed": seed, "threads": 1}
        yield method, equity.calculate(*question, game=spot.game, **options)
    checked = read_spot(*question, GAMES[spot.game])
    seats = take_seats(checked)
    for kind in dispatch._TOTALLING:
        if kind.covers(checked, seats):
            counting, is_rare = kind(checked, seats), not spot.board and len(spot.dead) < 6
            if counting.seconds < _LONGEST * (10 if is_rare and checked.ranged else 1):
                totals = counting.totals(Work(1))
                name = kind.__name__ + ", Omaha" * (kind is Sweep and not checked.game.two_card)
                yield name, make_result(checked, [0] * len(seats), totals)


def _disagreements(
    spot: Spot, theirs: dict[str, Any], seed: int, methods: Counter[str]
) -> Iterator[str]:
    for method, result in _answers(spot, seed):
        methods[method] += 1
        for name in theirs if result.method == "exact" else ["equity"]:
            for player, figure in zip(result.players, theirs[name], strict=True):
                ours = getattr(player, name)
                if (
                    not np.max(abs(np.subtract(ours, figure)))
                    <= _TOLERANCE + _MOST_ERRORS * player.std_error
                ):
                    yield f"{method} {name} {ours}, but {figure} for {spot}"


def _run(seeds: range) -> tuple[Counter[str], Counter[str], list[str]]:
    """The spots by peer, the answers by method, and the disagreements."""
    counts, methods, faults = Counter[str](), Counter[str](), []
    for seed in seeds:
        rng = random.Random(seed)
        (make,) = rng.choices(list(_KINDS), list(_KINDS.values()))
        spot = make(rng)
        try:
            theirs = _theirs(spot)
        except _DeclinedError:
            theirs = _theirs(spot := spot._replace(peer="naive"))
        counts[spot.peer] += 1
        faults += list(_disagreements(spot, theirs, seed, methods))[:1]
    return counts, methods, faults


def table(run: Run) -> Table:
    seeds = range(run.size(100_000, 200))
    batches = [seeds[at : at + _BATCH] for at in range(0, len(seeds), _BATCH)]
    counts, methods, faults = Counter[str](), Counter[str](), []
    with ProcessPoolExecutor() as pool:
        parts = pool.map(_run, batches)
        for more, used, wrong in track(
            parts, "Comparing", len(batches), console=Console(stderr=True)
        ):
            counts += more
            methods += used
            faults += wrong
    print(*(f"{name}: {methods[name]:,} answers" for name in sorted(methods)), sep="\n")
    if faults:
        raise SystemExit("\n".join([*faults, f"{len(faults):,} disagreements"]))
    names = {"pokerfast": "OMPEval", "naive": "Naive twins"}
    rows = [[names.get(peer, peer), f"{count:,}"] for peer, count in counts.most_common()]
    return Table(["Peer", "Spots that agree"], rows)
