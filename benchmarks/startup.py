"""Time and memory of whole commands, cold and warm: `python -m benchmarks.startup`. Unix only."""

import os
import shlex
import subprocess
import sys
import tempfile
from time import perf_counter

from benchmarks.tables import print_table
from equity.bench.machine import machine
from equity.bench.timing import readable

COMMANDS = [
    "odds --pot 100 --call 50",
    "calc AhKh QsQd --board Kc7h2s",
    "calc AhKh QsQd",
    "calc AhKh 15% --board Kc7h2s",
    "calc random random --board Kc7h2s",
    "calc 15% 30% --board Jh9h6s",
    "calc 15% 30% random --board Kc7h2s",
    "calc 15% 30% --dead 2c7hJs",
    "calc 15% 30% 50% --method exact",
    "calc QQ+,AKs 22+,A2s+,KQo random",
    "calc QQ+,AKs 22+,A2s+,KQo random --trials 1e8",
    "calc" + " TT+" * 10,
    "calc AsKsQdJd 2c7cJh9d --game omaha",
    "calc 15% 30% --board Kc7h2s9d3c --game omaha",
    "calc random random --board Kc7h2s4h3c --game omaha5-hilo",
    "calc AA 30% 30%" + " random" * 4 + " --game omaha6",
    "calc" + " 20%" * 6 + " --game omaha5",
    "calc" + " 10%" * 5 + " --game omaha6",
    "study" + " 20%" * 6 + " --board Kc7h2s --game omaha5",
    "solve 10% 15% --board Qs8d3c7h2d --pot 20 --stack 90",
    "compile",
]


def measure(arguments: list[str], cache: str) -> tuple[float, float]:
    """The seconds and peak megabytes of one run of Python."""
    start = perf_counter()
    with subprocess.Popen(
        [sys.executable, *arguments],
        env=os.environ | {"NUMBA_CACHE_DIR": cache},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{shlex.join(arguments)} failed")
    return perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> None:
    rows = []
    for command in COMMANDS:
        with tempfile.TemporaryDirectory() as cache:
            arguments = ["-m", "equity", *shlex.split(command)]
            cold, peak = measure(arguments, cache)
            runs = [
                (measure(arguments, cache)[0], measure(["-c", "import numba"], cache)[0])
                for _ in range(3)
            ]
        warm, numba = map(min, zip(*runs, strict=True))
        times = readable(cold), readable(warm), f"{warm / numba:.1f}x"
        rows.append([command, *times, f"{peak:.0f} MB"])
    print_table(["equity ...", "First run", "Warm", "To `import numba`", "Peak"], rows)
    print(machine())


if __name__ == "__main__":
    main()
