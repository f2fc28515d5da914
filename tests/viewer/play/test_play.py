"""`acmotion play` and its socket, without a browser."""

import json
import math
import re
import signal
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.kit.cli import run_cli
from tests.viewer.pages import PATIENCE_S, playing, running, until

needs_ctrl_c = pytest.mark.skipif(sys.platform == "win32", reason="it would reach the tests too")


@pytest.fixture(scope="module")
def url():
    with playing() as (_, address):
        yield urlsplit(address)


def socket_of(url, query=None, origin=None):
    return connect(
        f"ws://{url.netloc}/socket?{url.query if query is None else query}",
        origin=(f"http://{url.netloc}" if origin is None else origin) or None,
        proxy=None,
        max_queue=None,
        max_size=None,
        open_timeout=PATIENCE_S,
    )


def status_of(url, path, host):
    connection = HTTPConnection(url.hostname, url.port, timeout=PATIENCE_S)
    try:
        connection.request("GET", path, headers={"Host": host})
        return connection.getresponse().status
    finally:
        connection.close()


def me(socket):
    """The driven character, in the next frame."""
    while "views" not in (frame := json.loads(socket.recv(PATIENCE_S))):
        pass
    return next(actor for actor in frame["views"][0]["actors"] if actor["kind"] == "self")


def key(socket, name, down=True):
    socket.send(json.dumps({"type": "key", "key": name, "down": down}))


def wait_for(socket, check):
    """Read frames, without dawdling, until the character satisfies `check`."""
    until(lambda: any(check(me(socket)) for _ in range(10)))


def forward(actor):
    return actor["state"]["motion"]["forward"]


def closing_of(socket):
    with pytest.raises(ConnectionClosed) as closed:
        wait_for(socket, lambda actor: False)
    return closed.value.rcvd


def ending_of(socket):
    while "ended" not in (frame := json.loads(socket.recv(PATIENCE_S))):
        pass
    return frame["ended"]


def test_the_page_needs_the_token_and_a_loopback_host(url):
    assert url.hostname == "127.0.0.1"
    assert status_of(url, f"/?{url.query}", url.netloc) == 200
    assert status_of(url, "/", url.netloc) == 403
    assert status_of(url, f"/?{url.query}x", url.netloc) == 403
    assert status_of(url, f"/?{url.query}", f"elsewhere.invalid:{url.port}") == 403


@pytest.mark.parametrize(
    "wrong",
    [{"query": ""}, {"query": "token=guess"}, {"origin": "http://localhost:1"}, {"origin": ""}],
)
def test_the_socket_needs_the_token_and_our_origin(url, wrong):
    with pytest.raises(InvalidStatus, match="403"), socket_of(url, **wrong):
        pass


@pytest.mark.parametrize(
    "text",
    [
        "not json",
        "[]",
        '{"type": "key", "key": "fly", "down": true}',
        '{"type": "key", "key": "forward", "down": "yes"}',
        '{"type": "mouse", "amount": NaN}',
        '{"type": "latency", "value": 99}',
        '{"type": "loss", "value": -1}',
        '{"type": "place", "name": "0xA9B40025 [100 100 100]"}',
    ],
)
def test_a_bad_request_closes_the_socket(url, text):
    with socket_of(url) as socket:
        socket.send(text)
        assert closing_of(socket).code == 1008


def test_a_new_page_takes_over_and_auto_run_ends(url):
    with socket_of(url) as first:
        key(first, "auto_run")
        wait_for(first, lambda actor: forward(actor).startswith("RunForward"))
        with socket_of(url) as second:
            assert "taken over" in closing_of(first).reason
            wait_for(second, lambda actor: forward(actor) == "Ready")


def test_walking_stopping_and_jumping(url):
    with socket_of(url) as socket:
        key(socket, "walk")
        key(socket, "forward")
        wait_for(socket, lambda actor: forward(actor) == "WalkForward")
        key(socket, "stop")
        wait_for(socket, lambda actor: forward(actor) == "Ready")
        key(socket, "jump")
        key(socket, "jump", down=False)
        wait_for(socket, lambda actor: not actor["state"]["grounded"])


@needs_ctrl_c
def test_ctrl_c_stops_it_cleanly():
    with playing() as (process, address), socket_of(urlsplit(address)) as socket:
        me(socket)
        process.send_signal(signal.SIGINT)
        assert "Ctrl-C" in ending_of(socket)
        assert closing_of(socket).code == 1001
        assert process.wait(PATIENCE_S) == 0
        assert "Traceback" not in process.stderr.read()


@needs_ctrl_c
def test_playing_on_a_server():
    with running("serve", "--port", 0) as (_, line):
        options = "--server", re.search(r"127\.0\.0\.1:\d+", line)[0], "--account", "me"
        with (
            playing(*options, env={"ACMOTION_PASSWORD": "open sesame"}) as (process, address),
            socket_of(urlsplit(address)) as socket,
        ):
            start = me(socket)["pose"][:2]
            key(socket, "forward")
            wait_for(socket, lambda actor: math.dist(actor["pose"][:2], start) > 2)
            socket.send(json.dumps({"type": "latency", "value": 0.1}))
            assert closing_of(socket).code == 1008  # only the sandbox's link can be spoiled
            process.send_signal(signal.SIGINT)
            assert process.wait(PATIENCE_S) == 0
            assert "sesame" not in process.stdout.read() + process.stderr.read()

        done = run_cli("play", *options, env={"ACMOTION_PASSWORD": "another"})
        assert done.returncode == 2
        assert "password" in done.stderr and "Traceback" not in done.stderr


def test_the_page_is_told_why_the_server_ended_it():
    with running("serve", "--port", 0) as (_, line):
        options = "--server", re.search(r"127\.0\.0\.1:\d+", line)[0], "--account", "me"
        env = {"ACMOTION_PASSWORD": "x"}
        with (
            playing(*options, env=env) as (process, address),
            socket_of(urlsplit(address)) as socket,
        ):
            me(socket)
            with playing(*options, env=env):  # A second login ends the first.
                assert f"error: {ending_of(socket)}" in process.stderr.read()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--server", "127.0.0.1"], "needs --account"),
        (["--account", "me"], "need --server"),
        (["--server", "127.0.0.1:x", "--account", "me"], "HOST:PORT"),
        (["--server", "127.0.0.1", "--account", "me"], "ACMOTION_PASSWORD"),
    ],
)
def test_bad_options_are_explained_before_anything_connects(arguments, cause):
    done = run_cli("play", *arguments, env={"ACMOTION_PASSWORD": ""}, input="")
    assert done.returncode == 2
    assert cause in done.stderr
