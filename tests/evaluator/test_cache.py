"""The compile cache, in fresh processes on a copy of the packages.

Most tests compile a one-line kernel, which is far quicker than any real one.
"""

import os
import shutil
import subprocess
import sys
import time

import pytest

from tests.support import ROOT, finish, run_python, start_python

pytestmark = pytest.mark.slow

FILES = {
    "evaluator/far.py": """
from evaluator.compiler.jit import inline

@inline
def far(number):
    return number + 100
""",
    "toy/__init__.py": "",
    "toy/below/__init__.py": "",
    "toy/below/constants.py": "ZERO = 0 + 1 - 1",
    "toy/below/deep.py": """
from evaluator.compiler.jit import inline
from . import (
    constants as figures,
)

ZERO = figures.ZERO

@inline
def deep(number):
    return number + 1000 + ZERO - 1000
""",
    "toy/near.py": """
from evaluator.compiler.jit import step
from toy.below.deep import deep

@step
def near(number):
    return deep(number) + 10
""",
    "toy/aside.py": "",
    "toy/entry.py": """
from evaluator.far import far
from evaluator.compiler.jit import kernel
from toy.near import near

@kernel
def toy(number):
    return far(near(number))
""",
    "toy/__main__.py": """
import sys
from ast import literal_eval

from equity.cli.terminal import announce_compiling
from toy import aside
from toy.entry import toy

with announce_compiling():
    print(*[toy(literal_eval(word)) for word in sys.argv[1:]])
""",
}


class Install:
    def __init__(self, folder):
        self.site, self.home = folder / "site", folder / "home"
        for package in "equity", "evaluator":
            ignore = shutil.ignore_patterns("__pycache__")
            shutil.copytree(ROOT / package, self.site / package, ignore=ignore)
        (self.site / "toy" / "below").mkdir(parents=True)
        for name, source in FILES.items():
            (self.site / name).write_text(source)
        self.env = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
        self.env |= {"HOME": str(self.home), "XDG_CACHE_HOME": str(self.home / "cache")}
        self.env["PYTHONDONTWRITEBYTECODE"] = "1"  # bytecode misses an edit within the second

    def start(self, *numbers):
        return start_python("-m", "toy", *numbers, cwd=self.site, env=self.env)

    def run(self, *numbers):
        """What the kernel gave, and whether it was compiled."""
        status, out, err = finish(self.start(*numbers))
        assert status == 0, err
        return out.strip(), "Compiling" in err

    def kept(self):
        return list(self.site.parent.rglob("*.bin"))


@pytest.fixture
def install(tmp_path):
    return Install(tmp_path)


def test_the_first_run_says_it_is_compiling_and_the_second_does_not(install):
    command = "-m", "equity", "calc", "AhKh", "QsQd", "--board", "Kc7h2s"
    status, out, err = run_python(*command, cwd=install.site, env=install.env)
    assert (status, err.count("Compiling")) == (0, 1)
    assert "92.02%" in out
    assert len(install.kept()) == 1  # only the kernel that it needs
    assert run_python(*command, cwd=install.site, env=install.env) == (0, out, "")


HOLDEM_FIRST_RUN = """
import equity, evaluator
from evaluator.scoring import omaha
from numba.core.dispatcher import Dispatcher

def compiled():
    own = [f for f in vars(omaha).values() if isinstance(f, Dispatcher)]
    return sum(bool(f.signatures) for f in own if f.__module__ == omaha.__name__)

evaluator.evaluate_many([range(5)])
equity.calculate(["AhKh", "QsQd"], "Kc7h2s")
equity.calculate(["AhKh", "random"], method="monte-carlo", trials=1)
print(compiled())
evaluator.evaluate_many([range(7)], game="omaha")
print(compiled())
"""


def test_a_first_run_of_holdem_compiles_no_omaha(install):
    status, out, err = run_python("-c", HOLDEM_FIRST_RUN, cwd=install.site, env=install.env)
    assert status == 0, err
    after_holdem, after_omaha = map(int, out.split())
    assert after_holdem == 0 < after_omaha


def test_an_edit_to_any_source_that_a_kernel_reaches_is_picked_up(install):
    assert install.run("1") == ("111", True)
    (install.site / "toy" / "aside.py").write_text("# No kernel imports this.")
    assert install.run("1") == ("111", False)
    edits = {
        "toy/near.py": "121",
        "evaluator/far.py": "221",
        "toy/below/deep.py": "1221",
        "toy/below/constants.py": "1222",
    }
    for name, expected in edits.items():
        (install.site / name).write_text(FILES[name].replace("+ 1", "+ 2"))
        assert install.run("1") == (expected, True)


def test_kernels_that_are_long_unused_are_pruned(install):
    install.run("1", "0.5")
    (install.kept()[0].parent / "stopped.tmp").touch()
    for file in install.kept()[0].parent.iterdir():
        os.utime(file, (time.time() - 31 * 86_400,) * 2)
    assert install.run("1", "1j") == ("111 (110+1j)", True)
    assert len(install.kept()) == 2
    assert not list(install.site.rglob("*.tmp"))
    assert install.run("1", "1j")[1] is False


def test_a_damaged_file_is_replaced(install):
    install.run("1")
    (file,) = install.kept()
    good = file.read_bytes()
    for damaged in b"", good[: len(good) // 2], good[:-200] + bytes(100) + good[-100:]:
        file.write_bytes(damaged)
        assert install.run("1") == ("111", True)
    assert install.run("1") == ("111", False)


def test_two_first_runs_at_once_keep_their_signatures_apart(install):
    processes = [install.start("1", "0.5"), install.start("0.5", "1")]
    outcomes = [finish(process)[:2] for process in processes]
    assert outcomes == [(0, "111 110.5\n"), (0, "110.5 111\n")]
    assert install.run("1", "0.5") == ("111 110.5", False)
    assert not list(install.site.rglob("*.tmp"))


HALTING = """
from numba.core import event
from toy.entry import toy

class Halt(event.Listener):
    def on_start(self, compiling):
        if compiling.data["dispatcher"] is toy:
            print("halted", flush=True)
            if input():
                raise KeyboardInterrupt

    def on_end(self, compiling):
        pass

event.register("numba:compile", Halt())
try:
    toy(1)
except KeyboardInterrupt:
    print("interrupted", flush=True)
    input()
"""
WAITING = """
import sys
from equity.cli.terminal import announce_compiling
from evaluator.compiler import cache
from toy.entry import toy

cache._PATIENCE = float(sys.argv[1])
with announce_compiling():
    print(toy(1), "compiled" if toy.stats.cache_misses else "loaded")
"""


@pytest.mark.parametrize("fate", ["finishes", "is killed", "is interrupted", "hangs"])
def test_a_second_process_waits_for_a_compile_only_while_that_may_finish(install, fate):
    where = {"cwd": install.site, "env": install.env}
    with start_python("-c", HALTING, stdin=subprocess.PIPE, bufsize=1, **where) as first:
        assert first.stdout.readline() == "halted\n"
        second = start_python("-c", WAITING, "0.1" if fate == "hangs" else "1e6", **where)
        assert "Compiling" in second.stderr.readline()
        if fate == "is killed":
            first.kill()
        elif fate == "is interrupted":  # and lives on, as a notebook does
            first.stdin.write("stop\n")
            assert first.stdout.readline() == "interrupted\n"
        elif fate == "finishes":
            first.stdin.write("\n")
        assert finish(second)[:2] == (0, "111 loaded\n" if fate == "finishes" else "111 compiled\n")
        first.kill()
    assert len(install.kept()) == 1


def test_without_the_lock_library_a_kernel_is_still_kept(install):
    (install.site / "filelock.py").write_text("raise ModuleNotFoundError")
    assert [install.run("1"), install.run("1")] == [("111", True), ("111", False)]


def test_a_kernel_that_holds_an_address_is_not_kept(install):
    """Numba copies a table into the code only up to a megabyte."""
    far = FILES["evaluator/far.py"].replace("+ 100", "+ TABLE[number]")
    table = "import numpy\nTABLE = numpy.full(200_000, 100)\n"
    (install.site / "evaluator" / "far.py").write_text(table + far)
    assert install.run("1") == ("111", True)
    assert not install.kept()


@pytest.mark.parametrize(
    "private",
    ["caching.NullCache", "compiler.CompileResult._reduce", "codegen.JITCPUCodegen.magic_tuple"],
)
def test_without_numbas_private_api_it_answers_and_warns(install, private):
    main = install.site / "toy" / "__main__.py"
    remove = f"del core.{private}" if "magic" not in private else f"core.{private} = None"
    first = "from numba import core, njit\nnjit(lambda: 0)()"  # Numba's own imports of it
    main.write_text(f"{first}\n{remove}\n{main.read_text()}")
    status, out, err = finish(install.start("1"))
    assert (status, out, install.kept()) == (0, "111\n", [])
    assert "cannot be cached with Numba" in err


# Below, a file in a folder's place stops writes even by root, which permissions would not.


@pytest.mark.skipif(sys.platform == "win32", reason="the user's cache folder cannot be moved")
def test_a_read_only_install_uses_the_users_cache(install):
    (install.site / "evaluator" / "__pycache__").touch()
    assert install.run("1") == ("111", True)
    assert install.run("1") == ("111", False)
    assert [install.home in file.parents for file in install.kept()] == [True]


def test_with_nowhere_to_write_it_answers_and_says_what_to_do(install):
    install.home.touch()
    install.env["NUMBA_CACHE_DIR"] = str(install.home / "cache")
    status, out, err = finish(install.start("1", "0.5"))
    assert (status, out, err.count("NUMBA_CACHE_DIR")) == (0, "111 110.5\n", 1)
    assert not install.kept()
