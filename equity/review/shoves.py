"""Find the hero's shoves, and the pots that each would play for."""

from sys import intern

from equity.histories.betting import Betting, Price, kept_pots
from equity.histories.deal import street_names
from equity.histories.record import shared
from equity.reads.line import CRUMBS
from equity.review.reviewed import Shove


def find_shove(betting: Betting, price: Price) -> Shove | None:
    """The hero's move as a shove, if it is one. It must leave somebody the choice of calling."""
    move = price.move
    if move.added <= price.call or not price.behind:
        return None
    staked = price.staked[move.player]
    most = max(map(betting.limit, price.behind)) - staked
    whole = betting.limit(move.player) - staked
    if most <= price.call or not (move.all_in or move.added * (1 + CRUMBS) >= min(most, whole)):
        return None
    all_in = [name for name in price.bettors if name not in price.behind]
    risk = min(whole, max([most, *(betting.limit(name) - staked for name in all_in)]))
    return Shove(
        street_names(betting.hand.game)[move.street],
        shared(price.pot_up_to(risk)),
        shared(risk),
        _at=price.at,
        _could_check=not price.call,
        _pots={
            name and intern(name): kept_pots(
                betting.contested(price, risk, [*all_in, name] if name else all_in)
            )
            for name in (None, *price.behind)
        },
    )
