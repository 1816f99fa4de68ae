"""A real server, started as a user starts it."""

import pytest

from tests.web import Server


@pytest.fixture(scope="session")
def running(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as started:
        yield started.when_ready()


@pytest.fixture(scope="session")
def server(running):
    """The address of a server that is ready, without a slash at the end."""
    return running.address


@pytest.fixture
def api(running):
    """The same server, for a test that must leave its terminal quiet."""
    before = running.log()
    yield running
    assert running.log() == before
