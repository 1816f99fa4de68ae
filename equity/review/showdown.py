"""Each player's expected share of pots, when the hands are known."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from equity.engine.runouts import count_known
from equity.engine.showdown import POT, SHARES
from equity.errors import quote
from equity.review.betting import Pot
from equity.review.hand import Hand, UnreadableError, pay
from evaluator.cards import to_mask
from evaluator.games import GAMES

_CENT = Decimal("0.01")


def is_known(hand: Hand, player: str) -> bool:
    return len(hand.cards.get(player, ())) == GAMES[hand.game].hole_cards


def equities(
    hand: Hand, players: Sequence[str], board_size: int, others: Iterable[str] = ()
) -> dict[str, float]:
    """The equity of these players in one pot. The cards of `others` who are not in it are dead."""
    if len(players) == 1:
        return {players[0]: 1.0}
    holes = tuple([to_mask(hand.cards[name]) for name in players])
    dead = sum([to_mask(hand.cards[name]) for name in others if name not in players])
    shares = _count(hand.game, holes, to_mask(hand.board[:board_size]), dead)
    return dict(zip(players, shares, strict=True))


@lru_cache(maxsize=64)  # one hand asks the same question several times
def _count(name: str, holes: tuple[int, ...], board: int, dead: int) -> list[float]:
    game = GAMES[name]
    tally, deals, _, _ = count_known(game, holes, board, game.deck ^ board ^ dead ^ sum(holes))
    return [row[SHARES] / (deals * POT) for row in tally]


def expected_winnings(hand: Hand, pots: list[Pot], board_size: int) -> dict[str, float]:
    """Each pot is priced among its own players, of whom the main pot has all."""
    winnings = dict.fromkeys(pots[0].players, 0.0)
    for pot in pots:
        for name, share in equities(hand, pot.players, board_size, pots[0].players).items():
            winnings[name] += share * float(pot.amount)
    return winnings


def award(hand: Hand, pots: list[Pot], rake: Decimal) -> dict[str, Decimal]:
    """Pay the pots as the cards say, in whole chips or cents."""
    if rake or hand.boards > 1:
        raise UnreadableError("the winnings are not given, and the cards alone cannot tell them")
    won: dict[str, Decimal] = {}
    whole = not any(stack % 1 for stack in hand.stacks.values())
    for amount, players in pots:
        unknown = [name for name in players if not is_known(hand, name)]
        if unknown and len(players) > 1:
            raise UnreadableError(f"the winner is not given, nor {quote(unknown[0])}'s cards")
        chip = Decimal(1) if whole and not amount % 1 else _CENT
        for part, winners in _halves(hand, amount, players, chip):
            each = part / len(winners) // chip * chip
            for name in winners:
                pay(won, name, each)
            pay(won, winners[0], part - each * len(winners))
    return won


def _halves(
    hand: Hand, amount: Decimal, players: tuple[str, ...], chip: Decimal
) -> list[tuple[Decimal, list[str]]]:
    """The pot and its winners, or its high half, which has any odd chip, and its low half."""
    shares = equities(hand, players, 5)
    high = equities(replace(hand, game=hand.game.removesuffix("-hilo")), players, 5)
    best = [name for name in players if high[name]]
    low = [name for name in players if 2 * shares[name] - high[name] > 1e-9]
    if low == best:
        return [(amount, best)]
    half = amount / 2 // chip * chip
    return [(amount - half, best), (half, low)]
