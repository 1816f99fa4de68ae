"""A real server, started as a user starts it."""

import pytest

import equity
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


@pytest.fixture(autouse=True)
def no_hands_from_earlier_tests():
    """The servers of one process share a database, which they hold only while they use it."""
    with (store := equity.Database().store).alone():
        store.path.unlink()
