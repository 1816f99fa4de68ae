"""Judge the hero's calls and folds, and blame only what a wrong read could not excuse."""

from math import prod

from msgspec.structs import replace

from equity.betting.pots import whole
from equity.histories.record import STREETS
from equity.judging.case import CLEAR, Case, realised, verdict
from equity.judging.plays import HUGE, UNJUDGED, Judgement, Play, Price, Verdict
from equity.judging.prize_gains import price_call
from equity.judging.pushfold import price_with_overcalls
from equity.reads.equities import Moment
from equity.reads.line import CRUMBS, Preflop
from equity.reads.ranges import LOOSE, TIGHT
from equity.tournament.all_ins.showdowns import MOST_PLAYERS

_RIVER = STREETS[-1]
_AHEAD = " of their range for that, and you are ahead of "
_UNSURE = 0.15  # of equity: the read knows little of who makes a huge bet
_TRIFLE = 0.3  # in big blinds: a fold that may have cost less is not worth a word

# A verdict, its reason, and the part of the pot that a mistake lost.
_Finding = tuple[Verdict, str, float]


def judge_call_or_fold(case: Case, play: Play, price: Price, equity: float) -> Judgement:
    """`equity` is against the normal read."""
    return _Hearing(case, play, price, equity).judgement()


class _Hearing:
    def __init__(self, case: Case, play: Play, price: Price, equity: float) -> None:
        self.case, self.play, self.price, self.equity = case, play, price, equity
        self.moment = Moment(case.view, play.at)
        self.now = case.view.line.step_at(play.at).situation
        self.pot = case.rake.leaves(float(whole(price.pots)))
        self.needed = float(price.call) / self.pot if case.rake.share else price.needed
        self.found = UNJUDGED  # the figures, as far as a verdict has needed them

    def judgement(self) -> Judgement:
        case, price, equity = self.case, self.price, self.equity
        is_fold = self.play.action == "fold"
        # A fold that is far from a mistake in chips is no mistake in prizes, which ask for more.
        is_doubted = is_fold and realised(equity) > self.needed
        swing = None
        if is_solved := self._may_be_overcalled():
            swing = self._price_with_overcalls()
        elif price.closes or price.for_stacks or is_doubted:
            swing = self._price_in_prizes()
        judge = self._blame_fold if is_fold else self._blame_call
        finding = self._by_equity() if price.closes or is_solved else judge()
        if not (finding := finding or self._for_the_stack()):
            return self.found
        (word, reason, missed), pot = finding, swing or self.pot
        if is_solved:
            often = f"{self.found.overcalls:.0%}"
            reason += f" It allows for the players behind, who come in {often} of the time."
        if swing and case.measure:
            in_chips = f"{price.needed:.0%}"
            differs = in_chips != f"{self.needed:.0%}"
            reason += f" That is {case.measure}{f': in chips a call needs {in_chips}' * differs}."
        elif not is_solved and round(100 * self.needed) > round(100 * price.needed):
            reason += f" Without the rake, a call would need {price.needed:.0%}."
        found = replace(self.found, basis="odds", verdict=word, reason=reason, needed=self.needed)
        if word == "mistake":
            found = case.blame(found, self._better(), missed * pot)
        if not case.knockout:
            return found
        loss = (self.needed - equity) * pot
        return case.excuse_for_bounty(found, self.play, self._all_in(), equity, loss)

    def _better(self) -> str:
        """A hand that is too good to fold is too good to limp."""
        if self.play.action == "call":
            return "fold"
        return "call" if self.now.raises or self.price.closes else "raise"

    def _price_in_prizes(self) -> float | None:
        """Returns the pot's worth in chips of average worth, unless chips are as good as prizes."""
        if not (payout := self.case.payout):
            return None
        swing = None
        if not payout.is_like_chips:
            self.needed, worth = price_call(self.case.view, payout, self.play.at, self.price)
            swing = worth / payout.per_chip
        self._note_prizes(swing or float(whole(self.price.pots)))
        return swing

    def _note_prizes(self, swing: float) -> None:
        if (gain := self.case.in_prizes((self.equity - self.needed) * swing)) is not None:
            self.found = replace(self.found, icm_break_even=self.needed, prize_ev=gain)

    def _may_be_overcalled(self) -> bool:
        """Whether it is for a stack before the flop, with players behind who could tip it."""
        price, payout = self.price, self.case.payout
        if price.closes or self.play.street != "preflop" or not self.now.raises:
            return False
        if not price.waiting or len(price.waiting + price.bettors) >= MOST_PLAYERS:
            return False
        is_for_all = price.for_stacks or self._takes_all()
        if payout and payout.bounties is not None:
            return is_for_all or bool(self._all_in())
        return is_for_all and (self.play.action == "call" or max(self._every_read()) > self.needed)

    def _price_with_overcalls(self) -> float:
        """Returns the pot's worth."""
        gain, swing, comes_in = price_with_overcalls(self.case, self.play, self.price)
        self.needed = min(max(self.equity - gain / swing, 0.0), 1.0)
        self._note_prizes(swing)
        self.found = replace(self.found, overcalls=comes_in)
        return swing

    def _all_in(self) -> list[int]:
        behind = self.case.view.hand.betting(self.play.at).behind
        return [seat for seat in self.price.bettors if behind[seat] <= CRUMBS * self.price.call]

    def _every_read(self) -> list[float]:
        leans: list[float] = [TIGHT, LOOSE]
        if self.play.street == _RIVER and self.moment.has_nothing():
            leans[1] /= 3  # the worst hands are bluffed already, so most further bluffs beat this
        moments = [Moment(self.case.view, self.play.at, lean) for lean in leans]
        tight, loose = (moment.equity(self.price.pots).share for moment in moments)
        self.found = replace(self.found, tight_equity=tight, loose_equity=loose)
        return [tight, self.equity, loose]

    def _mistake_margin(self) -> float:
        """By how much equity a play must miss to be a mistake."""
        if self.play.action == "call":
            return min(CLEAR, self.price.needed / 4)
        return 0.0 if self.moment.has_the_nuts() else CLEAR

    def _by_equity(self) -> _Finding:
        """Judge a play that closes the betting."""
        sign = 1 if self.play.action == "call" else -1
        gains = [sign * (one - self.needed) for one in self._every_read()]
        missed = abs(self.equity - self.needed)
        return verdict(gains, self._mistake_margin()), self._what_would_change_it(), missed

    def _what_would_change_it(self) -> str:
        moment, needed, equity = self.moment, self.needed, self.equity
        call = "This call" if self.play.action == "call" else "A call"
        in_equity = f"{call} needs {_percents(needed, equity, ' equity; the read gives ')}."
        _, seat, *more = self.price.pots[0].seats
        if moment.has_the_nuts():
            return f"No hand beats yours. {in_equity}"
        if more:
            return in_equity
        worse = " of that range to be worse than your hand; the read gives "
        shares, margins = moment.shares(seat), moment.margins()
        if self.play.street == _RIVER:
            ties = " Ties count half." * bool(shares @ (margins == 0) >= 0.005)
            return f"{call} needs {_percents(needed, equity, worse)}.{ties}"
        ahead = float(shares @ (margins > 0))
        if not 0.001 < ahead < 0.999:
            return in_equity
        when_ahead = moment.equity(self.price.pots, {seat: shares * (margins > 0)}).share
        when_behind = (equity - ahead * when_ahead) / (1 - ahead)
        if when_behind >= needed:
            return f"{in_equity} It has the odds even against the hands that it does not beat."
        if when_ahead <= needed:
            return f"{in_equity} It lacks the odds even against the hands that it beats."
        enough = (needed - when_behind) / (when_ahead - when_behind)
        return f"{in_equity} You must be ahead of {_percents(enough, ahead, _AHEAD)}."

    def _blame_fold(self) -> _Finding | None:
        """A fold that is a mistake however the betting goes on.

        A call is taken to realise little equity, and to lose whenever a player behind is ahead.
        """
        needed, moment, price = self.needed, self.moment, self.price
        if self.equity <= needed:
            return None
        nuts = moment.has_the_nuts()
        kept = float if nuts or price.for_stacks else realised
        if (won := kept(self.equity)) <= needed:
            return None
        bar, is_ahead = needed + self._mistake_margin(), moment.margins() < 0
        behind = [seat for seat in price.waiting if seat not in price.pots[0].seats]
        safe = prod([1 - float(moment.shares(seat) @ is_ahead) for seat in behind])
        missed = safe * won - needed
        is_trifle = missed * self.pot < _TRIFLE * self.case.big_blind
        if safe * won <= bar or (is_trifle and not nuts):
            return None
        if safe * kept(worst := min(self._every_read())) <= bar:
            return None
        reason = (
            f"A call needs {needed:.0%} equity, and even a tight read gives {worst:.0%}. "
            "That is too much to give up, however the betting goes on."
        )
        return "mistake", reason, missed

    def _blame_call(self) -> _Finding | None:
        """A call that is a mistake however the betting goes on.

        It is taken to win every chip that it could, whenever it is best.
        """
        if (pot := self._best_pot()) is None:
            return None
        pot = self.case.rake.leaves(pot)
        needed = self.needed if self.price.for_stacks else float(self.price.call) / pot
        bar = needed - min(CLEAR, needed / 4)
        if self.equity >= bar or (best := max(self._every_read())) >= bar:
            return None
        reason = (
            f"However the betting goes on, this call needs {needed:.0%} equity, "
            f"and even a loose read gives {best:.0%}."
        )
        missed, self.needed = (needed - self.equity) * pot / self.pot, needed
        return "mistake", reason, missed

    def _for_the_stack(self) -> _Finding | None:
        """A play for much of a stack, or against a huge bet. More betting seldom helps a call."""
        is_much = isinstance(self.now, Preflop) and (self.now.all_in or self._takes_all())
        if not ((is_huge := self._faces_a_huge_bet()) or self.price.for_stacks or is_much):
            return None
        reads, needed = self._every_read(), self.needed
        word: Verdict = "close"
        if self.play.action == "fold":
            word = "good" if max(reads) <= needed else word
        elif min(reads) >= needed + (_UNSURE if is_huge else CLEAR):
            word = "good"
        elif is_huge and max(reads) < needed - CLEAR:
            word = "mistake"
        reason = (
            f"With betting still to come, a call needs about {needed:.0%} equity, "
            f"and the read gives {self.equity:.0%}."
        )
        return word, reason, needed - self.equity

    def _faces_a_huge_bet(self) -> bool:
        """Before the flop, the blind that an opener calls is part of the pot that is raised."""
        call, blind = float(self.price.call), self.case.big_blind * (self.play.street == "preflop")
        return call - blind > HUGE * (float(self.play.pot) - call + blind)

    def _takes_all(self) -> bool:
        hand, hero = self.case.view.hand, self.case.view.hero
        return hand.put_in(hero, self.play.at) + self.price.call >= hand.stacks[hero]

    def _best_pot(self) -> float | None:
        price, pot = self.price, float(whole(self.price.pots))
        if price.for_stacks:  # whoever comes in behind takes more equity than they add money
            return pot
        if price.best_pot is None or self.play.street != _RIVER:
            return None if price.best_pot is None else float(price.best_pot)
        # Only a worse hand adds to what the hero wins.
        is_worse = self.moment.margins() > 0
        worse = [float(self.moment.shares(seat) @ is_worse) for seat in price.waiting]
        return pot + max(worse, default=0) * (float(price.best_pot) - pot)


def _percents(first: float, second: float, between: str) -> str:
    """With a decimal where whole numbers would hide the difference."""
    places = int(abs(first - second) < 0.01)
    return f"{first:.{places}%}{between}{second:.{places}%}"
