"""The README's few figures. They are read from the manual's tables, and not measured again."""

from benchmarks.catalog import SPEED
from benchmarks.run import Run
from benchmarks.tables import Table, read

_RATIO = "Ratio", "With AVX2"
_MEAN, _WORST = ("Mean", "Mean, AVX2"), ("Worst", "Worst, AVX2")
# Each headline and its peer, then the table, the row and the columns that hold its figures.
_HEADLINES = [
    ("Exact equity in 39 spots, geometric mean", "OMPEval", "grid", "Plain", _MEAN),
    ("The worst of those spots", "OMPEval", "grid", "Plain", _WORST),
    ("The worst, if the range's text is new", "OMPEval", "grid", "New text", _WORST),
    ("Sampling three ranges", "OMPEval", "holdem", "Sampling C, A, B", _RATIO),
    ("Sampling four ranges on a flop", "OMPEval", "holdem", "Sampling four, flop", _RATIO),
    ("Sampling stud and draw games", "poker-equity", "games", "Sampling the other games", _RATIO),
    ("Ranking an array of hands", "treys", "ranking", "An array", _RATIO),
    ("Ranking one hand from Python", "treys", "ranking", "Card numbers", _RATIO),
    ("Solving a turn of wide ranges", "postflop-solver", "solver", "Wide turn", ("Ratio",)),
    ("Solving the smallest river", "postflop-solver", "solver", "Narrow river", ("Ratio",)),
]


def table(run: Run) -> Table:
    page, rows = run.manual / SPEED, []
    cpu = read(page, "grid").cpu
    for work, peer, name, row, columns in _HEADLINES:
        source = read(page, name)
        figures = [source.cell(row, column).partition(" ")[0] for column in columns]
        place = f", on {source.cpu}" * (source.cpu != cpu)
        rows.append([work + place, peer, *figures, ""][:4])
    return Table(["Work, on one core", "Against", "Our speed", "With AVX2"], rows, cpu)
