"""Serve on loopback, and compile meanwhile."""

import ctypes
import errno
import logging
import mimetypes
import platform
import socket
import sys
import threading
from collections.abc import Callable

import uvicorn

import equity
from equity.compiling import questions
from equity.errors import InputError
from equity.text.numbers import whole
from equity.web.app import make_app
from evaluator.games import GAMES

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # glibc's names


class _Server(uvicorn.Server):
    on_start: Callable[[], None]

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.on_start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Hang up first, which ends every request."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


def serve(port: int, db: str | None, announce: Callable[[str], object]) -> None:
    """Run until interrupted. `announce` is given the address once it can be visited."""
    database = equity.Database(db)
    try:
        listener = socket.create_server(("127.0.0.1", whole("port", port, 0, 65535)))
    except OSError as fault:
        cause = "is already in use" if fault.errno == errno.EADDRINUSE else "cannot be used"
        raise InputError(f"port {port} {cause}: choose another with --port, or 0 for any") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or replies wait 40 ms
    _prepare_process()
    ready = threading.Event()

    def begin() -> None:
        threading.Thread(target=_compile, args=[ready], daemon=True).start()
        announce(f"http://127.0.0.1:{listener.getsockname()[1]}/")

    with listener:
        config = uvicorn.Config(
            make_app(ready, database), log_level="error", ws="none", lifespan="off"
        )
        server = _Server(config)
        server.on_start = begin
        server.run([listener])


def _prepare_process() -> None:
    mimetypes.add_type("text/javascript", ".js")  # Windows can have it as plain text
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)  # the client is told
    sys.setswitchinterval(0.0002)  # or short work waits 5 ms for busy threads at each array step
    if platform.libc_ver()[0] == "glibc":  # where each thread would keep the most it ever used
        for option in _M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD:
            ctypes.CDLL(None).mallopt(option, 2_000_000)


def _compile(ready: threading.Event) -> None:
    """Hold'em's kernels, most wanted first, then tournaments'. Other games compile when chosen."""
    try:
        for question in questions(GAMES["holdem"]):
            question()
        equity.icm([2, 1], [1])
        equity.pushfold([2, 2])
    finally:
        ready.set()
