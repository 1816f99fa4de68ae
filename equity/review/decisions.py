"""Price each bet that the hero faced."""

from decimal import Decimal

from equity.review.betting import Betting, Pot, Price, side_pots
from equity.review.hand import BOARD_SIZES, STREETS, ZERO, Hand, shared, to_cents
from equity.review.opponents import OpponentRange
from equity.review.result import Decision
from equity.review.showdown import expected_winnings, is_known
from evaluator.games import GAMES

_ACTIONS = {"folds": "fold", "calls": "call", "raises to": "raise"}


def decide(
    hand: Hand, betting: Betting, price: Price, opponents: OpponentRange | None, priced: bool
) -> Decision:
    hero, call = price.move.player, price.call
    level = price.staked[hero] + call
    stakes = {name: min(stake, level) for name, stake in price.staked.items()}
    pot = sum(stakes.values(), price.dead)
    stakes[hero] = level
    decision = Decision(
        STREETS[price.move.street],
        _ACTIONS.get(price.move.word, "call"),
        shared(pot),
        shared(call),
        float(call) / float(pot + call),
        tuple(price.bettors),
    )
    if not priced or not is_known(hand, hero):
        return decision

    def pots(others: list[str]) -> list[Pot] | None:
        """What the hero would play for against these. None if some pot has none of them."""
        limits = {name: betting.staked[name] + betting.behind[name] for name in others}
        found = side_pots(stakes, price.dead, {hero: None, **limits})
        return found if len(found[-1].players) > 1 else None

    size, whole = BOARD_SIZES[price.move.street], float(pot + call)
    seen = [
        name
        for name in hand.cards
        if name != hero and is_known(hand, name) and (name in price.bettors or name in betting.live)
    ]
    if opponents and (contested := pots(price.bettors)):
        _add_range(decision, hand, opponents, contested, size, whole)
    if seen and (contested := pots(seen)):
        decision.against, decision.equity_source = tuple(seen), "hindsight"
        decision.equity = decision.hindsight_equity = min(
            expected_winnings(hand, contested, size)[hero] / whole, 1.0
        )
    if decision.equity is not None:
        decision.call_ev = to_cents(decision.equity * whole - float(call))
        decision.cost = _cost(decision.action, decision.call_ev)
    return decision


def _add_range(
    decision: Decision,
    hand: Hand,
    opponents: OpponentRange,
    pots: list[Pot],
    size: int,
    whole: float,
) -> None:
    share = error = 0.0
    for amount, (hero, *others) in pots:
        found = opponents.equity(GAMES[hand.game], hand.cards[hero], hand.board[:size], len(others))
        if found is None:
            return
        share += found[0] * float(amount) / whole
        error += found[1] * float(amount) / whole  # one seed serves all pots, so errors may add up
    decision.equity = decision.range_equity = min(share, 1.0)
    decision.range_std_error, decision.equity_source = error, "range"


def _cost(action: str, call_ev: Decimal) -> Decimal | None:
    """A raise has none: equity cannot see what it makes the others fold."""
    return None if action == "raise" else max(ZERO, call_ev if action == "fold" else -call_ev)
