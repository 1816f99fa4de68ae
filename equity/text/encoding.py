"""How users' files turn into text."""

import re

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_CODE_PAGES = ["cp1250", "cp1251", "cp1252"]
_ENCODINGS = [*_UNICODE, *_CODE_PAGES]
_POUNDS = re.compile(rb"\xa3(?<![A-Za-z\x80-\xff]\xa3)[0-9]")  # as in £5, but not in PAWEŁ5


def detect_encoding(data: bytes) -> str | None:
    """None if the bytes are not text."""
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data))["encoding"]
    # The byte of £ is a letter in these two, and chardet goes by letters.
    is_doubtful = found in ("Windows-1250", "Windows-1251")
    if is_doubtful and 2 * len(_POUNDS.findall(data)) > data.count(b"\xa3"):
        return "Windows-1252"
    return found


def legacy_notice(data: bytes, encoding: str) -> str | None:
    """What to say of a file whose code page had to be guessed."""
    if encoding.lower().startswith("utf") or data.isascii():
        return None
    return f"read in the legacy code page {encoding}: if letters look wrong, save it as UTF-8"


def garbled(signs: str) -> dict[str, str]:
    """Each sign, by how it looks once a damaged byte has made UTF-8 pass for a code page."""
    return {sign.encode().decode(page): sign for sign in signs for page in _CODE_PAGES}
