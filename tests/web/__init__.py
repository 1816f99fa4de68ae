"""`equity serve` in a process of its own, and a plain client for it."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection, HTTPMessage
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
TIMEOUT = 300  # seconds: only a hang takes this long
JSON = {"Content-Type": "application/json"}
FORM = {"Content-Type": "multipart/form-data; boundary=-next-part-"}


class Reply(NamedTuple):
    status: int
    headers: HTTPMessage
    body: bytes

    def json(self):
        return json.loads(self.body)

    def refusal(self):
        found = self.json()
        assert list(found) == ["detail", "field"]
        return self.status, found["detail"], found["field"]


def read(connection):
    response = connection.getresponse()
    return Reply(response.status, response.headers, response.read())


def until(condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def form(files, fields=()):
    """A form's body, from pairs of a name and its content."""
    parts = [(f'"files"; filename="{name}"', data) for name, data in files]
    parts += [(f'"{name}"', text.encode()) for name, text in fields]
    start = b"---next-part-\r\nContent-Disposition: form-data; name=%s\r\n\r\n%s\r\n"
    named = [(name.encode(errors="surrogateescape"), data) for name, data in parts]
    return b"".join(start % part for part in named) + b"---next-part---\r\n"


class Server:
    """`setup` is Python to run first in its process. Its temporary files go to `self.temp`."""

    def __init__(self, folder, setup="", port=0, **environment):
        self._log, self.temp = folder / "log", folder / "temp"
        self.temp.mkdir(exist_ok=True)
        start = ["-c", f"{setup}\nimport equity.__main__"] if setup else ["-m", "equity"]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, *start, "serve", "--no-browser", "--port", str(port)],
                cwd=ROOT,
                env=os.environ | {"TMPDIR": str(self.temp)} | environment,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert found, self.log()
        self.address, self.port = found[0], int(found[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def when_ready(self):
        until(lambda: self.get("/api/status").json()["ready"])
        return self

    def is_compiling(self):
        return "Compiling" in self._log.read_text()

    def log(self):
        """What it has written to standard error, but for the notice of compiling."""
        return re.sub(r"Compiling for this machine.*\n", "", self._log.read_text())

    def connect(self):
        return HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT)

    def begin(self, path, body, headers=JSON, method="POST"):
        """Send a request, and leave the answer to be `read`."""
        connection = self.connect()
        connection.request(method, path, json.dumps(body) if type(body) is dict else body, headers)
        return connection

    def post(self, path, body, headers=JSON, method="POST"):
        with closing(self.begin(path, body, headers, method)) as connection:
            return read(connection)

    def get(self, path, headers=()):
        return self.post(path, None, dict(headers), "GET")

    def review(self, files, fields=()):
        return self.post("/api/review", form(files, fields), FORM)
