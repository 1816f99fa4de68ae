"""How users' files turn into text."""

import chardet


def detect_encoding(data: bytes) -> str | None:
    """None if the bytes are not text."""
    encodings = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
    return chardet.detect(data, include_encodings=encodings, max_bytes=len(data))["encoding"]
