"""Fixtures for real Chromium. A test module imports both `chromium` and `page`.

Without a browser the tests skip, unless EQUITY_REQUIRE_BROWSER=1 makes that a failure.
"""

import os
import shutil
from urllib.parse import urlsplit

import pytest

_NAMES = ("chromium", "chromium-browser", "google-chrome")


def _unavailable(reason):
    if os.environ.get("EQUITY_REQUIRE_BROWSER") == "1":
        pytest.fail(f"{reason}, and EQUITY_REQUIRE_BROWSER=1", pytrace=False)
    pytest.skip(reason)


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
        _unavailable("playwright is not installed")
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, _NAMES)), playwright.chromium.executable_path)
        if not os.path.exists(path):
            _unavailable("Chromium is not installed")
        try:
            browser = playwright.chromium.launch(executable_path=path)
        except Error as fault:
            _unavailable(f"Chromium does not start: {fault.message.splitlines()[0]}")
        yield browser
        browser.close()


@pytest.fixture
def page(chromium):
    """A fresh page. A script error, an alert or a request to another machine fails the test."""
    faults = []

    def refuse(route):
        faults.append(f"request to {route.request.url}")
        route.abort()

    def dismiss(dialog):
        faults.append(f"{dialog.type}: {dialog.message}")
        dialog.dismiss()

    def read_console(message):
        if "Content Security Policy" in message.text:  # a request that the page itself stopped
            faults.append(message.text)

    context = chromium.new_context(viewport={"width": 1200, "height": 900})
    context.route(lambda url: not _is_local(url), refuse)
    context.on("weberror", lambda error: faults.append(f"page error: {error.error}"))
    context.on("dialog", dismiss)
    context.on("console", read_console)
    yield context.new_page()
    context.close()
    assert not faults, faults
