"""A hand before its judges: what they all know of it, and how they word a mistake."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from equity.betting.rake import Rake
from equity.betting.shoves import Outcome
from equity.histories.hand import Hand
from equity.histories.record import to_cents
from equity.judging.plays import Judgement, Play, ShoveValue, Verdict
from equity.reads.equities import View
from equity.reads.short_stacks import Solution
from equity.tournament.all_ins.showdowns import MOST_PLAYERS
from equity.tournament.payout import Payout

CLEAR = 0.03  # of the pot: a smaller loss is within the read's own error
_LEAST_REALISED = 0.5
_BOUNTY = 0.5  # of the average stack: the most that an unknown bounty is taken to be worth
_USUAL_CAP = 3  # big blinds
_MOST_RAKE = 0.1  # any more is a fixed fee on a small pot
_MICRO_BLIND = Decimal("0.25")


def rake_of(hand: Hand) -> Rake:
    """The share that this pot paid. No file gives the cap, which is at least what was paid."""
    if hand.rake <= 0:
        return Rake()
    share = min(float(hand.rake / hand.ending().pot), _MOST_RAKE)
    return Rake(round(share, 3), float(max(hand.rake, _USUAL_CAP * hand.table.big_blind)))


def realised(equity: float) -> float:
    """The least that a hand wins with betting to come: 70% equity keeps 70% of itself."""
    return equity * max(equity, _LEAST_REALISED)


def blinds_text(blinds: float) -> str:
    number = f"{blinds:,.{0 if blinds >= 9.95 else 1}f}".removesuffix(".0")
    return f"{number} big blind{'s' * (number != '1')}"


def verdict(gains: list[float], clear: float) -> Verdict:
    """The verdict, from what a play gains under each read. A loss over `clear` is a mistake."""
    return "good" if min(gains) >= 0 else "mistake" if max(gains) < -clear else "close"


def excused(found: Judgement, why: str) -> Judgement:
    reason = f"{found.reason} {why}"
    return replace(found, verdict="close", reason=reason, better=None, loss=None, prize_loss=None)


class ShoveOutcomes(NamedTuple):
    equity: float  # when it is called
    chips: Outcome
    judged: Outcome  # by the payout, in chips of average worth


class Case(NamedTuple):
    view: View
    payout: Payout | None  # if there is more to play for than chips
    is_priced: bool  # whether that is in prizes, and not in chips with bounties
    knockout: bool  # there are bounties that the payout lacks
    rake: Rake
    solution: Solution | None  # of the first short all-in

    @property
    def big_blind(self) -> float:
        return float(self.view.hand.table.big_blind)

    @property
    def lacks_prizes(self) -> bool:
        """Whether survival may be worth something that cannot be priced."""
        hand = self.view.hand
        return hand.table.tournament and not self.is_priced and 2 < hand.dealt_in <= MOST_PLAYERS

    @property
    def measure(self) -> str:
        """What a gain is counted in, or nothing if chips are as good."""
        if not self.payout or self.payout.is_like_chips:
            return ""
        if self.payout.bounties is None:
            return "in prizes"
        return "in prizes and bounties" if self.is_priced else "with the bounties"

    def in_prizes(self, chips: float) -> float | None:
        """For chips of average worth."""
        return chips * self.payout.per_chip if self.payout and self.is_priced else None

    def money(self, amount: float) -> Decimal:
        """Round to the cent, or finer at stakes where a cent is much of a big blind."""
        if self.view.hand.table.big_blind >= _MICRO_BLIND:
            return to_cents(amount)
        return to_cents(100 * amount).scaleb(-2)

    def value(self, shove: ShoveOutcomes) -> ShoveValue:
        equity, chips, judged = shove
        evs = self.money(chips.ev), self.in_prizes(judged.ev)
        return ShoveValue(*evs, chips.fold_chance, equity, chips.folds_needed)

    def blame(self, found: Judgement, better: str, chips: float) -> Judgement:
        """As a mistake. A loss in prizes is given in chips of average worth."""
        loss, in_prizes = self.money(chips), self.in_prizes(chips)
        return replace(found, verdict="mistake", better=better, loss=loss, prize_loss=in_prizes)

    def excuse_for_bounty(
        self, found: Judgement, play: Play, opponents: Sequence[int], wins: float, loss: float
    ) -> Judgement:
        """Soften a verdict against an all-in whose `loss` in chips a bounty could pay for.

        `wins` is its chance of winning a showdown with any of these opponents.
        """
        against = "good" if play.action == "fold" else "mistake"
        if not (self.knockout and opponents) or found.verdict != against:
            return found
        stacks = self.view.hand.starting_stacks
        covered = sum(stacks[seat] <= stacks[self.view.hero] for seat in opponents)
        bounty = _BOUNTY * float(sum(stacks)) / len(stacks)
        if not covered or wins * bounty * covered / len(opponents) < loss:
            return found
        deed = "shove" if play.all_in else "call"
        why = f"A bounty is at stake too, and may pay for the {deed}."
        return excused(found, why)
