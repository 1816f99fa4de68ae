"""From a method's totals to the result that a caller reads."""

from math import comb

from equity.engine.tallies import POT, Totals
from equity.ranges.combos import NAME_OF_MASK
from equity.spot.result import PlayerResult, Result
from equity.spot.spot import Spot

_ROUNDING = 1e-14


def make_result(spot: Spot, combos: list[int], totals: Totals, seed: int | None = None) -> Result:
    """`combos` are the numbers of hands that the seats have."""
    weight, errors, given = totals.weight, totals.std_errors, spot.players
    players: list[PlayerResult] = []
    whole, two_card = weight * POT, spot.game.two_card
    for seat, (wins, ties, shares, _) in enumerate(totals.tally):
        win, tie, equity = wins / weight, ties / weight, shares / whole
        lose = (weight - wins - ties) / weight
        if equity > 1.0:  # weighted sums can round a hair past their bounds
            lose, equity = 0.0, 1.0
        if lose < _ROUNDING:
            win, tie, lose = 1.0 if win > 1.0 else win, 1.0 if tie > 1.0 else tie, 0.0
        error, hands = errors[seat] if errors else 0.0, given[seat]
        if isinstance(hands, int):
            text = NAME_OF_MASK[hands] if two_card else str(spot.reading(seat)[0])
            found = PlayerResult(text, 1, win, tie, lose, equity, error)
        else:
            found = PlayerResult("", combos[seat], win, tie, lose, equity, error, hands.ordering)
            found._print_later(hands)
        players.append(found)
    if spot.game.has_low or spot.unseen or totals.by_board:
        _add_rare_figures(spot, totals, players)
    board, dead = spot.place()
    method, warnings = "monte-carlo" if errors else "exact", spot.warnings() if spot.ranged else []
    return Result(spot.game.name, board, dead, method, totals.deals, seed, players, warnings)


def _add_rare_figures(spot: Spot, totals: Totals, players: list[PlayerResult]) -> None:
    """Those of hi/lo, of two boards, and of hands with unseen cards."""
    whole = totals.weight * POT
    for seat, (found, (*_, low_shares)) in enumerate(zip(players, totals.tally, strict=True)):
        if spot.game.has_low:
            low = min(low_shares / whole, found.equity)
            found.scoop, found.high, found.low = found.win, found.equity - low, low
        if totals.by_board:
            found.scoop = found.win
            found.board_equities = [min(paid / whole, 1.0) for paid in totals.by_board[seat]]
        if spot.unseen and spot.unseen[seat]:
            found.combos *= comb((spot.live & ~spot.showing).bit_count(), spot.unseen[seat])
