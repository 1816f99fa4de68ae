"""What the database's tests share."""

import re

from tests.support import ROOT

NIGHT, SIT_AND_GO = ROOT / "examples/night.txt", ROOT / "examples/sit-and-go.txt"
HANDS = re.split("(?m)^(?=PokerStars )", NIGHT.read_text())[1:]


def rows(db, query, *parameters):
    return [tuple(row.values()) for row in db.sql(query, parameters or None).to_pylist()]


def assert_same_review(stored, direct):
    """But for what only the reading of files can tell."""
    stored, direct = stored.to_dict(), direct.to_dict()
    for found in stored, direct:
        found["skipped"] = sorted(map(str, found["skipped"]))
        found["warnings"] = [one for one in found["warnings"] if "legacy code page" not in one]
        del found["duplicates"]
    assert stored == direct
