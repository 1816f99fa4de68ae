"""Where a report may go, and putting it there."""

import os
from collections.abc import Iterable

from equity.histories.files import find_files
from equity.review.report.page import SIGNATURE, render_report
from equity.review.result import Review
from equity.text.output import StrPath, check_writable, is_among, refusal, whole_file
from equity.text.paths import at_home, matches


def check_destination(path: StrPath, inputs: Iterable[StrPath]) -> None:
    """Raises InputError if a report cannot go there, or would replace a hand history."""
    path, inputs = at_home(path), [one for pattern in inputs for one in matches(pattern)]
    check_writable(path, inputs)
    if any(map(os.path.isdir, inputs)) and os.path.exists(path) and not _is_report(path):
        files = (file for file in find_files(inputs) if isinstance(file, os.PathLike))
        if is_among(path, files):
            raise refusal(path, "it is in a folder under review, and is not an earlier report")


def write_report(review: Review, path: StrPath) -> None:
    """Write the report whole, or raise InputError and leave the file as it was."""
    with whole_file(at_home(path)) as stream:
        stream.writelines(render_report(review))


def _is_report(path: StrPath) -> bool:
    try:
        with open(path, "rb") as stream:
            return SIGNATURE.encode() in stream.read(200)
    except OSError:
        return False
