"""A review's hands as an Open Hand History file."""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from equity.histories.files import MAX_FILE, find_files
from equity.review.export.ohh import hand_text, has_own_name
from equity.review.result import Review
from equity.review.reviewed import ReviewedHand
from equity.text.output import StrPath, check_writable, refusal, whole_file
from equity.text.paths import at_home


def check_export(path: StrPath, inputs: Iterable[StrPath]) -> None:
    """Raises InputError if the file cannot go there, or would replace one that is reviewed."""
    check_writable(at_home(path), [file for file in find_files(inputs) if isinstance(file, Path)])


def export(
    review: Review, path: StrPath, progress: Callable[[float], object] | None = None
) -> list[str]:
    """Write the file whole, or raise InputError and leave it as it was. Returns warnings."""
    if not review.hands:
        raise refusal(path, "there are no hands to write")
    records, size = {(one.site, one.id): one for one in review.tournaments}, 0
    unnamed: dict[tuple[str, int], int] = {}  # numbers for the tournaments that have no id
    with whole_file(at_home(path)) as stream:
        for number, hand in enumerate(review.hands):
            source = hand.settled.table.source
            if hand.tournament and not hand.tournament_id:
                source = unnamed.setdefault((hand.file, source), len(unnamed))
            tournament = records.get((hand.site, hand.tournament_id))
            size += stream.write(hand_text(hand.settled, tournament, source) + "\n\n")
            if progress and not number % 100:
                progress(number / len(review.hands))
    return _warnings(review.hands, size)


def _warnings(hands: list[ReviewedHand], size: int) -> list[str]:
    unnamed = Counter(
        "two boards" if hand.settled.deal.double_board else hand.game
        for hand in hands
        if hand.settled.deal.double_board or not has_own_name(hand.game)
    )
    warnings = [
        f"Open Hand History has no name for {game}, so other programs may misread "
        f"{count:,} of the hands"
        for game, count in unnamed.items()
    ]
    if size > MAX_FILE:
        warnings.append(
            f"the file is too large for a review to read back, at over {MAX_FILE:,} bytes: "
            "write it in parts, with --since and --until"
        )
    return warnings
