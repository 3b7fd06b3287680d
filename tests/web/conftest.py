import os
import shutil
import threading

import pytest
from playwright.sync_api import sync_playwright
from starlette.testclient import TestClient
from web.sample import sample_book
from web.tab import Tab

from inquit.web.app import create_app
from inquit.web.open_book import OpenBook
from inquit.web.server import Workbench

BROWSER = os.environ.get("INQUIT_BROWSER", "chromium")
PROGRAMS = {"chromium": ("chromium", "chromium-browser"), "firefox": ("firefox-esr", "firefox")}
FIREFOX = {"dom.events.testing.asyncClipboard": True}
CLIPBOARD = ["clipboard-read", "clipboard-write"] if BROWSER == "chromium" else []  # Firefox has its setting above


@pytest.fixture
def library(tmp_path):
    """A library that holds the sample book, as `mill`."""
    root = tmp_path / "A B é"
    sample_book().save(root / "books" / "mill.inquit", report=False)
    return root


@pytest.fixture
def mill(library):
    return library / "books" / "mill.inquit"


@pytest.fixture(autouse=True)
def no_late_report(request, monkeypatch):
    """Rewriting the report after a correction costs a second, so only the tests of that pay for it."""
    if "report" not in request.node.name:
        monkeypatch.setattr(OpenBook, "_put_off_report", lambda self: None)


@pytest.fixture
def client(library):
    """A client of the application in this process, which has the token."""
    headers = {"X-Inquit-Token": "token"}
    with TestClient(create_app(library, "token"), "http://127.0.0.1:8765", headers=headers) as client:
        yield client


@pytest.fixture
def workbench(library):
    server = Workbench(library, port=0)
    thread = threading.Thread(target=server.run)
    thread.start()
    yield server
    server.stop()
    thread.join()


def launch(playwright, name, downloads):
    """Debian's own build of the browser. Playwright drives that of Firefox through WebDriver BiDi."""
    program = next(filter(None, map(shutil.which, PROGRAMS[name])), None)
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not on the PATH")
    if name == "firefox":
        return playwright.firefox.launch(
            channel="moz-firefox", executable_path=program, firefox_user_prefs=FIREFOX, downloads_path=downloads
        )
    quiet = ["--disable-background-networking", "--disable-component-update"]
    return playwright.chromium.launch(executable_path=program, args=quiet)


@pytest.fixture(scope="package")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads") if BROWSER == "firefox" else None


@pytest.fixture(scope="package")
def browser(downloads):
    with sync_playwright() as playwright:
        yield launch(playwright, BROWSER, downloads)


@pytest.fixture
def blank(browser, downloads):
    """A tab. The test fails if it logs an error or asks for anything from outside."""
    with browser.new_context(permissions=CLIPBOARD) as context:
        tab = Tab(context.new_page(), downloads)
        yield tab
    assert tab.errors == []


@pytest.fixture
def tab(workbench, blank):
    """A tab on the library page of a running workbench."""
    blank.origin = workbench.origin
    blank.open(workbench.address)
    return blank
