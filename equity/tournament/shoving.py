"""`shove`: what going all-in gains over folding, against one opponent."""

import warnings
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

import numpy as np

from equity.betting.odds import Amount, money_text
from equity.betting.shoves import Outcome
from equity.engine import EXACT, Progress, Work, answer, check_work, count_by_hand
from equity.errors import EmptyRange, InputError, RangeWarning, quote
from equity.ranges import Range, read_range
from equity.ranges.combos import COUNT, MASKS, NAME_OF_MASK
from equity.ranges.given_ranges import suited_to
from equity.ranges.starting_hands import NAMES, by_hand
from equity.spot.players import Player
from equity.spot.spot import Spot, read_spot
from equity.text.numbers import check_units
from equity.tournament.duel import Duel, Gains
from equity.tournament.field import Amounts, Floats, amount
from equity.tournament.prize_equity import std_error
from evaluator.cards import Cards
from evaluator.games import find_game


@dataclass(slots=True)
class ShoveResult:
    """For a range, each figure is the mean over the deals if all of its hands shove."""

    hand: str
    range: str
    calls: str  # the part of `range` that calls
    board: str
    pot: float
    risk: float
    call: float
    fold_chance: float
    equity_when_called: float | None  # None if no hand calls
    ev: float  # in chips, against folding
    break_even_fold_chance: float | None  # 0.0 if it gains when called
    grid: dict[str, float] = field(default_factory=dict)  # for a range, `ev` by starting hand
    # The same in prize money, with stacks and prizes.
    icm_ev: float | None = None
    icm_std_error: float | None = None  # 0.0 unless the field is sampled
    icm_break_even_fold_chance: float | None = None
    icm_grid: dict[str, float] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        """The same names, ready for JSON. Money is decimal text."""
        fields = asdict(self)
        return fields | {name: money_text(fields[name]) for name in ("pot", "risk", "call", "ev")}


class _Deals(NamedTuple):
    """The weights of the deals, by the hero's combo or summed."""

    dealt: Any
    called: Any
    won: Any  # when called
    tied: Any

    def outcome(self, gains: Gains) -> Outcome:
        lost = self.called - self.won - self.tied
        total = self.won * gains.win + self.tied * gains.tie + lost * gains.lose
        when_called = total / np.where(self.called, self.called, 1)
        return Outcome(1 - self.called / self.dealt, gains.unopposed, when_called)


def shove(
    hand: Player,
    range: Player,
    calls: str | Range,
    *,
    pot: Amount,
    risk: Amount,
    call: Amount | None = None,
    board: Cards = "",
    game: str = "holdem",
    stacks: Amounts | None = None,
    prizes: Amounts | None = None,
    bounty: Amount | None = None,
    progress: Progress | None = None,
) -> ShoveResult:
    """What a hand, or each hand of a range, gains by shoving into an opponent's `range`.

    The opponent calls with `range & calls`. `pot` is in the middle before the shove, `risk` is what
    the shove adds, and `call` what a call adds, which by default is the same. `stacks` are the
    chips behind before the shove: the shover's, the opponent's, and then the rest.
    """
    check_units([("pot", pot), ("risk", risk), ("call", call)])
    pot, risk = amount("pot", pot), amount("risk", risk)
    call = risk if call is None else amount("call", call)
    if not risk:
        raise InputError("the risk is 0: a shove must add chips", "risk")
    _check_call(pot, risk, call)
    duel = None
    if stacks is not None or prizes is not None or bounty is not None:
        duel = Duel.check(stacks, prizes, bounty)
        duel.check_within(0, "risk", risk)
        duel.check_within(1, "call", call)
    if not (played := find_game(game)).two_card:
        raise InputError(f"shoves are priced in Hold'em and short deck, not {played.name}", "game")
    try:
        spot = read_spot([hand, range], board, (), played)
        if spot.boards > 1:
            raise InputError(f"shoves are priced on one board, not on two: {quote(board)}", "board")
        calling = _calling(spot, calls)
        by_combo = _deal(spot, calling, check_work(None, progress))
    except InputError as error:
        at_fault = {"players.0": "hand", "players.1": "range"}.get(error.field or "", error.field)
        raise InputError(_in_words(str(error)), at_fault) from None
    deals = _Deals(*(float(weights.sum()) for weights in by_combo))
    if not deals.dealt:
        raise InputError("the cards that are out leave the two no hands to be dealt", "range")
    chips = Gains(pot, pot + call, (pot + call - risk) / 2, -risk)
    result = ShoveResult(
        str(spot.reading(0)[0]),
        str(spot.reading(1)[0]),
        str(calling),
        spot.place()[0],
        pot,
        risk,
        call,
        min(max(1 - deals.called / deals.dealt, 0.0), 1.0),
        min((deals.won + deals.tied / 2) / deals.called, 1.0) if deals.called else None,
        float(deals.outcome(chips).ev),
        _folds_needed(deals, chips),
        _grid(by_combo, chips),
        warnings=[*map(_in_words, spot.warnings()), *(f"calls: {one}" for one in calling.warnings)],
    )
    if duel:
        estimates = duel.gains(pot, risk, call)
        gains = Gains(*(float(gain.mean()) for gain in estimates))
        result.icm_ev, result.icm_grid = float(deals.outcome(gains).ev), _grid(by_combo, gains)
        result.icm_std_error = float(std_error(deals.outcome(estimates).ev))
        result.icm_break_even_fold_chance = _folds_needed(deals, gains)
    for doubt in result.warnings:
        warnings.warn(doubt, RangeWarning, stacklevel=2)
    if progress:
        progress(1.0)
    return result


def _check_call(pot: float, risk: float, call: float) -> None:
    """The call and the risk differ by what the two have already bet, which is in the pot."""
    if abs(call - risk) > pot + 1e-9 * risk:
        span = f"from {money_text(max(risk - pot, 0))} to {money_text(risk + pot)}"
        hint = ": give as the risk only what can be called" if call < risk else ""
        raise InputError(
            f"a shove that risks {money_text(risk)} into a pot of {money_text(pot)} asks for a "
            f"call {span}, not {money_text(call)}{hint}",
            "call",
        )


def _in_words(message: str) -> str:
    return message.replace("player 1", "the shover").replace("player 2", "the opponent")


def _weights(spot: Spot, seat: int) -> Floats:
    """The seat's weight for each combo, which is 0 where the board blocks it."""
    held = spot.players[seat]
    if isinstance(held, int):
        return np.where(held == MASKS, 1.0, 0.0)
    weights: Floats = held.weights() * (MASKS & spot.shown == 0)
    return weights


def _calling(spot: Spot, calls: str | Range) -> Range:
    game, held = spot.game, spot.players[1]
    try:
        if isinstance(calls, Range):
            given = suited_to(game, calls) if calls else None
        else:
            given = read_range(calls, game, None, spot.board)
    except EmptyRange:
        given = None
    except InputError as error:
        raise InputError(f"calls: {error}", "calls") from None
    if given is None:
        return Range.from_weights({}, game=game.name)
    weights = _weights(spot, 1) if isinstance(held, int) else held.weights()
    return given & Range.from_weights(weights, game=given.game)


def _meeting(weights: Floats) -> Floats:
    """For each combo, the weight of those that share no card with it."""
    held = np.flatnonzero(weights)
    met: Floats = (MASKS[:, None] & MASKS[held] == 0) @ weights[held]
    return met


def _deal(spot: Spot, calling: Range, work: Work) -> _Deals:
    own, calls = _weights(spot, 0), np.minimum(_weights(spot, 1), calling.weights())
    dealt, called = own * _meeting(_weights(spot, 1)), own * _meeting(calls)
    win, tie = np.zeros(COUNT), np.zeros(COUNT)
    if called.any():
        held = spot.players[0]
        players = [NAME_OF_MASK[held] if isinstance(held, int) else held, calling]
        showdown = read_spot(players, spot.board, (), spot.game)
        if isinstance(held, int):
            hero = answer(showdown, EXACT, work).players[0]
            win[own > 0], tie[own > 0] = hero.win, hero.tie
        else:
            seat = count_by_hand(showdown, work)
            found, combos = seat.by_hand, MASKS.searchsorted(seat.hands)
            weights = np.where(found.weight, found.weight, 1)
            win[combos], tie[combos] = found.won / weights, found.tied / weights
    return _Deals(dealt, called, called * win, called * tie)


def _folds_needed(deals: _Deals, gains: Gains) -> float | None:
    needed = deals.outcome(gains).folds_needed
    return None if not deals.called else 1.0 if needed is None else needed


def _grid(deals: _Deals, gains: Gains) -> dict[str, float]:
    if np.count_nonzero(deals.dealt) < 2:
        return {}
    held = np.flatnonzero(by_hand(deals.dealt))
    evs = _Deals(*(by_hand(weights)[held] for weights in deals)).outcome(gains).ev
    return {NAMES[hand]: ev for hand, ev in zip(held, evs.tolist(), strict=True)}
