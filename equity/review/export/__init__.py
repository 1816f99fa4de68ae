"""A review's hands as an Open Hand History file."""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from equity.histories.files import MAX_FILE, files_at
from equity.histories.hand import Hand
from equity.review.export.ohh import hand_text, has_own_name
from equity.review.result import Review
from equity.review.tournaments.record import Tournament
from equity.text.output import StrPath, check_writable, refusal, whole_file
from equity.text.paths import at_home


def check_export(path: StrPath, inputs: Iterable[StrPath]) -> None:
    """Raises InputError if the file cannot go there, or would replace one that is reviewed."""
    files = (file for pattern in inputs for file in files_at(pattern))
    check_writable(at_home(path), [file for file in files if isinstance(file, Path)])


def export(
    review: Review, path: StrPath, progress: Callable[[float], object] | None = None
) -> list[str]:
    hands = (hand.settled for hand in review.hands)
    return write_ohh(hands, len(review.hands), review.tournaments, path, progress)


def write_ohh(
    hands: Iterable[Hand],
    count: int,
    tournaments: Iterable[Tournament],
    path: StrPath,
    progress: Callable[[float], object] | None,
) -> list[str]:
    """Write the file whole, or raise InputError and leave it as it was. Returns warnings."""
    if not count:
        raise refusal(path, "there are no hands to write")
    records, size = {(one.site, one.id): one for one in tournaments}, 0
    games = Counter[str]()  # those that the standard has no name for
    unnamed: dict[tuple[str, int], int] = {}  # numbers for the tournaments that have no id
    with whole_file(at_home(path)) as stream:
        for number, hand in enumerate(hands):
            table, source = hand.table, hand.table.source
            if table.tournament and not table.tournament_id:
                source = unnamed.setdefault((hand.file, source), len(unnamed))
            tournament = records.get((table.site, table.tournament_id or ""))
            size += stream.write(hand_text(hand, tournament, source) + "\n\n")
            if hand.deal.double_board or not has_own_name(hand.deal.game):
                games["two boards" if hand.deal.double_board else hand.deal.game] += 1
            if progress and not number % 100:
                progress(number / count)
    return _warnings(games, size)


def _warnings(games: Counter[str], size: int) -> list[str]:
    warnings = [
        f"Open Hand History has no name for {game}, so other programs may misread "
        f"{count:,} of the hands"
        for game, count in games.items()
    ]
    if size > MAX_FILE:
        warnings.append(
            f"the file is too large for a review to read back, at over {MAX_FILE:,} bytes: "
            "write it in parts, each of fewer days"
        )
    return warnings
