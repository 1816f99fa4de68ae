"""From a click on the grid to the new figure, timed in the page."""

import random
import statistics

from playwright.sync_api import Page, sync_playwright

import equity
from benchmarks.processes import scratch
from benchmarks.run import Run
from benchmarks.spots import FLOP, A, B
from benchmarks.tables import Table, with_target
from equity.bench.timing import readable
from equity.ranges.combos import GRID
from tests.web import Server
from tests.web.browser import launch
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


def measure(page: Page, server: str, cells: int) -> list[float]:
    site, chance, times = Site(page, server), random.Random(1), []
    site.open(A, B, board=FLOP)
    site.settle()
    page.evaluate(_STOPWATCH)
    for name in chance.sample([name for row in GRID for name in row], cells):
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


def table(run: Run) -> Table:
    with scratch() as folder, Server(folder) as server, sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": 1280, "height": 900})
        times = measure(page, server.when_ready().address, run.size(CELLS, 5))
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    cells = readable(median), with_target(readable(slow), readable(TARGET), slow <= TARGET)
    return Table(["Clicks", "Median", "95th percentile"], [[str(len(times)), *cells]])
