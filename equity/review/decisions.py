"""Price each bet that the hero faced."""

from decimal import Decimal

from equity.review.betting import Betting, Pot, Price, side_pots, whole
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
        """What the hero plays for once these have called too. None if a pot has none of them."""
        limits = {name: betting.staked[name] + betting.behind[name] for name in others}
        called = {name: min(limit, level) for name, limit in limits.items()}
        found = side_pots(stakes | called, price.dead, {hero: None, **limits})
        return found if len(found[-1].players) > 1 else None

    def judge(equity: float, source: str, contested: list[Pot]) -> None:
        decision.equity, decision.equity_source = equity, source
        decision.later_calls = shared(whole(contested) - pot - call)
        decision.call_ev = to_cents(equity * float(whole(contested)) - float(call))
        decision.cost = _cost(decision.action, decision.call_ev)

    size = BOARD_SIZES[price.move.street]
    contested = pots(price.bettors)
    decision._pots = tuple(contested or ())
    if opponents and contested and (found := _against_range(hand, opponents, contested, size)):
        decision.range_equity, decision.range_std_error = found
        judge(found[0], "range", contested)
    if (seen := _seen_opponents(hand, betting, price)) and (contested := pots(seen)):
        equity = min(expected_winnings(hand, contested, size)[hero] / float(whole(contested)), 1.0)
        decision.against, decision.hindsight_equity = tuple(seen), equity
        decision._seen_pots = tuple(contested)
        judge(equity, "hindsight", contested)
    return decision


def _seen_opponents(hand: Hand, betting: Betting, price: Price) -> list[str]:
    """Those with known cards who had matched the bet or stayed to the end.

    There are none if an unseen hand matched it and played on, since the pot would then hold that
    player's money while the equity ignored their cards.
    """
    hero, street = price.move.player, price.move.street
    seen = [
        name
        for name in hand.cards
        if name != hero and is_known(hand, name) and (name in price.bettors or name in betting.live)
    ]
    if not seen:
        return []
    gone = [move.player for move in betting.moves if move.street == street and move.word == "folds"]
    return seen if all(name in seen or name in gone for name in price.bettors) else []


def _against_range(
    hand: Hand, opponents: OpponentRange, pots: list[Pot], size: int
) -> tuple[float, float] | None:
    """The hero's share of the pots, and its standard error."""
    share = error = 0.0
    for amount, (hero, *others) in pots:
        found = opponents.equity(GAMES[hand.game], hand.cards[hero], hand.board[:size], len(others))
        if found is None:
            return None
        part = float(amount / whole(pots))
        share += found[0] * part
        error += found[1] * part  # one seed serves all pots, so errors may add up
    return min(share, 1.0), error


def _cost(action: str, call_ev: Decimal) -> Decimal | None:
    """A raise has none: equity cannot see what it makes the others fold."""
    return None if action == "raise" else max(ZERO, call_ev if action == "fold" else -call_ev)
