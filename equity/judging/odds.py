"""Judge the hero's calls and folds, and blame only what a wrong read could not excuse."""

from math import prod

from equity.histories.betting import whole
from equity.histories.record import STREETS, to_cents
from equity.judging.blame import blame, excuse_for_bounty
from equity.judging.prize_gains import price_call
from equity.reads.equities import Moment, View
from equity.reads.line import CRUMBS
from equity.reads.table import LOOSE, NORMAL, TIGHT
from equity.review.reviewed import Decision

CLEAR = 0.03  # of the pot: a smaller loss is within the read's own error
SURVIVAL = 0.05  # more, for a fold in a tournament whose prizes are not known
# With betting to come, a hand with 70% equity is taken to realise 70% of it, but none below this.
_LEAST_REALISED = 0.5
_RIVER = STREETS[-1]
_TRIFLE = 0.3  # in big blinds: a fold that may have cost less is not worth a word


def price(view: View, decision: Decision) -> None:
    """Raises InputError if the opponents' ranges cannot be dealt."""
    equity, decision.read_std_error = _moment(view, decision).equity(decision._pots)
    decision.read_equity = equity
    decision.read_ev = to_cents(equity * float(whole(decision._pots)) - float(decision.call))


def judge(view: View, decision: Decision) -> None:
    """Give a verdict on a call or a fold that `price` has priced."""
    if decision.action == "raise" or (equity := decision.read_equity) is None:
        return
    # A fold that is far from a mistake in chips is no mistake in prizes, which ask for more.
    is_doubted = (
        decision.action == "fold" and equity * max(equity, _LEAST_REALISED) > decision.read_needed
    )
    swing = None
    if decision.closes or decision._for_stacks or is_doubted:
        swing = _price_in_prizes(view, decision, equity)
    if decision.closes:
        missed = _judge_by_equity(view, decision, equity)
    elif decision.action == "fold":
        missed = _blame_fold(view, decision, equity)
    else:
        missed = _blame_call(view, decision, equity)
    pot = swing or float(whole(decision._pots))
    if missed:
        blame(view, decision, missed * pot)
    if decision.reason and swing:
        in_chips = f"{decision.read_needed:.0%}"
        differs = in_chips != f"{decision.verdict_needed:.0%}"
        decision.reason += f" That is in prizes{f': in chips a call needs {in_chips}' * differs}."
    if view.hand._knockout and view.hand._wagers:
        middle = view.hand._wagers.before(decision._at, view.hand.stacks)
        all_in = [
            name for name in decision.bettors if middle.behind(name) <= CRUMBS * decision.call
        ]
        excuse_for_bounty(view, decision, all_in, equity, (decision.verdict_needed - equity) * pot)


def _price_in_prizes(view: View, decision: Decision, equity: float) -> float | None:
    """Returns the pot's worth in chips of average worth, unless chips are as good as prizes."""
    if not (payout := view.payout):
        return None
    swing = None
    needed, worth = decision.read_needed, float(whole(decision._pots)) * payout.per_chip
    if not payout.is_like_chips:
        needed, worth = price_call(view, payout, decision, _moment(view, decision))
        swing = worth / payout.per_chip
    decision.icm_break_even, decision.prize_ev = needed, (equity - needed) * worth
    return swing


def verdict(gains: list[float], clear: float) -> str:
    """The verdict, from what a play gains under each read. A loss over `clear` is a mistake."""
    return "good" if min(gains) >= 0 else "mistake" if max(gains) < -clear else "close"


def _moment(view: View, decision: Decision, lean: float = NORMAL) -> Moment:
    return Moment(view, decision._at, decision.street, lean)


def _every_read(view: View, decision: Decision, equity: float) -> list[float]:
    leans: list[float] = [TIGHT, LOOSE]
    if decision.street == _RIVER and _moment(view, decision).has_nothing():
        leans[1] /= 3  # the worst hands are bluffed already, so most further bluffs beat this one
    tight, loose = (_moment(view, decision, lean).equity(decision._pots) for lean in leans)
    decision.tight_equity, decision.loose_equity = tight.share, loose.share
    return [tight.share, equity, loose.share]


def _mistake_margin(view: View, decision: Decision) -> float:
    """By how much equity a play must miss to be a mistake."""
    if decision.action == "call":
        return min(CLEAR, decision.read_needed / 4)
    if _moment(view, decision).has_the_nuts():
        return 0.0
    return CLEAR + SURVIVAL * (view.hand.tournament and not view.payout)


def _judge_by_equity(view: View, decision: Decision, equity: float) -> float | None:
    """Judge a play that closes the betting. Returns the part of the pot that a mistake lost."""
    sign, needed = 1 if decision.action == "call" else -1, decision.verdict_needed
    gains = [sign * (one - needed) for one in _every_read(view, decision, equity)]
    decision.verdict = verdict(gains, _mistake_margin(view, decision))
    decision.reason = _what_would_change_it(_moment(view, decision), decision, equity)
    return abs(equity - needed) if decision.verdict == "mistake" else None


def _what_would_change_it(moment: Moment, decision: Decision, equity: float) -> str:
    call, needed = "This call" if decision.action == "call" else "A call", decision.verdict_needed
    in_equity = f"{call} needs {_percents(needed, equity, ' equity; the read gives ')}."
    _, name, *more = decision._pots[0].players
    if moment.has_the_nuts():
        return f"No hand beats yours. {in_equity}"
    if more:
        return in_equity
    worse = " of that range to be worse than your hand; the read gives "
    shares, margins = moment.shares(name), moment.margins()
    if decision.street == _RIVER:
        ties = " Ties count half." * bool(shares @ (margins == 0) >= 0.005)
        return f"{call} needs {_percents(needed, equity, worse)}.{ties}"
    ahead = float(shares @ (margins > 0))
    if not 0.001 < ahead < 0.999:
        return in_equity
    when_ahead = moment.equity(decision._pots, {name: shares * (margins > 0)}).share
    when_behind = (equity - ahead * when_ahead) / (1 - ahead)
    if when_behind >= needed:
        return f"{in_equity} It has the odds even against the hands that it does not beat."
    if when_ahead <= needed:
        return f"{in_equity} It lacks the odds even against the hands that it beats."
    enough = (needed - when_behind) / (when_ahead - when_behind)
    return f"{in_equity} That needs {_percents(enough, ahead, worse)}."


def _percents(first: float, second: float, between: str) -> str:
    """With a decimal where whole numbers would hide the difference."""
    places = int(abs(first - second) < 0.01)
    return f"{first:.{places}%}{between}{second:.{places}%}"


def _blame_fold(view: View, decision: Decision, equity: float) -> float | None:
    """The part of the pot that a fold lost, if it is a mistake however the betting goes on.

    A call is taken to realise little equity, and to lose whenever a player behind is ahead.
    """
    needed, moment = decision.verdict_needed, _moment(view, decision)
    if equity <= needed:
        return None
    nuts = moment.has_the_nuts()

    def realised(share: float) -> float:
        return share if nuts or decision._for_stacks else share * max(share, _LEAST_REALISED)

    if realised(equity) <= needed:
        return None
    bar, is_ahead = needed + _mistake_margin(view, decision), moment.margins() < 0
    behind = [name for name in decision._waiting if name not in decision._pots[0].players]
    safe = prod([1 - float(moment.shares(name) @ is_ahead) for name in behind])
    missed = safe * realised(equity) - needed
    is_trifle = missed * float(whole(decision._pots)) < _TRIFLE * float(view.hand.big_blind)
    if safe * realised(equity) <= bar or (is_trifle and not nuts):
        return None
    if safe * realised(worst := min(_every_read(view, decision, equity))) <= bar:
        return None
    decision.reason = (
        f"A call needs {needed:.0%} equity, and even a tight read gives {worst:.0%}. "
        "That is too much to give up, however the betting goes on."
    )
    return missed


def _blame_call(view: View, decision: Decision, equity: float) -> float | None:
    """The part of the pot that a call lost, if it is a mistake however the betting goes on.

    The call is taken to win every chip that it could, whenever it is best.
    """
    if (pot := _best_pot(view, decision)) is None:
        return None
    needed = decision.verdict_needed if decision._for_stacks else float(decision.call) / pot
    bar = needed - min(CLEAR, needed / 4)
    if equity >= bar or (best := max(_every_read(view, decision, equity))) >= bar:
        return None
    decision.reason = (
        f"However the betting goes on, this call needs {needed:.0%} equity, "
        f"and even a loose read gives {best:.0%}."
    )
    return (needed - equity) * pot / float(whole(decision._pots))


def _best_pot(view: View, decision: Decision) -> float | None:
    pot = float(whole(decision._pots))
    if decision._for_stacks:  # whoever comes in behind takes more equity than they add money
        return pot
    if decision._best_pot is None or decision.street != _RIVER:
        return None if decision._best_pot is None else float(decision._best_pot)
    # Only a worse hand adds to what the hero wins.
    moment = _moment(view, decision)
    is_worse = moment.margins() > 0
    worse = max([float(moment.shares(name) @ is_worse) for name in decision._waiting], default=0)
    return pot + worse * (float(decision._best_pot) - pot)
