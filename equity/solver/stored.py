"""A solution's file, as docs/reference/solver.md describes it.

It owes nothing to the kernels' layout.
"""

import os
import zipfile
import zlib
from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta, Struct

from equity.errors import InputError, quote
from equity.ranges import Range
from equity.solver.runouts import SUIT_ORDERS, Runouts, renamings
from equity.solver.setup import read_setup
from equity.solver.strategies import Strategies, check_memory
from equity.solver.tree import PLAYERS, Tree
from equity.text.output import StrPath, whole_bytes
from equity.text.paths import at_home
from evaluator.cards import format_cards

FORMAT = 1
MAX_INDEX_BYTES = 50_000_000

_INDEX = "solution.json"
_DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError


class Summary(Struct, frozen=True):
    bets: str
    raises: str
    is_tidied: bool
    locks: int
    ev: tuple[float, float]
    exploitability: float
    iterations: int
    warnings: tuple[str, ...]


class _Version(Struct):
    format: int


class _Index(_Version):
    game: str
    board: str
    ranges: tuple[dict[str, float], dict[str, float]]
    pot: float
    stack: float
    rake: float
    rake_cap: float | None
    tree: list[list[Annotated[float, Meta(gt=0)]]]
    alike: list[str]
    summary: Summary


def _members(strategies: Strategies) -> Iterator[tuple[str, Any, Any]]:
    """For each board and player: the member's name, the rows, and each combo's place in them."""
    for number, dealt in enumerate(strategies.runouts.dealt):
        board = format_cards([*strategies.setup.board, *dealt])
        for player, name in enumerate(PLAYERS):
            order = strategies.combos(number, player).argsort()
            yield f"{board}.{name}", strategies.rows(number, player), order


def write(path: StrPath, strategies: Strategies, summary: Summary) -> None:
    setup = strategies.setup
    oop, ip = (setup.range(weights).combos() for weights in setup.weights)
    money = setup.pot, setup.stack, setup.rake, setup.rake_cap
    index = _Index(
        FORMAT,
        setup.game.name,
        format_cards(setup.board),
        (oop, ip),
        *money,
        [decision.sizes for decision in strategies.tree.root.below()],
        [SUIT_ORDERS[at] for at in strategies.runouts.alike],
        summary,
    )
    with (
        whole_bytes(_checked(path)) as stream,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file,
    ):
        file.writestr(_INDEX, msgspec.json.encode(index))
        for name, rows, order in _members(strategies):
            file.writestr(name, rows[:, order].astype("<f4").tobytes())


def read(path: StrPath) -> tuple[Strategies, Summary]:
    shown = quote(os.fspath(path := _checked(path)), 300)
    try:
        with zipfile.ZipFile(path) as file:
            text = _member(file, _INDEX, MAX_INDEX_BYTES)
            if (version := msgspec.json.decode(text, type=_Version).format) > FORMAT:
                raise InputError(
                    f"it is of format {version}, and this release reads {FORMAT}: upgrade"
                )
            index = msgspec.json.decode(text, type=_Index)
            strategies = _blank(index)
            for name, rows, order in _members(strategies):
                found = np.frombuffer(_member(file, name, 4 * rows.size), "<f4")
                if not ((found >= 0) & (found < 1.01)).all():
                    raise ValueError
                rows[:, order] = found.reshape(len(rows), len(order))
            return strategies, index.summary
    except OSError as fault:
        reason = fault.strerror or str(fault)
    except InputError as fault:
        reason = str(fault)
    except (*_DAMAGE, msgspec.DecodeError):
        reason = "it is damaged, or is not a solution saved by this program"
    raise InputError(f"cannot open {shown}: {reason}")


def _checked(path: object) -> StrPath:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"path must be the name of a file, not {quote(path)}", "path")
    return at_home(path)


def _member(file: zipfile.ZipFile, name: str, most: int) -> bytes:
    if file.getinfo(name).file_size > most:
        raise ValueError
    with file.open(name) as member:
        return member.read(most + 1)


def _blank(index: _Index) -> Strategies:
    oop, ip = (Range.from_weights(combos, game=index.game) for combos in index.ranges)
    money = index.pot, index.stack, index.rake, index.rake_cap
    setup, _ = read_setup(oop, ip, index.board, *money, index.game)
    sizes = iter(index.tree)
    tree = Tree(len(setup.board), setup.pot, setup.stack, lambda point: next(sizes, []))
    alike = sorted(set(map(SUIT_ORDERS.index, index.alike)))
    if tree.decisions != len(index.tree) or alike[:1] != [0] or set(alike) - set(renamings(setup)):
        raise ValueError
    runouts = Runouts(setup, alike)
    check_memory("it", runouts, tree)
    return Strategies(setup, tree, runouts)
