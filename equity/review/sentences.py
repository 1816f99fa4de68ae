"""What the terminal and the report both say of a review's gaps."""

from collections import Counter

from equity.review.result import Review
from equity.text.wording import plural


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


def prize_gaps(review: Review) -> list[str]:
    """Sentences on the hero's tournament hands that are not priced in prizes, or not wholly."""
    own = [hand for hand in review.hands if hand.tournament and hand.hero]
    reasons = Counter(hand.prize_note for hand in own if hand.prize_note)
    knockouts = any(hand.at_stake.knockout and hand.prize_money for hand in own)
    return [
        f"{plural(count, 'tournament hand')} stay{'s' * (count == 1)} in big blinds: {reason}."
        for reason, count in reasons.most_common()
    ] + ["Figures in prizes leave out bounties."] * knockouts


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
