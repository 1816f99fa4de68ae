"""A review's hands as an Open Hand History file.

A review keeps too little of a hand to write it, so the files are read a second time.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from equity.histories.deal import held_cards
from equity.histories.files import MAX_FILE, find_files, sources
from equity.histories.ledger import Ledger, try_to_settle
from equity.histories.record import Record, UnreadableError
from equity.histories.sites import read_hands
from equity.histories.sites.ohh.writing import hand_text, has_own_name
from equity.review.reviewed import ReviewedHand
from equity.review.tournaments.record import Tournament
from equity.text.output import StrPath, check_writable, refusal, whole_file
from equity.text.paths import at_home


def check_export(path: StrPath, inputs: Iterable[StrPath]) -> None:
    """Raises InputError if the file cannot go there, or would replace one that is reviewed."""
    check_writable(at_home(path), _files(inputs))


def export(
    hands: list[ReviewedHand],
    inputs: Iterable[StrPath],
    path: StrPath,
    progress: Callable[[float], object] | None = None,
    tournaments: Iterable[Tournament] = (),
) -> list[str]:
    """Write the file whole, or raise InputError and leave it as it was. Returns warnings."""
    if not hands:
        raise refusal(path, "there are no hands to write")
    wanted = defaultdict(list)
    for kept in reversed(hands):
        wanted[kept.file, kept.id, kept.time or ""].append(kept)
    records = {(one.site, one.id): one for one in tournaments}
    unnamed: dict[tuple[str, int], int] = {}  # numbers for the tournaments that have no id
    files, written, size = _files(inputs), 0, 0
    with whole_file(at_home(path)) as stream:
        for name, hand, ledger in _settled(files):
            alike = wanted.get((name, hand.id, hand.time), [])
            at = next(
                (at for at in reversed(range(len(alike))) if alike[at].net == ledger.net), None
            )
            if at is None:
                continue
            kept = alike.pop(at)
            hand.hero = kept.hero
            hand.cards = {name: held_cards(held) for name, held in kept.cards.items()}
            if hand.tournament and not hand.tournament_id:
                hand.source = unnamed.setdefault((name, hand.source), len(unnamed))
            tournament = records.get((hand.site, hand.tournament_id or ""))
            size += stream.write(hand_text(hand, ledger, tournament) + "\n\n")
            written += 1
            if progress and not written % 100:
                progress(written / len(hands))
        if written < len(hands):
            raise refusal(path, "the files under review changed while they were read")
    return _warnings(hands, size)


def _files(inputs: Iterable[StrPath]) -> list[Path]:
    return [file for file in find_files(inputs) if isinstance(file, Path)]


def _settled(files: list[Path]) -> Iterator[tuple[str, Record, Ledger]]:
    """Each sound hand of the files. The others are passed over, as the review has listed them."""
    for file in files:
        with suppress(UnreadableError), sources(file) as members:
            for source in members:
                with suppress(UnreadableError), source.text() as (text, _):
                    for hand in read_hands(text):
                        if isinstance(hand, Record) and (ledger := try_to_settle(hand)):
                            yield source.name, hand, ledger


def _warnings(hands: list[ReviewedHand], size: int) -> list[str]:
    unnamed = Counter(
        "two boards" if hand._double_board else hand.game
        for hand in hands
        if hand._double_board or not has_own_name(hand.game)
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
