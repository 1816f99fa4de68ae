"""`pot_odds`: the price of a call, in chips and in a tournament's prizes."""

from collections.abc import Iterable

from equity.betting.odds import ROUNDING, Amount, PotOdds, chip_odds
from equity.errors import InputError
from equity.text.numbers import fraction, real


def pot_odds(
    pot: Amount,
    call: Amount,
    equity: float | None = None,
    *,
    std_error: float = 0.0,
    stacks: Iterable[Amount] | None = None,
    prizes: Iterable[Amount] | None = None,
    bounty: Amount | None = None,
    tie: float = 0.0,
) -> PotOdds:
    """The price of a call and, given an equity, its value.

    The verdict is "close" when the equity is within two standard errors of break-even.

    With `prizes`, it is priced in prize money too. `stacks` are the chips behind: the caller's,
    the bettor's, and then the rest. `bounty` is won with the pot if the bettor is all-in. `tie` is
    the chance of a split pot, half of which is part of `equity`.
    """
    price = chip_odds(pot, call, equity, std_error)
    if type(tie) is not float or tie:
        tie = _check_tie(tie, price.equity)
    if stacks is None and prizes is None and bounty is None:
        return price
    from equity.tournament.calling import in_prizes  # which loads Numba
    from equity.tournament.duel import Duel

    duel = Duel.check(stacks, prizes, bounty)
    error = 0.0 if equity is None else real("std_error", std_error, 0, 1)
    return in_prizes(price, duel, (price.equity or 0.0) - tie / 2, tie, error)


def _check_tie(tie: float, equity: float | None) -> float:
    tie = fraction("tie (a fraction: 0.04 for 4%)", tie)
    if not tie:
        return tie
    if equity is None:
        raise InputError("a chance of a tie needs the equity that it is part of", "tie")
    if tie / 2 > min(equity, 1 - equity) + ROUNDING:
        raise InputError(f"an equity of {equity:g} cannot include a {tie:g} chance of a tie", "tie")
    return tie
