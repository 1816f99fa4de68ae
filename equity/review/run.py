"""A whole review: files to hands, each settled and analysed, or skipped with its reason."""

import os
from collections.abc import Callable, Iterable, Mapping

from msgspec.structs import replace

from equity.engine import all_cores
from equity.errors import InputError, quote
from equity.histories.files import find_files, unpacked_size
from equity.histories.heroes import Heroes
from equity.judging.your_range import RangeTexts, YourRange
from equity.reads.starts import Starts
from equity.review.processes import hired
from equity.review.result import Review
from equity.review.settling import Intake
from equity.review.tournaments.luck import with_luck
from equity.review.tournaments.prize_money import find_prizes
from equity.review.verdicts import judge_hands
from equity.text.numbers import whole
from equity.text.output import StrPath
from equity.tournament.field import Amounts, check_prizes

MAX_PROCESSES = 64
_USUAL_MOST = 8  # any more would only wait for the first, which reads the files
_BYTES_EACH = 3_000_000  # a helper takes as long to start as these take to review
_FILES_SHARE = 0.5  # of the time


def review_hands(
    paths: StrPath | Iterable[StrPath],
    *,
    hero: str | Iterable[str] | None = None,
    range: RangeTexts | None = None,
    starts: Mapping[str, str] | None = None,
    prizes: Amounts | None = None,
    processes: int | None = None,
    progress: Callable[[float], object] | None = None,
) -> Review:
    """Review the hand histories and tournament summaries in these files, folders and zip archives.

    `hero` is the player to follow, or that player's names on several sites. Where none of them is
    seated, the file says, unless its hero has sat with one of them. `range` is what each opponent
    is put on, beside the read: one text, or a text by game, with the key None for the flop games
    not named. In stud it is of the two hole cards, and its game must be named. `starts` gives
    Hold'em opponents, by name or position, a range for the read to start from. `prizes`, from
    first place down, serve the tournaments whose summaries do not give theirs.
    `processes` counts this one, and changes no result. `progress` is called with the fraction done.
    What cannot be read is listed in the result, and never raises.
    """
    if not isinstance(paths, str | os.PathLike | Iterable):
        raise InputError(f"paths must be files or folders, not {quote(paths)}")
    found = find_files([paths] if isinstance(paths, str | os.PathLike) else paths)
    heroes, starting = Heroes(hero), Starts(starts)
    paid = None if prizes is None else check_prizes(prizes)
    your_range, size = YourRange({} if range is None else range), unpacked_size(found)
    if processes is None:
        processes = min(all_cores(), _USUAL_MOST, 1 + size // _BYTES_EACH)

    def report(done: float) -> None:
        if progress:
            progress(min(done, 0.999))

    with hired(whole("processes", processes, 1, MAX_PROCESSES) - 1) as crew:
        while True:
            intake = Intake(heroes)
            intake.read(found, crew, lambda done: report(_FILES_SHARE * min(done / (size or 1), 1)))
            if not heroes.was_misled():
                break
            heroes = heroes.fresh()
        warnings = heroes.warnings(intake.copies.hands, intake.unread) + intake.warnings()
        settled = [replace(one, hand=heroes.own(one.hand)) for one in intake.settled]
        hands = [one.hand for one in settled]
        tournaments = intake.summaries.match(hands)
        at_stake, of_prizes = find_prizes(hands, tournaments, paid)
        left_out, skipped = heroes.left_out(hands, intake.unread), intake.skipped
        duplicates = intake.copies.duplicates
        del intake  # its index of copies is large
        reviewed, of_reads = judge_hands(
            settled,
            at_stake,
            starting,
            your_range,
            crew,
            lambda done: report(_FILES_SHARE + done * (1 - _FILES_SHARE)),
        )
    asked = [
        (one.game, play) for one in reviewed for play in one.plays if play.ranged or play.unranged
    ]
    warnings += your_range.warnings(asked) + of_prizes + of_reads
    if progress:
        progress(1.0)
    return Review(
        reviewed,
        skipped,
        duplicates,
        warnings,
        left_out,
        your_range.served(asked),
        starting.texts,
        tournaments=with_luck(tournaments, reviewed),
    )
