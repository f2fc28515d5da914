import os
import shutil
import signal
from contextlib import contextmanager

import pytest

from acmotion.viewer.assembly import BUNDLE
from tests.viewer.firefox import running_firefox
from tests.viewer.pages import PATIENCE_S, cannot_run

COMMANDS = {
    "chromium": ("chromium", "chromium-browser", "google-chrome", "chrome"),
    "firefox": ("firefox-esr", "firefox"),
}
FLAGS = """
--use-angle=swiftshader --enable-unsafe-swiftshader --disable-quic --no-first-run
--disable-background-networking --disable-component-update --disable-sync
"""

# A shell's background job ignores Ctrl-C, and so would the commands that these tests interrupt.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@contextmanager
def running_chromium(path):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=FLAGS.split())
        try:
            yield chromium
        finally:
            chromium.close()


@pytest.fixture(scope="module")
def browser(request):
    """One for each module, because Playwright holds the thread's event loop while it runs."""
    name = getattr(request, "param", "chromium")
    variable = f"ACMOTION_{name.upper()}"
    path = os.getenv(variable) or next(filter(None, map(shutil.which, COMMANDS[name])), "")
    if not path:
        cannot_run(f"there is no {name} on PATH or in {variable}")
    if not BUNDLE.is_file():
        cannot_run("the page is not bundled; run `npm install` and `npm run build`")
    with (running_firefox if name == "firefox" else running_chromium)(path) as started:
        yield started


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
