"""Price each bet that the hero faced."""

from decimal import Decimal
from functools import lru_cache

from equity.histories.betting import Betting, Pot, Price, kept_pots, whole
from equity.histories.deal import last_street, street_names
from equity.histories.record import ZERO, Record, shared, shared_names, to_cents
from equity.histories.showdown import expected_winnings, is_known, sampling_error
from equity.reads.line import CRUMBS, LEAST_SHOVE
from equity.review.opponents import OpponentRange
from equity.review.reviewed import Decision

_ACTIONS = {"folds": "fold", "calls": "call", "raises to": "raise"}


def decide(
    hand: Record, betting: Betting, price: Price, opponents: OpponentRange, priced: bool
) -> Decision:
    hero, street, call = price.move.player, price.move.street, price.call
    pot = price.pot_up_to(call)
    decision = Decision(
        street_names(hand.game)[street],
        _ACTIONS.get(price.move.word, "call"),
        shared(pot),
        shared(call),
        _break_even(pot, call),
        shared_names(tuple(price.bettors)),
        closes=_closes(betting, price),
        _waiting=shared_names(tuple(price.waiting)),
        _at=price.at,
    )
    if not is_known(hand, hero, street):
        return decision

    def pots(others: list[str]) -> tuple[Pot, ...]:
        """What the hero plays for once these have called too. Empty if a pot has none of them."""
        found = betting.contested(price, call, others)
        return kept_pots(found) if len(found[-1].players) > 1 else ()

    def judge(equity: float, source: str, contested: tuple[Pot, ...]) -> None:
        decision.equity, decision.equity_source = equity, source
        decision.later_calls = shared(whole(contested) - pot - call)
        decision.call_ev = to_cents(equity * float(whole(contested)) - float(call))
        decision.cost = _cost(decision.action, decision.call_ev)

    contested = pots(price.bettors)
    # Over a short big blind nobody has matched the price, so the read is against the deepest.
    deepest = [] if contested else sorted(price.waiting, key=betting.limit)[-1:]
    decision._pots = contested or pots([*dict.fromkeys(price.bettors + deepest)])
    decision._for_stacks = _is_for_stacks(betting, price)
    if decision.action == "call" and not (decision.closes or decision._for_stacks):
        decision._best_pot = _best_pot(betting, price)
    if not priced:
        return decision
    if contested and (found := _against_range(hand, opponents, contested, street)):
        decision.range_equity, decision.range_std_error = found
        judge(found[0], "range", contested)
    if (seen := _seen_opponents(hand, betting, price)) and (contested := pots(seen)):
        won = expected_winnings(hand, contested, street)[hero]
        equity = min(won / float(whole(contested)), 1.0)
        decision.against, decision.hindsight_equity = shared_names(tuple(seen)), equity
        decision._seen_pots = contested
        decision._hindsight_error = sampling_error(hand, contested, street)
        judge(equity, "hindsight", contested)
    return decision


@lru_cache(maxsize=1 << 14)  # one object for equal figures keeps a long review small
def _break_even(pot: Decimal, call: Decimal) -> float:
    return float(call) / float(pot + call)


def _left_after_call(betting: Betting, price: Price) -> Decimal:
    """The chips that the hero has behind after calling."""
    hero = price.move.player
    return betting.limit(hero) - price.staked[hero] - price.call


def _closes(betting: Betting, price: Price) -> bool:
    """Whether no betting can follow a call."""
    with_chips = len(price.behind) + (_left_after_call(betting, price) > betting.hand.slack)
    if with_chips <= 1:  # and so nobody to bet against, though one may still have to call
        return all(name in price.bettors for name in price.waiting)
    return price.move.street == last_street(betting.hand.game) and not price.waiting


def _is_for_stacks(betting: Betting, price: Price) -> bool:
    """Whether a call is large, and leaves next to no betting with those who matched the bet."""
    if price.call < LEAST_SHOVE * betting.hand.big_blind:
        return False
    crumbs = CRUMBS * price.call
    if _left_after_call(betting, price) <= crumbs:
        return True
    return all(price.behind.get(name, ZERO) <= crumbs for name in price.bettors)


def _best_pot(betting: Betting, price: Price) -> Decimal | None:
    """The most that a call can win, itself included. None if a later bluff might win the pot."""
    hero, others = price.move.player, [*dict.fromkeys([*price.bettors, *price.behind])]
    if price.move.street == last_street(betting.hand.game):
        return whole(betting.contested(price, price.call, others))
    level = price.staked[hero] + price.call
    reach = min(betting.limit(hero), max(map(betting.limit, others), default=level))
    if reach - level >= price.pot_up_to(price.call) + price.call:
        return None
    later = max(reach - level, ZERO)
    return whole(betting.contested(price, price.call + later, others)) - later


def _seen_opponents(hand: Record, betting: Betting, price: Price) -> list[str]:
    """Those with known cards who had matched the bet or stayed to the end.

    There are none if an unseen hand matched it and played on, since the pot would then hold that
    player's money while the equity ignored their cards.
    """
    hero, street = price.move.player, price.move.street
    seen = [
        name
        for name in hand.cards
        if name != hero
        and is_known(hand, name, street)
        and (name in price.bettors or name in betting.live)
    ]
    if not seen:
        return []
    gone = [move.player for move in betting.moves if move.street == street and move.word == "folds"]
    return seen if all(name in seen or name in gone for name in price.bettors) else []


def _against_range(
    hand: Record, opponents: OpponentRange, pots: tuple[Pot, ...], street: int
) -> tuple[float, float] | None:
    """The hero's share of the pots, and its standard error."""
    if hand.game not in opponents.games:
        return None
    share = error = 0.0
    for amount, players in pots:
        found = opponents.equity(hand, players, street)
        if found is None:
            return None
        part = float(amount / whole(pots))
        share += found[0] * part
        error += found[1] * part  # one seed serves all pots, so errors may add up
    return min(share, 1.0), error


def _cost(action: str, call_ev: Decimal) -> Decimal | None:
    """A raise has none: equity cannot see what it makes the others fold."""
    return None if action == "raise" else max(ZERO, call_ev if action == "fold" else -call_ev)
