"""How users' files turn into text."""

import chardet

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251"]


def detect_encoding(data: bytes) -> str | None:
    """None if the bytes are not text."""
    guesses = chardet.detect_all(
        data, ignore_threshold=True, include_encodings=_ENCODINGS, max_bytes=len(data)
    )
    # A lone `€` or `é` scores the same in both code pages, and is no sign of Cyrillic.
    best = max(guesses, key=lambda it: (it["confidence"], it["encoding"] != "Windows-1251"))
    return best["encoding"]


def legacy_notice(data: bytes, encoding: str) -> str | None:
    """What to say of a file whose code page had to be guessed."""
    if encoding.lower().startswith("utf") or data.isascii():
        return None
    return f"read in the legacy code page {encoding}: if letters look wrong, save it as UTF-8"
