"""A range from a file. Only the command line reads one: the library and the server never do."""

import os
import re

from equity.cli.terminal import note
from equity.errors import InputError, quote
from equity.text.paths import at_home, one_file

MAX_BYTES = 25_000_000

_OPERATOR = re.compile(r"\s(?:then\s|[|&!])", re.IGNORECASE)
_SUFFIX = re.compile(r"\.(txt|rng|range|csv|ini)\Z", re.IGNORECASE)
_PATH_LIKE = re.compile(r"[/\\]|\.[a-z]", re.IGNORECASE)


def range_text(argument: str) -> str:
    """The argument itself or, if it names a file, that file's range. A formula may go on."""
    cuts = [len(argument), *(found.start() for found in _OPERATOR.finditer(argument, 0, 4096))]
    for cut in cuts:
        name, rest = argument[:cut], argument[cut:]
        if (text := file_text(name)) is None:
            continue
        if has_many_ranges(text):
            raise InputError(
                f"{quote(name, 300)} is Equilab's file of many ranges: "
                "save them with `equity ranges save FILE`, and use one by its name"
            )
        # Without the comma, the braces around a lone Omaha pattern would mean no pair.
        return f"{{{text}\n,}}{rest}" if rest else text
    return argument


def file_text(name: str) -> str | None:
    """None unless it names a file, by a folder or a suffix: a file called `AA` changes nothing."""
    if name.startswith("@") or len(name) > 4096 or not _PATH_LIKE.search(name):
        return None
    return _read(name) if _SUFFIX.search(name) or os.path.lexists(at_home(name)) else None


def has_many_ranges(text: str) -> bool:
    from equity.ranges.notation import equilab

    return equilab.recognises(text)


def _read(name: str) -> str:
    from equity.text.encoding import detect_encoding, legacy_notice

    shown = quote(name, 300)
    try:
        with open(one_file(name), "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as fault:
        raise InputError(f"cannot read the range file {shown}: {fault.strerror}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"the range file {shown} is over {MAX_BYTES // 10**6} MB, the limit")
    if not data.strip():
        raise InputError(f"the range file {shown} is empty")
    if not (encoding := detect_encoding(data)):
        raise InputError(f"the range file {shown} is not text")
    if notice := legacy_notice(data, encoding):
        note(f"{shown} was {notice}.")
    return data.decode(encoding, "replace")
