"""How users' files turn into text."""

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_CODE_PAGES = ["cp1250", "cp1251", "cp1252"]
_ENCODINGS = [*_UNICODE, *_CODE_PAGES]


def detect_encoding(data: bytes) -> str | None:
    """None if the bytes are not text."""
    import chardet

    return chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data))["encoding"]


def legacy_notice(data: bytes, encoding: str) -> str | None:
    """What to say of a file whose code page had to be guessed."""
    if encoding.lower().startswith("utf") or data.isascii():
        return None
    return f"read in the legacy code page {encoding}: if letters look wrong, save it as UTF-8"


def garbled(signs: str) -> dict[str, str]:
    """Each sign, by how it looks once a damaged byte has made UTF-8 pass for a code page."""
    return {sign.encode().decode(page): sign for sign in signs for page in _CODE_PAGES}
