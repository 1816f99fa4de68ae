"""A real server, started as a user starts it."""

import json
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def server() -> Iterator[str]:
    """The address of a server that is ready, without a slash at the end."""
    command = [sys.executable, "-m", "equity", "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://[0-9.:]+", process.stdout.readline())[0]
            opener = build_opener(ProxyHandler({}))
            while not json.load(opener.open(f"{address}/api/status"))["ready"]:
                time.sleep(0.1)
            yield address
        finally:
            process.kill()
