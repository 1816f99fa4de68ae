"""Fixtures for real browsers. A test module imports `firefox`, or both `chromium` and `page`."""

import shutil
import socket
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from tests.support import unavailable

_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_ARGUMENTS = [
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    # Each new window would start pages for the browser's own toolbar, which doubles a test's cost.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton,InitialWebUI,"
    "SpareRendererForSitePerProcess",
]


def launch(playwright):
    """The system's Chromium, or else Playwright's own."""
    path = next(filter(None, map(shutil.which, _NAMES)), None)
    return playwright.chromium.launch(executable_path=path, args=_ARGUMENTS)


def _is_local(url):
    parts = urlsplit(url)
    if parts.scheme in ("http", "https"):
        return parts.hostname in ("127.0.0.1", "::1", "localhost")
    return parts.scheme in ("about", "blob", "data", "file")


# One to a module: Playwright holds the thread's event loop, so two cannot be open at once.
@pytest.fixture(scope="module")
def chromium():
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError:
        unavailable("playwright is not installed")
    with sync_playwright() as playwright:
        try:
            browser = launch(playwright)
        except Error as fault:
            unavailable(f"Chromium does not start: {fault.message.splitlines()[0]}")
        yield browser
        browser.close()


@contextmanager
def fresh_page(browser, **device):
    """A script error, an alert or a request to another machine fails the test."""
    faults = []

    def check_request(request):
        if not _is_local(request.url):
            faults.append(f"request to {request.url}")

    def dismiss(dialog):
        faults.append(f"{dialog.type}: {dialog.message}")
        dialog.dismiss()

    def read_console(message):
        if "Content Security Policy" in message.text:  # a request that the page itself stopped
            faults.append(message.text)

    context = browser.new_context(**device)
    # A first route that is added to a loaded page misses about one request in a hundred.
    context.route("http://never.invalid/", lambda route: route.abort())
    context.on("request", check_request)
    context.on("weberror", lambda error: faults.append(f"page error: {error.error}"))
    context.on("dialog", dismiss)
    context.on("console", read_console)
    yield context.new_page()
    context.close()
    assert not faults, faults


@pytest.fixture
def page(chromium):
    with fresh_page(chromium, viewport={"width": 1200, "height": 900}) as opened:
        yield opened


@pytest.fixture
def firefox(tmp_path):
    """The system's own build, which Playwright cannot drive, under Mozilla's Marionette."""
    try:
        from marionette_driver.marionette import Marionette
    except ImportError:
        unavailable("marionette_driver is not installed")
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        unavailable("Firefox is not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    files = {"workspace": str(tmp_path), "gecko_log": str(tmp_path / "firefox.log")}
    browser = Marionette(bin=path, port=port, headless=True, **files)
    try:
        browser.start_session()
        browser.set_window_rect(width=1280, height=1000)
        yield browser
    finally:
        browser.cleanup()
