"""Starting, sharing the machine, and stopping."""

import ipaddress
import select
import signal
import socket
import sys
import time
from contextlib import ExitStack, closing

import psutil
import pytest

from equity.web.tasks import MAX_LONG
from tests.web import FORM, JSON, ROOT, TIMEOUT, Server, form, read, until

SHORT = {"players": ["AhKh", "QsQd"], "board": "Kc7h2s"}
ENDLESS = {"players": ["random"] * 6, "trials": 10**12, "threads": 1}
SET = "from equity.web import tasks; tasks."
NO_LIMIT = SET + "MAX_SECONDS = 1e9"

posix = pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C is sent as a Unix signal")


def cpu(server):
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


def is_idle(server):
    before = cpu(server)
    time.sleep(0.3)
    return cpu(server) - before < 0.02


def until_busy(server):
    before = cpu(server)
    until(lambda: cpu(server) > before + 0.3)


def interrupt(server):
    server.process.send_signal(signal.SIGINT)
    assert (server.process.wait(TIMEOUT), server.log()) == (130, "")
    assert not list(server.temp.iterdir())


@pytest.fixture(scope="module")
def patient(tmp_path_factory):
    """A server on which only a hang-up ends endless work."""
    with Server(tmp_path_factory.mktemp("patient"), NO_LIMIT) as server:
        yield server.when_ready()
        assert server.log() == ""


def test_only_loopback_is_bound(api):
    sockets = psutil.Process(api.process.pid).net_connections()
    (bound,) = [one.laddr for one in sockets if one.status == psutil.CONN_LISTEN]
    assert ipaddress.ip_address(bound.ip).is_loopback


def test_a_port_that_cannot_be_had(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = taken.getsockname()[1]
        for port, message in [
            (busy, f"port {busy} is already in use: choose another with --port, or 0 for any"),
            (70000, "port must be a whole number from 0 to 65,535, not '70000'"),
        ]:
            assert run(f"serve --no-browser --port={port}") == (
                2,
                "",
                f"equity: error: {message}\n",
            )


@pytest.mark.parametrize("path", ["/api/calculate", "/api/study"])
@pytest.mark.slow
def test_long_work_lets_short_work_by_and_stops_on_hanging_up(patient, path):
    with closing(patient.begin(path, ENDLESS)):
        until_busy(patient)
        assert patient.post("/api/calculate", SHORT).json()["deals"] == 990
        assert not is_idle(patient)
    until(lambda: is_idle(patient))


def test_hanging_up_in_the_middle_of_a_body(patient):
    for path, start, headers in (
        ("calculate", b"{", JSON),
        ("review", form([("a", b"")])[:80], FORM),
    ):
        with closing(patient.begin(f"/api/{path}", start, headers | {"Content-Length": "999"})):
            patient.get("/api/status")
    until(lambda: is_idle(patient))
    assert (patient.log(), list(patient.temp.iterdir())) == ("", [])


@pytest.mark.slow
def test_hanging_up_between_one_long_range_and_the_next(tmp_path):
    slow = (
        "import sys, time, equity.web.api as api\n"
        "api.read_range = lambda *_: (print('read', file=sys.stderr), time.sleep(1))"
    )
    with Server(tmp_path, slow) as server:
        spot = {"players": ["AAKK," * 30] * 5, "game": "omaha"}
        with closing(server.when_ready().begin("/api/calculate", spot)):
            until(server.log)
        time.sleep(2.5)
        assert server.log() in ("read\n", "read\nread\n")


def test_only_so_many_long_calculations_at_once(patient):
    for _ in range(2):  # the places are given back
        with ExitStack() as stack:
            waiting = [patient.begin("/api/calculate", ENDLESS) for _ in range(MAX_LONG + 1)]
            by_socket = {stack.enter_context(closing(one)).sock: one for one in waiting}
            (answered,), _, _ = select.select(by_socket, [], [], TIMEOUT)
            refusal = 429, "8 long calculations are already running", None
            assert read(by_socket.pop(answered)).refusal() == refusal
            assert patient.post("/api/calculate", SHORT).status == 200
            assert not select.select(by_socket, [], [], 0.5)[0]
        until(lambda: is_idle(patient))


@pytest.mark.slow
def test_the_limit_on_time(tmp_path):
    hands = (ROOT / "examples/night.txt").read_bytes()
    limits = SET + "MAX_SECONDS = 0.01; import equity.web.hands as hands; hands.MAX_SECONDS = 0.01"
    with Server(tmp_path, limits) as server:
        reason = "this takes over 0.01 seconds: ask for less, or use the command line"
        for path in "/api/calculate", "/api/study":
            assert server.post(path, ENDLESS).refusal() == (422, reason, None)
        field = {"stacks": list(range(1, 501)), "prizes": list(range(400, 0, -1))}
        assert server.post("/api/icm", field).refusal() == (422, reason, None)
        assert server.review([("night.txt", hands)] * 20).refusal() == (422, reason, None)
        assert server.post("/api/calculate", SHORT).status == 200


def test_a_count_that_cannot_finish_is_refused_early_with_the_servers_limit(tmp_path):
    with Server(tmp_path, SET + "MAX_SECONDS = 2") as server:
        for players, estimate in (["random"] * 3, "about"), (["random"] * 7, "an estimated"):
            spot = {"players": players, "dead": "2c7hJs", "method": "exact", "threads": 1}
            status, reason, field = server.post("/api/calculate", spot).refusal()
            assert (status, field) == (422, "method")
            assert f"would take {estimate} " in reason and "limit is 2 seconds" in reason


def test_a_named_request_has_its_progress_in_the_status(patient):
    def progress():
        return patient.get("/api/status").json()["progress"]

    with closing(patient.begin("/api/calculate", ENDLESS, JSON | {"X-Question": "mine"})):
        until(lambda: 0 < progress().get("mine", 0) < 1)
    until(lambda: not progress())


def test_a_range_warning_is_in_the_answer_and_not_the_terminal(api):
    for path in "/api/calculate", "/api/study":
        (warning,) = api.post(path, SHORT | {"players": ["AhKh", "QQ,QQ:0.5"]}).json()["warnings"]
        assert warning.startswith("player 2: ")


@posix
def test_ctrl_c_while_compiling(tmp_path):
    with Server(tmp_path, NUMBA_CACHE_DIR=str(tmp_path / "empty")) as server:
        until(server.is_compiling)
        assert server.get("/api/status").json()["ready"] is False
        assert server.get("/").status == 200
        with closing(server.begin("/api/calculate", ENDLESS)):
            until_busy(server)
            interrupt(server)


@posix
@pytest.mark.slow
def test_ctrl_c_with_work_of_every_kind_under_way(tmp_path):
    stuck = "\nimport equity, threading; equity.draw_odds = lambda **_: threading.Event().wait()"
    upload = form([("night.txt", (ROOT / "examples/night.txt").read_bytes())] * 200)
    with Server(tmp_path, NO_LIMIT + stuck) as server, ExitStack() as stack:
        server.when_ready()
        for request in [
            ("/api/calculate", ENDLESS | {"threads": None}),
            ("/api/draw", {"desired": 1}),
            ("/api/review", upload, FORM),
            ("/api/range", b"{", JSON | {"Content-Length": "999"}),
        ]:
            stack.enter_context(closing(server.begin(*request)))
        until_busy(server)
        interrupt(server)
    with Server(tmp_path, port=server.port) as again:  # the port is free at once
        assert again.get("/").status == 200
