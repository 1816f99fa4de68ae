"""Cases with known answers, kept in a folder beside the checkout."""

import json
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"
ABSENT = pytest.mark.skip(reason="the ../shared folder of known answers is absent")


def cases(name):
    """The rows of a case file, as test parameters."""
    path = SHARED / "cases" / name
    if not path.exists():
        return [pytest.param(None, marks=ABSENT)]
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
