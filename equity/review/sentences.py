"""What the terminal and the report both say of a review's leaks and gaps."""

from collections import Counter

from equity.histories.skips import could_matter, unread_files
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
    """How often a leak happened, what it cost where that is known, and how its hands ended."""
    text = f"{plural(leak.mistakes, 'time')} in {plural(leak.decisions, 'chance')}"
    if leak.priced:
        part = f" in the {leak.priced:,} with a known loss" * (leak.priced < leak.mistakes)
        text += f", which gave up {blinds_text(leak.loss_bb)}{part}"
    if leak.result_bb is None:
        return f"{text}."
    return f"{text}. Your all-in adjusted result was {result(leak)} big blinds a hand."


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
    """The alarm over the totals, or nothing if the skips could not matter to them."""
    sentences = []
    if _do_skips_matter(review):
        unsure = ", which may or may not fit the filter" * bool(review.filters)
        sentences.append(
            f"{_left_out(review)}{unsure}. "
            "Skips are not random, so the true result may be far from them."
        )
    if files := unread_files(review.skipped):
        sentences.append(f"{plural(len(files), 'file')} could not be read in full.")
    return " ".join(sentences)


def few_skips(review: Review) -> str:
    """What the list of skips says in place of the alarm."""
    is_few = review.left_out and not _do_skips_matter(review)
    return f"{_left_out(review)}, too few to matter beside luck." if is_few else ""


def _left_out(review: Review) -> str:
    return f"The totals leave out {plural(review.left_out, 'skipped hand')} of yours"


def _do_skips_matter(review: Review) -> bool:
    """A site's skips are weighed against its own hands too, since it may have its own total."""
    if not review.left_out:
        return False
    read = Counter(hand.site for hand in review.hands if hand.hero)
    return could_matter(review.left_out, read.total()) or any(
        could_matter(count, read[site]) for site, count in review.left_out_at.items() if site
    )
