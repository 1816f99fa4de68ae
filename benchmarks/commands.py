"""Time and memory of whole commands, cold and warm."""

from itertools import groupby

from benchmarks.processes import scratch, time_python
from benchmarks.run import Run
from benchmarks.tables import Table, megabytes
from equity.bench.timing import readable

_COMMANDS = [
    "odds --pot 100 --call 50",
    "calc AhKh QsQd --board Kc7h2s",
    "calc AhKh 15% --board Kc7h2s",
    "calc 15% 30% 50% --method exact",
    "calc" + " TT+" * 10,
    "calc random random --board Kc7h2s4h3c --game omaha5-hilo",
    "calc" + " 10%" * 7 + " --board Kc7h2s9d3c --game omaha6",
    "solve 10% 15% --board Qs8d3c7h2d --pot 20 --stack 90",
    "compile",
]
_LONG = 15  # seconds of a first run, past which one warm run is enough


def _title(words: list[str]) -> str:
    runs = [(word, len(list(same))) for word, same in groupby(words)]
    return " ".join(
        f"{word}×{count}" if count > 2 else " ".join([word] * count) for word, count in runs
    )


def _row(run: Run, words: list[str]) -> list[str]:
    with scratch() as folder:
        cache = run.size({"NUMBA_CACHE_DIR": str(folder)}, {})
        cold, peak = time_python("-m", "equity", *words, **cache)
        turns = range(run.size(3 if cold < _LONG else 1, 1))
        warm, _ = min(time_python("-m", "equity", *words, **cache) for _ in turns)
    return [f"`{_title(words)}`", readable(cold), readable(warm), megabytes(peak)]


def table(run: Run) -> Table:
    rows = [_row(run, command.split()) for command in _COMMANDS if run.wants(command)]
    return Table(["`equity`", "First run", "Warm", "Peak"], rows)
