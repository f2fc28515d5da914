"""Reading a saved page, waiting on a live one, and running the commands that serve."""

import base64
import gzip
import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

PATIENCE_S = 120
# A "browser" that does nothing, so that no test opens a window.
NO_BROWSER = {"BROWSER": f'"{sys.executable}" -c pass %s'.replace("\\", "/")}
in_both_browsers = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)


def cannot_run(reason):
    (pytest.fail if os.getenv("ACMOTION_REQUIRE_BROWSER") == "1" else pytest.skip)(reason)


def payload_of(path):
    """Everything that a page carries, unzipped."""
    text = re.search(r'<script id="data"[^>]*>([^<]*)<', path.read_text(encoding="utf-8"))[1]
    return gzip.decompress(base64.b64decode(text))


def header_of(path):
    payload = payload_of(path)
    return json.loads(payload[4 : 4 + int.from_bytes(payload[:4], "little")])


def show(page, path, fragment=""):
    """Open a page, and return the list of addresses that it asks for, which keeps growing."""
    requests = []
    page.on("request", lambda request: requests.append(request.url.partition("#")[0]))
    page.goto(path.as_uri() + fragment)
    page.wait_for_selector("body[data-tick]")
    return requests


def tick_of(page):
    return int(page.get_attribute("body", "data-tick"))


def time_of(page):
    return float(page.get_attribute("#timeline", "aria-valuenow"))


def box_of(page, selector):
    return page.evaluate(
        "each => document.querySelector(each).getBoundingClientRect().toJSON()", selector
    )


def drawn_parts(page, object_id, suffix=""):
    return page.evaluate("id => stages[0].drawnParts(id)", f"0x{object_id:08X}{suffix}")


def settle(page):
    """Wait until whatever has been asked for is drawn."""
    page.evaluate(
        "async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame) }"
    )


def go_to(page, fragment):
    page.evaluate(
        """fragment => new Promise(done => {
            addEventListener("hashchange", () => done(), { once: true });
            location.hash = fragment;
        })""",
        fragment,
    )
    settle(page)


def until(check):
    """Poll until `check` returns something true, and return that."""
    deadline = time.monotonic() + PATIENCE_S
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


@contextmanager
def running(*arguments, env=None):
    """Start `acmotion`, and yield it with the first line that it prints."""
    with subprocess.Popen(
        [sys.executable, "-m", "acmotion", *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env={**os.environ, **NO_BROWSER, **(env or {})},
    ) as process:
        try:
            line = process.stdout.readline()
            assert line, process.stderr.read()
            yield process, line
        finally:
            process.kill()


@contextmanager
def playing(*arguments, env=None):
    with running("play", *arguments, env=env) as (process, line):
        yield process, re.search(r"http://\S+", line)[0]
