"""What the terminal and the report both say of a review's leaks and gaps."""

from collections import Counter

from equity.judging.case import blinds_text
from equity.review.leaks.ranking import Leak
from equity.review.result import Review
from equity.review.tournaments.gaps import Gap, advice
from equity.text.wording import listed, payout_text, plural


def filtering(review: Review) -> str:
    """A sentence on what the filters leave out, or nothing if there is no filter."""
    if not review.filters:
        return ""
    undated = f", {review.undated:,} of them for having no time" * bool(review.undated)
    lost = f"{plural(review.filtered_out, 'hand')}{undated}"
    if review.tournaments_filtered_out:
        lost += ", and " if undated else " and "
        lost += plural(review.tournaments_filtered_out, "tournament")
    return f"Filtered ({', '.join(review.filters)}), which leaves out {lost}."


def coverage(review: Review) -> str:
    """A sentence on how many plays were judged, and how many of them are mistakes."""
    counts = Counter(play.verdict for _, play in review.holdem_plays())
    if not (judged := counts.total() - counts[None]):
        return "No mistakes can be named: no Hold'em play here could be judged."
    found = plural(counts["mistake"], "mistake") if counts["mistake"] else "No mistakes"
    return f"{found} in {plural(counts.total(), 'play')}, of which {judged:,} could be judged."


def evidence(leak: Leak) -> str:
    """How often a leak happened, what it cost where that is known, and what it really won."""
    text = f"{plural(leak.mistakes, 'time')} in {plural(leak.decisions, 'chance')}"
    if leak.priced:
        part = f" in the {leak.priced:,} with a known loss" * (leak.priced < leak.mistakes)
        text += f", which gave up {blinds_text(leak.loss_bb)}{part}"
    if leak.result_bb is None:
        return f"{text}."
    return f"{text}. Your real result was {result(leak)} big blinds a hand."


def result(leak: Leak) -> str:
    return "-" if leak.result_bb is None else f"{leak.result_bb:+z.1f} ± {leak.result_error_bb:.1f}"


def prize_gaps(review: Review) -> list[str]:
    """Sentences on the hero's tournament hands that are not priced in prizes, or not wholly."""
    own = [hand for hand in review.hands if hand.tournament and hand.hero]
    records = {(one.site, one.id): one for one in review.tournaments}
    gaps = [
        Gap(hand.prize_note, hand.room, records.get((hand.site, hand.tournament_id)))
        for hand in own
        if hand.prize_note
    ]
    sentences = [
        f"{plural(count, 'tournament hand')} stay{'s' * (count == 1)} in big blinds: {note}."
        for note, count in Counter(gap.note for gap in gaps).most_common()
    ]
    sentences += advice(gaps, review.tournaments)
    if kinds := [f"{payout_text(paid)} for {kind}" for kind, paid in review.payouts.items()]:
        sentences.append(f"These prizes are remembered: {listed(kinds, 5)}.")
    knockouts = any(hand.at_stake.knockout and hand.prize_money for hand in own)
    return sentences + ["Results in prizes leave out bounties."] * knockouts


def skips(review: Review) -> str:
    sentences = []
    if review.left_out:
        unsure = ", which may or may not fit the filter" * bool(review.filters)
        sentences.append(
            f"The totals leave out {plural(review.left_out, 'skipped hand')} of yours{unsure}. "
            "Skips are not random, so the true result may be far from them."
        )
    if files := len({one.file for one in review.skipped if one.id is None}):
        sentences.append(f"{plural(files, 'file')} could not be read in full.")
    return " ".join(sentences)
