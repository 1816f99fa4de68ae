"""Each player's expected share of pots, when the hands are known."""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from equity.engine import Share, share_pots
from equity.errors import quote
from equity.review.betting import Pot, seats_of
from equity.review.hand import Hand, UnreadableError, pay
from evaluator.cards import to_mask
from evaluator.games import GAMES

_CENT = Decimal("0.01")
_share_pots = lru_cache(maxsize=64)(share_pots)  # one hand asks the same question several times


def is_known(hand: Hand, player: str) -> bool:
    return len(hand.cards.get(player, ())) == GAMES[hand.game].hole_cards


def equities(hand: Hand, players: Sequence[str], board_size: int) -> dict[str, float]:
    """The equity of these players in one pot."""
    (shares,) = _shares(hand, [players], board_size)
    return {name: share.equity for name, share in zip(players, shares, strict=True)}


def expected_winnings(hand: Hand, pots: Sequence[Pot], board_size: int) -> dict[str, float]:
    """Each pot is priced among its own players."""
    winnings = dict.fromkeys(pots[0].players, 0.0)
    found = _shares(hand, [pot.players for pot in pots], board_size)
    for pot, shares in zip(pots, found, strict=True):
        for name, share in zip(pot.players, shares, strict=True):
            winnings[name] += share.equity * float(pot.amount)
    return winnings


def _shares(hand: Hand, pots: list[Sequence[str]], board_size: int) -> list[list[Share[float]]]:
    """The first pot has all the players. One who is alone in it need not have shown."""
    hands = tuple([to_mask(hand.cards.get(name, ())) for name in pots[0]])
    return _share_pots(GAMES[hand.game], hands, to_mask(hand.board[:board_size]), seats_of(pots))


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
    (shares,) = _shares(hand, [players], len(hand.board))
    best = [name for name, share in zip(players, shares, strict=True) if share.high]
    low = [name for name, share in zip(players, shares, strict=True) if share.low]
    if not low or low == best:
        return [(amount, best)]
    half = amount / 2 // chip * chip
    return [(amount - half, best), (half, low)]
