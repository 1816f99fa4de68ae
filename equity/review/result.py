"""What a review finds: its hands, and their totals, mistakes and leaks."""

import heapq
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from equity.betting.positions import POSITIONS
from equity.histories.record import STREETS, ZERO, Skipped
from equity.review.reviewed import (
    TOURNAMENT_CHIPS,
    Decision,
    ReviewedHand,
    Shove,
    _Record,
)
from equity.text.wording import plural

if TYPE_CHECKING:
    from equity.review.tournaments.record import Tournament

CAVEAT = "A call's EV leaves out rake and any betting still to come."


@dataclass(slots=True)
class Total(_Record):
    """The hero's result in one currency, or one kind of chips."""

    unit: str
    hands: int
    all_ins: int
    net: Decimal
    adjusted_net: Decimal
    bb_per_100: float
    adjusted_bb_per_100: float
    luck_bb: float  # the net less the adjusted net, with each hand in its own big blinds

    @property
    def in_blinds(self) -> tuple[float, float, float] | None:
        """A tournament's net, adjusted net and luck, since chips of different levels do not add."""
        if self.unit != TOURNAMENT_CHIPS:
            return None
        net = self.bb_per_100 * self.hands / 100
        return net, net - self.luck_bb, self.luck_bb


@dataclass(slots=True)
class PrizeTotal(_Record):
    """How the hero's stack rose and fell in worth, over the hands that are priced in prizes."""

    unit: str
    hands: int = 0
    all_ins: int = 0  # anybody's
    net: float = 0.0
    adjusted_net: float = 0.0
    luck: float = 0.0


@dataclass(slots=True)
class Leak(_Record):
    """The hero's decisions and shoves that have a read, in one position on one street."""

    position: str
    street: str
    decisions: int = 0  # a shove over a bet is a decision too, and counts once
    judged: int = 0  # those with a verdict
    mistakes: int = 0
    loss_bb: float = 0.0


@dataclass(slots=True)
class Review:
    hands: list[ReviewedHand]
    skipped: list[Skipped]
    duplicates: int  # hands met again, which count once
    warnings: list[str]
    left_out: int = 0  # the hero's hands that were skipped, and so are in no total
    ranges: dict[str, str] = field(default_factory=dict)  # the user's, by the games they served
    starts: dict[str, str] = field(default_factory=dict)  # the user's, by opponent or position
    filters: list[str] = field(default_factory=list)  # each in words, such as "position BTN"
    filtered_out: int = 0  # hands
    undated: int = 0  # of those, the ones that a date left out because they have no time
    tournaments: list["Tournament"] = field(default_factory=list)  # in order of time
    tournaments_filtered_out: int = 0  # of those that have a summary

    def filtered(
        self,
        *,
        since: str | date | None = None,
        until: str | date | None = None,
        stakes: str | Iterable[str] | None = None,
        game: str | Iterable[str] | None = None,
        position: str | Iterable[str] | None = None,
        opponent: str | Iterable[str] | None = None,
    ) -> "Review":
        """The hands that fit every argument, by any of its values. Both days are included."""
        from equity.review.filters import Filter  # which needs this module

        chosen = Filter(
            since, until, stakes=stakes, game=game, position=position, opponent=opponent
        )
        return chosen.apply(self)

    def totals(self) -> list[Total]:
        groups: dict[str, list[ReviewedHand]] = {}
        for hand in self.hands:
            if hand.hero is not None:
                groups.setdefault(hand.unit, []).append(hand)
        return [_total(unit, hands) for unit, hands in sorted(groups.items())]

    def prize_totals(self) -> list[PrizeTotal]:
        totals: dict[str, PrizeTotal] = {}
        for hand in self.hands:
            if hand.hero and (money := hand.prize_money):
                total = totals.setdefault(money.unit, PrizeTotal(money.unit))
                total.hands += 1
                total.all_ins += bool(money.all_in_ev)
                total.net += money.net[hand.hero]
                total.luck += hand.prize_luck
                total.adjusted_net = total.net - total.luck
        return [totals[unit] for unit in sorted(totals)]

    def costliest(self, count: int = 10) -> list[tuple[ReviewedHand, Decision]]:
        """The decisions that cost the most big blinds."""
        costly = ((hand, one) for hand in self.hands for one in hand.decisions if one.cost)
        return heapq.nlargest(count, costly, lambda it: (it[1].cost or ZERO) / it[0].big_blind)

    def mistakes(self) -> list[tuple[ReviewedHand, Decision | Shove]]:
        """The mistakes, starting with the one that lost the most big blinds."""
        plays = ((hand, play) for hand in self.hands for play in hand.plays)
        found = [(hand, play) for hand, play in plays if play.verdict == "mistake"]
        return sorted(found, key=lambda it: -(it[1].loss or ZERO) / it[0].big_blind)

    def leaks(self) -> list[Leak]:
        """The leaks, starting with the position and street that lost the most big blinds."""
        leaks = {(at, street): Leak(at, street) for at in POSITIONS for street in STREETS}
        for hand in self.hands:
            for play in hand.plays:
                leak = leaks[hand.position or "", play.street]
                leak.decisions += 1
                leak.judged += play.verdict is not None
                leak.mistakes += play.verdict == "mistake"
                leak.loss_bb += float((play.loss or ZERO) / hand.big_blind)
        return sorted((one for one in leaks.values() if one.decisions), key=lambda it: -it.loss_bb)

    def to_dict(self) -> dict[str, Any]:
        return {"hands": [hand.to_dict() for hand in self.hands], **self._overview()}

    def _overview(self) -> dict[str, Any]:
        return {
            "skipped": [skipped.to_dict() for skipped in self.skipped],
            "duplicates": self.duplicates,
            "totals": [total.to_dict() for total in self.totals()],
            "prize_totals": [total.to_dict() for total in self.prize_totals()],
            "leaks": [leak.to_dict() for leak in self.leaks()],
            "ranges": self.ranges,
            "starts": self.starts,
            "filters": self.filters,
            "filtered_out": self.filtered_out,
            "undated": self.undated,
            "left_out": self.left_out,
            "warnings": self.warnings,
            "caveat": CAVEAT,
            "tournaments": [tournament.to_dict() for tournament in self.tournaments],
            "tournaments_filtered_out": self.tournaments_filtered_out,
        }

    def _filtering(self) -> str:
        """A sentence on what the filters leave out, or nothing if there is no filter."""
        if not self.filters:
            return ""
        undated = f", {self.undated:,} of them for having no time" * bool(self.undated)
        lost = f"{plural(self.filtered_out, 'hand')}{undated}"
        if self.tournaments_filtered_out:
            lost += ", and " if undated else " and "
            lost += plural(self.tournaments_filtered_out, "tournament")
        return f"Filtered ({', '.join(self.filters)}), which leaves out {lost}."

    def _prize_gaps(self) -> list[str]:
        """Sentences on the hero's tournament hands that are not priced in prizes, or not wholly."""
        own = [hand for hand in self.hands if hand.tournament and hand.hero]
        reasons = Counter(hand.prize_note for hand in own if hand.prize_note)
        knockouts = any(hand._knockout and hand.prize_money for hand in own)
        return [
            f"{plural(count, 'tournament hand')} stay{'s' * (count == 1)} in big blinds: {reason}."
            for reason, count in reasons.most_common()
        ] + ["Figures in prizes leave out bounties."] * knockouts

    def _skips(self) -> str:
        sentences = []
        if self.left_out:
            unsure = ", which may or may not fit the filter" * bool(self.filters)
            sentences.append(
                f"The totals leave out {plural(self.left_out, 'skipped hand')} of yours{unsure}. "
                "Skips are not random, so the true result may be far from them."
            )
        if files := len({one.file for one in self.skipped if one.id is None}):
            sentences.append(f"{plural(files, 'file')} could not be read in full.")
        return " ".join(sentences)


def _total(unit: str, hands: list[ReviewedHand]) -> Total:
    net = sum(hand.hero_net / hand.big_blind for hand in hands)
    adjusted = sum(hand.hero_adjusted_net / hand.big_blind for hand in hands)
    return Total(
        unit,
        len(hands),
        sum(hand.hero_all_in for hand in hands),
        sum((hand.hero_net for hand in hands), ZERO),
        sum((hand.hero_adjusted_net for hand in hands), ZERO),
        float(100 * net / len(hands)),
        float(100 * adjusted / len(hands)),
        float(net - adjusted),
    )
