"""What the statistics need to know of a hand and its seats, beside the counts."""

import re
from decimal import Decimal
from functools import lru_cache

from equity.histories.deal import cards_text
from equity.histories.hand import Hand
from equity.histories.record import NAMES_ARE_POSITIONS, ZERO
from evaluator.cards import RANKS
from evaluator.games import GAMES

# The stand-ins of sites that hide names. They mean another player at the next table.
_STAND_INS = {
    **dict.fromkeys(NAMES_ARE_POSITIONS, re.compile(".*")),
    "ggpoker": re.compile("[0-9a-f]{1,8}"),
    "coinpoker": re.compile("[0-9a-f]{8}"),
    **dict.fromkeys(("partypoker", "ipoker"), re.compile(r"Player ?\d{1,2}")),
    "phh": re.compile(r"p\d{1,2}"),
}
_FINEST = Decimal("0.0001")


def known_players(hand: Hand) -> list[str | None]:
    """Each seat's name, or None where the site hides it."""
    names: list[str | None] = [*hand.players[: hand.dealt_in]]
    if stand_in := _STAND_INS.get(hand.table.room):
        names = [None if stand_in.fullmatch(name or "") else name for name in names]
        if hand.hero is not None:
            names[hand.hero] = names[hand.hero] or "Hero"
    return names


def is_six_handed(hand: Hand) -> bool:
    """Whether it is like the experts' game: no-limit Hold'em for cash, with six dealt in."""
    table, deal = hand.table, hand.deal
    is_like = deal.game == "holdem" and table.limit in ("no", "") and not deal.double_board
    return is_like and hand.dealt_in == 6 and not table.tournament


def rake_paid(hand: Hand) -> list[Decimal]:
    """Each seat's: the rake comes off the pots, so the winners pay it, by what they won.

    Where the site keeps the whole pot, those who cashed out pay it.
    """
    paid, left = [ZERO] * hand.dealt_in, hand.rake
    if left:
        won = {one.seat: one.won for one in hand.payments if one.won > 0}
        won = won or {one.seat: one.cashed_out for one in hand.payments if one.cashed_out}
        *others, last = won = won or dict.fromkeys(hand.live, Decimal(1))
        for seat in others:
            paid[seat] = (hand.rake * won[seat] / sum(won.values())).quantize(_FINEST)
            left -= paid[seat]
        paid[last] = left
    return paid


@lru_cache(maxsize=1 << 12)
def holding(game: str, cards: bytes) -> str | None:
    """A two-card hand as the grid names it, such as `AKs`."""
    if len(cards) != 2 or not GAMES[game].two_card:
        return None
    high, suit, low, other = list(cards_text(cards))
    ranks = "".join(sorted(high + low, key=RANKS.index, reverse=True))
    return ranks + ("" if high == low else "s" if suit == other else "o")
