"""From a click on the grid to the new figure, timed in the page: `python -m benchmarks.click`.

The exit status is 1 for a figure that is not the library's, or a 95th percentile over the target.
"""

import random
import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

import equity
from benchmarks.races import FLOP, A, B
from benchmarks.tables import print_table
from equity.bench.machine import machine
from equity.bench.timing import readable
from equity.ranges.combos import GRID
from tests.web import Server
from tests.web.pages import Site

CELLS = 100  # each is clicked twice, which puts the range back
PAUSE_MS = 200  # between clicks, as from a quick hand
TARGET = 0.1  # seconds

# The clock starts when the browser gets the press, and stops when the figures are current again.
_STOPWATCH = """() => {
    const shares = document.getElementById("shares");
    let pressed, stop;
    addEventListener("pointerdown", ({ timeStamp }) => {
        pressed = timeStamp;
        window.lap = new Promise((resolve) => (stop = resolve));
    }, true);
    new MutationObserver(() => shares.ariaBusy === "false" && stop(performance.now() - pressed))
        .observe(shares, { childList: true });
}"""


def measure(page: Page, server: str) -> list[float]:
    site, chance, times = Site(page, server), random.Random(1), []
    site.open(A, B, board=FLOP)
    site.settle()
    page.evaluate(_STOPWATCH)
    for name in chance.sample([name for row in GRID for name in row], CELLS):
        place = site.centre(chance.randrange(2), name)
        for changed in True, False:
            page.wait_for_timeout(PAUSE_MS)
            page.mouse.click(*place)
            times.append(page.evaluate("lap") / 1000)
            players = [site.field(f"players.{seat}").input_value() for seat in range(2)]
            if changed == all(map(_same, players, (A, B))):
                raise SystemExit(f"a click on {name} left the wrong ranges: {players}")
            expected = [f"{one.equity:.2%}" for one in equity.calculate(players, FLOP).players]
            if site.equities() != expected:
                raise SystemExit(f"the page's figures for {players} are not {expected}")
    return times


def _same(one: str, other: str) -> bool:
    return equity.Range.parse(one) == equity.Range.parse(other)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        times = measure(page, server.when_ready().address)
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print_table(
        ["From a click to the figure", "Clicks", "Median", "95th percentile", "Target"],
        [[f"A, B on {FLOP}", str(len(times)), *map(readable, (median, slow, TARGET))]],
    )
    print(f"{machine()}, Chromium {browser.version}")
    if slow > TARGET:
        raise SystemExit("too slow")


if __name__ == "__main__":
    main()
