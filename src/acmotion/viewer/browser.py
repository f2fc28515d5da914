"""Showing a page to the user, where there is a browser to show it in."""

import os
import sys
import tempfile
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

TEXT_BROWSERS = frozenset(["www-browser", "links", "links2", "elinks", "lynx", "w3m"])


def open_in_browser(url: str) -> bool:
    """Return whether a graphical browser took it."""
    has_screen = sys.platform in ("win32", "darwin") or any(
        os.getenv(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    )
    try:
        browser = webbrowser.get() if has_screen else None
    except webbrowser.Error:
        return False
    if browser is None or Path(getattr(browser, "name", "")).name in TEXT_BROWSERS:
        return False
    return browser.open(url)


@contextmanager
def temporary_page() -> Iterator[Path]:
    """A path in a new private folder. It outlives the command, unless the block fails."""
    folder = Path(tempfile.mkdtemp(prefix="acmotion-"))
    try:
        yield folder / "page.html"
    except BaseException:
        folder.rmdir()
        raise
