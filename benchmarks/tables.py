"""A table of figures, and its place between two markers in a page of the manual."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from equity.text.output import whole_file

_MARKED = re.compile(
    r"^<!-- table:(?P<name>\S+) -->\n(?P<body>(?:(?!<!--).*\n)*)<!-- /table -->$", re.MULTILINE
)


class Table(NamedTuple):
    titles: Sequence[str]
    rows: Sequence[Sequence[str]]
    cpu: str = ""  # its caption

    def markdown(self) -> str:
        for row in self.rows:
            if len(row) != len(self.titles) or re.search(r"[|\n]", "".join(row)):
                raise ValueError(f"{row} does not fit under {self.titles}")
        head, *rows = (f"| {' | '.join(row)} |\n" for row in (self.titles, *self.rows))
        rule = f"|---|{'--:|' * (len(self.titles) - 1)}\n"
        return "".join([head, rule, *rows]) + f"\n*{self.cpu}*\n" * bool(self.cpu)

    def cell(self, row: str, column: str) -> str:
        return {own[0]: own for own in self.rows}[row][self.titles.index(column)]


def marked(page: Path) -> list[str]:
    """The names of the page's tables."""
    return [found["name"] for found in _MARKED.finditer(page.read_text("utf-8"))]


def _place(page: Path, name: str) -> re.Match[str]:
    places = [found for found in _MARKED.finditer(page.read_text("utf-8")) if found["name"] == name]
    if len(places) != 1:
        raise LookupError(f"{page} needs one <!-- table:{name} -->, with <!-- /table --> after it")
    return places[0]


def read(page: Path, name: str) -> Table:
    lines = _place(page, name)["body"].splitlines()
    titles, _, *rows = (
        [cell.strip() for cell in line.split("|")[1:-1]] for line in lines if line.startswith("|")
    )
    return Table(titles, rows, lines[-1].strip("*"))


def write(page: Path, name: str, table: Table) -> None:
    place = _place(page, name)
    start, end = place.span("body")
    with whole_file(page) as file:
        file.write(place.string[:start] + table.markdown() + place.string[end:])


def this_cpu() -> str:
    """A virtual machine's brand may not tell its generation, so LLVM's name for it is added."""
    from cpuinfo import get_cpu_info
    from llvmlite.binding import get_host_cpu_name

    brand = get_cpu_info().get("brand_raw", "Unknown CPU")
    generation = get_host_cpu_name().replace("znver", "Zen ")
    return f"{brand} ({generation}), {'with' if has_avx512() else 'without'} AVX-512"


def has_avx512() -> bool:
    """Whether the kernels are compiled for it."""
    from evaluator.compiler.lanes import WIDTH

    return WIDTH == 32


def with_target(figure: str, target: str, is_met: bool) -> str:
    return f"{figure} ({'meets' if is_met else '**misses**'} {target})"


def ratio(value: float, least: float | None = None, most: float | None = None) -> str:
    """A multiple, with its target if it has one."""
    text = f"{value:,.{0 if value >= 20 else 1 if value >= 2 else 2}f}x"
    if least:
        return with_target(text, f"{least:,}x", value >= least)
    return with_target(text, f"{most:,}x", value <= most) if most else text


def megabytes(size: float) -> str:
    return f"{size:z,.0f} MB"
