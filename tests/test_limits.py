"""Past a limit of docs/reference/limits.md the refusal comes, under caps on memory and time.

These are the limits that no other test passes. Run as a module, this prints each refusal.
"""

import json
import subprocess
import sys
import tempfile
import zipfile
from functools import partial
from pathlib import Path
from unittest.mock import patch

import pytest

import equity
from equity.batch.reading import workbook
from tests.histories import test_ipoker as ipoker
from tests.histories import test_pokernow as pokernow
from tests.histories import test_pokerstars as stars
from tests.histories.test_phh import phh
from tests.review.support import reason

resource = pytest.importorskip("resource")

MEMORY, SECONDS = 500_000_000, 60  # the bytes are beyond what the imports take


def parse(text, game):
    equity.Range.parse(text, game=game)


def archive(members, use):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "packed.zip")
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
            for name, megabytes in members:
                with packed.open(name, "w") as member:
                    member.writelines([b"x" * 10**6] * megabytes)
        return use(path)


def skip_reason(path):
    (skipped,) = equity.review_hands(path).skipped
    return skipped.reason


def check_workbook(part, megabytes):
    members = [(f"xl/{part}", megabytes), ("[Content_Types].xml", 0)]
    archive(members, lambda path: workbook._check(zipfile.ZipFile(path)))


@patch("equity.histories.files.MAX_MEMBERS", 1000)  # the real number takes long to pack
def crowded_archive():
    return archive([(str(n), 0) for n in range(1001)], skip_reason)


def crowded_pokerstars():
    seats = "".join(f"Seat {n}: x{n} ($9 in chips)\n" for n in range(4000))
    return reason(stars.STEAL.replace("Seat 1:", seats + "Seat 1:", 1))


def crowded_phh(seats=30_000):
    return reason(phh("; ".join(f"p{n} cc" for n in [*range(3, seats + 1), 1, 2]), [9] * seats))


CASES = {
    "20,000 patterns": lambda: parse("AAK," * 20_001, "omaha"),
    "2,000 patterns": lambda: parse("AAKK," * 2_001, "omaha5"),
    "cannot read '[A,A,": lambda: parse("[" + "A," * 150 + "K]", "omaha"),
    "threads must": lambda: equity.calculate(["AA", "KK"], threads=1025),
    "trials must": lambda: equity.calculate(["AA", "KK"], trials=10**12 + 1),
    "5,000 lines": lambda: reason(stars.STEAL + "chat\n" * 1_000_000),
    "seats, not 4003": crowded_pokerstars,
    "seats, not 30000": crowded_phh,
    "1,000 dots": lambda: reason(phh("p2 f", more="a." * 100_000 + "a = 1")),
    "cannot read the amount": lambda: reason(phh("p2 f").replace("100", "0x" + "f" * 3_000_000)),
    "64,000,000 characters": lambda: reason(phh("p2 f") + "\n" * 64_000_000),
    "1,000,000 characters": lambda: reason(ipoker.HAND.replace("</game>", " " * 10**6 + "</game>")),
    "(131072)": lambda: reason(pokernow.save(pokernow.rows("x" * 131_073))),
    "known format": partial(archive, [("one line.txt", 127)], skip_reason),
    "1,001 files": crowded_archive,
    "over 100 MB": partial(check_workbook, "sharedStrings.xml", 101),
    "over 20 MB": partial(check_workbook, "styles.xml", 21),
}


@pytest.fixture(scope="module")
def refusals():
    command = [sys.executable, "-m", "tests.test_limits"]
    run = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


@pytest.mark.slow
@pytest.mark.parametrize("message", CASES)
def test_the_refusal_comes(refusals, message):
    assert message in refusals[message]


def refusal(case):
    try:
        return case()
    except equity.InputError as error:
        return str(error)


if __name__ == "__main__":
    for name in "calculate", "review_hands", "Range":
        getattr(equity, name)  # loads their libraries
    if (usage := Path("/proc/self/statm")).exists():  # only Linux heeds this cap
        most = int(usage.read_text().split()[0]) * resource.getpagesize() + MEMORY
        resource.setrlimit(resource.RLIMIT_AS, (most, most))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    print(json.dumps({message: refusal(case) for message, case in CASES.items()}))
