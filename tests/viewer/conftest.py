import os
import shutil
import signal

import pytest

from acmotion.viewer.assembly import BUNDLE
from tests.viewer.pages import PATIENCE_S, cannot_run

BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
FLAGS = """
--use-angle=swiftshader --enable-unsafe-swiftshader --disable-quic --no-first-run
--disable-background-networking --disable-component-update --disable-sync
"""

# A shell's background job ignores Ctrl-C, and so would the commands that these tests interrupt.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="module")
def browser():
    """One for each module, because Playwright holds the thread's event loop while it runs."""
    path = os.getenv("ACMOTION_CHROMIUM") or next(
        filter(None, map(shutil.which, BROWSER_NAMES)), ""
    )
    if not path:
        cannot_run("there is no Chromium on PATH or in ACMOTION_CHROMIUM")
    if not BUNDLE.is_file():
        cannot_run("the page is not bundled; run `npm install` and `npm run build`")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=FLAGS.split())
        try:
            yield chromium
        finally:
            chromium.close()


@pytest.fixture
def page(browser):
    """A tab that fails the test on any script error or breach of the page's policy."""
    tab = browser.new_page(viewport={"width": 900, "height": 560})
    tab.set_default_timeout(1000 * PATIENCE_S)
    faults = []
    tab.on("pageerror", lambda error: faults.append(str(error)))
    tab.on("console", lambda line: line.type == "error" and faults.append(line.text))
    yield tab
    tab.close()
    assert faults == []
