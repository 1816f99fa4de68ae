"""Saved ranges: one small JSON file each, in the user's data folder, and those built in."""

import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from equity.errors import InputError, quote
from equity.ranges.notation.braces import as_groups
from equity.ranges.notation.formulas import NAME
from equity.text.output import refusal, whole_file
from equity.text.paths import data_folder
from evaluator.games import GAMES

FORMAT = 1
MAX_NAME = 64
_MAX_BYTES = 13_000_000
BUILT_IN = Path(__file__).with_name("built_in.json")  # written by tools/reads.py


class SavedRange(NamedTuple):
    """Its text stands alone: it names no other saved range, and needs no board."""

    game: str
    text: str


@cache
def built_in() -> dict[str, SavedRange]:
    """The opening and calling ranges of the review's read. The user's own come before them."""
    texts = json.loads(BUILT_IN.read_bytes())
    return {name: SavedRange("holdem", text) for name, text in texts.items()}


def folder() -> Path:
    return Path(os.environ.get("EQUITY_RANGES") or data_folder() / "ranges")


def check_name(typed: object) -> str:
    """The name in lower case and without its `@`. Raises InputError if it cannot be one."""
    name = typed.removeprefix("@").lower() if isinstance(typed, str) else ""
    if len(name) > MAX_NAME or not re.fullmatch(NAME, name, re.ASCII):
        raise InputError(
            f"{quote(typed)} cannot name a range: use up to {MAX_NAME} letters, digits, dashes, "
            "underscores and dots, as in btn-open, but not a number alone",
            "name",
        )
    return name


def _file(name: str) -> Path:
    return folder() / f"@{check_name(name)}.json"  # the @ keeps clear of Windows' con and nul


def names() -> list[str]:
    found = (file.stem[1:] for file in folder().glob("@*.json"))
    return sorted(name for name in found if re.fullmatch(NAME, name, re.ASCII))


def load(name: str) -> SavedRange:
    file = _file(name)
    try:
        with file.open("rb") as stream:
            data = stream.read(_MAX_BYTES)
    except (FileNotFoundError, NotADirectoryError):
        return load_from({}, name.removeprefix("@"))
    except OSError as fault:
        raise InputError(f"cannot read {file}: {fault.strerror}") from None
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        stored = json.loads(data)
        game, text = stored["game"], stored["range"]
        if stored["format"] == FORMAT and game in GAMES and isinstance(text, str):
            # It is printed text, whose braces always group unless they are part of a pattern.
            return SavedRange(game, as_groups(text, GAMES[game]))
    raise InputError(f"the saved range {file} is damaged, or from a later release")


def store(name: str, hands: SavedRange) -> None:
    file = _file(name)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as fault:
        raise refusal(file, fault.strerror or str(fault)) from None
    with whole_file(file) as stream:
        json.dump({"format": FORMAT, "game": hands.game, "range": hands.text}, stream, indent=2)
        stream.write("\n")


def remove(name: str) -> None:
    try:
        _file(name).unlink()
    except FileNotFoundError:
        if check_name(name) in built_in():
            raise InputError(f"@{check_name(name)} is built in, and cannot be removed") from None
        raise _unknown(name) from None
    except OSError as fault:
        raise refusal(_file(name), fault.strerror or str(fault)) from None


def snapshot(wanted: set[str] | None = None) -> dict[str, SavedRange | str]:
    """The user's ranges, or those wanted, as they are now. A damaged one gives its refusal."""
    found: dict[str, SavedRange | str] = {}
    for name in names():
        if wanted is not None and name not in wanted:
            continue
        try:
            found[name] = load(name)
        except InputError as error:
            found[name] = str(error)
    return found


def load_from(ranges: Mapping[str, SavedRange | str], name: str) -> SavedRange:
    """`load`, from a snapshot."""
    if (found := ranges.get(name.lower(), built_in().get(name.lower()))) is None:
        raise _unknown(name)
    if isinstance(found, str):
        raise InputError(found)
    return found


def _unknown(name: str) -> InputError:
    typed = quote(f"@{name.removeprefix('@')}")
    return InputError(
        f"there is no saved range {typed}: `equity ranges` lists those that there are"
    )
