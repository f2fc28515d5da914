"""A stock Firefox over WebDriver BiDi, with as much of Playwright's interface as the tests use.

Playwright drives only its own build of Firefox, or one newer than Debian's.
"""

import base64
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from websockets.sync.client import connect

from tests.viewer.pages import PATIENCE_S, cannot_run, until

# Software drawing is allowed, and anything that Firefox itself asks of the network goes nowhere.
PREFERENCES = {"webgl.force-enabled": True, "network.dns.disabled": True}
KEYS = {
    "Space": " ",
    "Shift": "\ue008",
    "ArrowLeft": "\ue012",
    "ArrowUp": "\ue013",
    "ArrowRight": "\ue014",
    "ArrowDown": "\ue015",
}


@contextmanager
def display():
    """Even headless, Firefox on Linux has WebGL only through an X server."""
    if sys.platform != "linux":
        yield {}
        return
    if not shutil.which("Xvfb"):
        cannot_run("Firefox needs Xvfb")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield {"DISPLAY": f":{server.stdout.readline().strip()}"}
        finally:
            server.terminate()


@contextmanager
def running_firefox(path):
    with tempfile.TemporaryDirectory() as profile, display() as screen:
        lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in PREFERENCES.items())
        Path(profile, "user.js").write_text("\n".join(lines), encoding="utf-8")
        command = [
            path,
            "--headless",
            "--no-remote",
            "--profile",
            profile,
            "--remote-debugging-port=0",
        ]
        with subprocess.Popen(
            command, stderr=subprocess.PIPE, env=os.environ | screen, encoding="utf-8"
        ) as process:
            try:
                found = (re.search(r"ws://127\.0\.0\.1:\d+", line) for line in process.stderr)
                address = next(filter(None, found))[0]
                threading.Thread(target=process.stderr.read, daemon=True).start()
                with connect(
                    f"{address}/session", proxy=None, max_size=None, ping_interval=None
                ) as socket:
                    yield Firefox(socket)
            finally:
                process.terminate()


class Firefox:
    def __init__(self, socket):
        self.socket = socket
        self.listeners = defaultdict(list)
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(PATIENCE_S)))["type"] == "event":
            if reply["params"]["level"] == "error":
                for listener in self.listeners["pageerror"]:
                    listener(reply["params"]["text"])
        assert reply["type"] == "success", reply["message"]
        return reply["result"]

    def new_page(self, viewport):
        self.listeners.clear()
        tab = Tab(self, self.call("browsingContext.create", type="tab")["context"])
        tab.set_viewport_size(viewport)
        return tab


class Tab:
    def __init__(self, browser, context):
        self._browser, self._context = browser, context
        self.keyboard = SimpleNamespace(
            down=lambda key: self._keys(key, "keyDown"),
            up=lambda key: self._keys(key, "keyUp"),
            press=lambda key: self._keys(key, "keyDown", "keyUp"),
        )
        self.mouse = SimpleNamespace(
            move=lambda x, y: self._point(type="pointerMove", x=round(x), y=round(y)),
            down=lambda: self._point(type="pointerDown", button=0),
            up=lambda: self._point(type="pointerUp", button=0),
        )

    def set_default_timeout(self, milliseconds):
        assert milliseconds == 1000 * PATIENCE_S

    def on(self, event, listener):
        """Every error that is logged comes as a `pageerror`, and nothing else comes at all."""
        self._browser.listeners[event].append(listener)

    def set_viewport_size(self, viewport):
        self._call("browsingContext.setViewport", viewport=viewport)

    def goto(self, url):
        self._call("browsingContext.navigate", url=url, wait="complete")

    def close(self):
        self._call("browsingContext.close")

    def screenshot(self):
        return base64.b64decode(self._call("browsingContext.captureScreenshot")["data"])

    def evaluate(self, script, argument=None):
        expression = f"""(async found => JSON.stringify(
            await (found instanceof Function ? found({json.dumps(argument)}) : found) ?? null
        ))({script})"""
        target = {"context": self._context}
        done = self._browser.call(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert done["type"] == "success", done["exceptionDetails"]["text"]
        return json.loads(done["result"]["value"])

    def wait_for_selector(self, selector):
        until(lambda: self.evaluate("each => document.querySelector(each) !== null", selector))

    def get_attribute(self, selector, name):
        return self._of(selector, f"getAttribute({name!r})")

    def inner_text(self, selector):
        return self._of(selector, "innerText")

    def click(self, selector):
        self._of(selector, "scrollIntoView({block: 'nearest'})")
        box = self._of(selector, "getBoundingClientRect()")
        self.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.mouse.down()
        self.mouse.up()

    def _of(self, selector, member):
        self.wait_for_selector(selector)
        return self.evaluate(f"each => document.querySelector(each).{member}", selector)

    def _keys(self, key, *types):
        actions = [{"type": type, "value": KEYS.get(key, key)} for type in types]
        self._call(
            "input.performActions", actions=[{"type": "key", "id": "keys", "actions": actions}]
        )

    def _point(self, **action):
        self._call(
            "input.performActions",
            actions=[{"type": "pointer", "id": "mouse", "actions": [action]}],
        )

    def _call(self, method, **params):
        return self._browser.call(method, context=self._context, **params)
