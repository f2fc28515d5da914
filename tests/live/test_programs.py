"""`acmotion serve`, the examples, the demo's script and the benchmark."""

import re
import signal
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager
from io import BytesIO

import pytest

from acmotion.capture.reader import CaptureReader
from acmotion.core.messages.updates import UpdateMotion, UpdatePosition
from acmotion.values.position import Position
from benchmarks.clients import measure_clients
from tests.helpers import ROOT, run_cli
from tools.make_demo import DEMO, make_demo

SCOUT, RANGER, BRAWLER = 0x50000001, 0x50000002, 0x80000003


@contextmanager
def running(*arguments):
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.kill()


def serving(*options):
    return running("-m", "acmotion", "serve", "--port", 0, *options)


def port_of(server):
    return re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[1]


def places_in(text):
    return [Position.from_loc(line) for line in re.findall(r" at (0x.*)", text)]


def test_the_follower_follows_the_patrol():
    with serving("--latency", 20, "--jitter", 10) as server:
        port = port_of(server)
        patrol = ROOT / "examples" / "patrol.py", "--port", port, "--side", 5, "--laps", 1
        with (
            running(ROOT / "examples" / "follower.py", "--port", port) as follower,
            running(*patrol) as guard,
        ):
            route, history = (each.communicate(timeout=120)[0] for each in (guard, follower))
    assert (guard.returncode, follower.returncode) == (0, 0)
    corners = [place.origin[:2] for place in places_in(route)]
    square = [(100, 105), (105, 105), (105, 100), (100, 100)]
    assert corners == [pytest.approx(corner, abs=0.16) for corner in square]
    assert "following 'Guard'" in history
    assert "'Guard' has left" in history
    assert 0.5 < places_in(history)[0].distance_to(places_in(route)[-1]) < 10


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C would reach the tests too")
def test_serve_stops_cleanly_on_ctrl_c():
    with serving("--loss", 10) as server:
        port_of(server)
        assert "10% loss" in server.stdout.readline()
        server.send_signal(signal.SIGINT)
        assert server.wait(timeout=30) == 0


def test_serve_names_a_busy_port():
    with serving() as server:
        second = run_cli("serve", "--port", port_of(server))
    assert second.returncode == 2
    assert "cannot listen on 127.0.0.1" in second.stderr


def visit_in(capture):
    return [record.message for record in CaptureReader(capture)]


def stops_of(visit):
    """Where each object is last told to be."""
    return {it.object_id: it.position for it in visit if isinstance(it, UpdatePosition)}


def test_the_script_reproduces_the_bundled_demo():
    made = make_demo()
    assert made == make_demo()
    fresh, bundled = visit_in(BytesIO(made)), visit_in(DEMO)
    counts = Counter(message.type for message in bundled)
    assert Counter(message.type for message in fresh) == pytest.approx(counts, rel=0.05)
    for id, position in stops_of(bundled).items():
        assert position.distance_to(stops_of(fresh)[id]) < 0.3


def test_the_demo_has_what_it_promises():
    visit = visit_in(DEMO)
    positions = [it for it in visit if isinstance(it, UpdatePosition)]
    motions = [it for it in visit if isinstance(it, UpdateMotion)]
    hunt = [it.movement for it in motions if it.object_id == BRAWLER]
    assert [message.type for message in visit].count("jump") == 1
    assert {it.force_position_seq for it in positions} == {0, 1}
    assert {it.object_id for it in positions if it.position.cell == 0x01F00103} == {SCOUT, RANGER}
    assert any(it.kind == "move_to_object" and it.target_id == SCOUT for it in hunt)
    assert any(it.kind == "interpreted" and it.state.actions for it in hunt)
    assert b"simulated" not in DEMO.read_bytes()  # the password


def test_the_benchmarks_clients_see_each_other_move():
    cost = measure_clients(count=5, seconds=3)
    assert cost.moving > 0.8
