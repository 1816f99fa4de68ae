"""A text file, a block of whole lines at a time."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from equity.batch.reading.rows import BATCH_TEXT, MAX_ROW, SAVE_AS, too_long
from equity.errors import InputError, quote
from equity.text.encoding import detect_encoding, legacy_notice

LINE = re.compile(r"([^\r\n]*+)(?:\r\n?+|\n)")
_SAMPLE = 1 << 16

Opener: TypeAlias = Callable[..., Any]  # like `Path.open`, but it may unpack the file as it reads


class Text(NamedTuple):
    open: Opener
    encoding: str
    lines: int  # an estimate
    notes: list[str]

    def head(self) -> str:
        """The start of the text, which is enough to tell the format by."""
        with self.open("rt", encoding=self.encoding, errors="replace") as file:
            return str(file.read(_SAMPLE))

    def blocks(self) -> Iterator[str]:
        """The text in blocks, each of which ends with a line break."""
        try:
            with self.open("rt", encoding=self.encoding, newline="") as file:
                while block := file.read(BATCH_TEXT):
                    start = max(block.rfind("\n"), block.rfind("\r")) + 1
                    block += file.readline(MAX_ROW + 2)
                    if len(line := block[start:].rstrip("\r\n")) > MAX_ROW:
                        raise too_long(line)
                    yield block if block.endswith(("\r", "\n")) else block + "\n"
        except UnicodeDecodeError as fault:
            near = fault.object[max(fault.start - 30, 0) : fault.end + 10]
            raise InputError(
                f"the file is {self.encoding} text in part, but not at "
                f"{quote(near.decode(self.encoding, 'replace'))}: save all of it as UTF-8"
            ) from None


def open_text(opener: Opener) -> Text:
    with opener("rb") as file:  # to its end, so a damaged archive is refused before any work
        blocks = iter(partial(file.read, BATCH_TEXT), b"")
        lines = sum(block.count(b"\n") or block.count(b"\r") for block in blocks)
    encoding = detect_encoding(sample := _sample(opener))
    if not encoding:
        raise InputError(f"the file is not text, or has control characters: {SAVE_AS}")
    notice = legacy_notice(sample, encoding)
    return Text(opener, encoding, lines, [f"The input was {notice}."] if notice else [])


def _sample(opener: Opener) -> bytes:
    """The first stretch of lines that is not ASCII, since only that tells encodings apart."""
    with opener("rb") as file:
        first: bytes = file.read(_SAMPLE)
        if b"\0" in first:  # UTF-16 or binary, where a byte is not a line break
            return first
        file.seek(0)
        while (stretch := file.read(_SAMPLE)) and stretch.isascii():
            pass
        stretch += file.read(_SAMPLE)
    if not stretch:
        return first
    lines = [line for line in stretch.splitlines(keepends=True) if not line.isascii()]
    return b"".join(lines[:-1] if len(lines) > 1 and len(stretch) == 2 * _SAMPLE else lines)
