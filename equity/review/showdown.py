"""Each player's expected share of pots, when the hands are known."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache

import equity
from equity.errors import quote
from equity.review.betting import Pot
from equity.review.hand import ZERO, Hand, UnreadableError, pay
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
    holes = tuple([tuple(hand.cards[name]) for name in players])
    dead = tuple([card for name in others if name not in players for card in hand.cards[name]])
    shares = _count(hand.game, holes, tuple(hand.board[:board_size]), dead)
    return dict(zip(players, shares, strict=True))


@lru_cache(maxsize=64)  # one hand asks the same question several times
def _count(
    game: str, holes: tuple[tuple[int, ...], ...], board: tuple[int, ...], dead: tuple[int, ...]
) -> list[float]:
    return [player.equity for player in equity.calculate(holes, board, dead, game=game).players]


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
    for amount, players in pots:
        unknown = [name for name in players if not is_known(hand, name)]
        if unknown and len(players) > 1:
            raise UnreadableError(f"the winner is not given, nor {quote(unknown[0])}'s cards")
        chip = Decimal(1) if hand.currency == "chips" and not amount % 1 else _CENT
        parts = {
            name: int(share * float(amount / chip) + 1e-6) * chip
            for name, share in equities(hand, players, 5).items()
            if share
        }
        pay(parts, next(iter(parts)), amount - sum(parts.values(), ZERO))
        for name, part in parts.items():
            pay(won, name, part)
    return won
