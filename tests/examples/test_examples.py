import re

import pytest

from acmotion.values.position import Position
from tests.kit.cli import port_of, run_cli, running_python, serving
from tests.kit.paths import ROOT


def places_in(text):
    return [Position.from_loc(line) for line in re.findall(r" at (0x.*)", text)]


def test_the_follower_follows_the_patrol():
    with serving("--latency", 20, "--jitter", 10) as server:
        port = port_of(server)
        patrol = ROOT / "examples" / "patrol.py", "--port", port, "--side", 5, "--laps", 1
        with (
            running_python(ROOT / "examples" / "follower.py", "--port", port) as follower,
            running_python(*patrol) as guard,
        ):
            route, history = (each.communicate(timeout=120)[0] for each in (guard, follower))
    assert (guard.returncode, follower.returncode) == (0, 0)
    corners = [place.origin[:2] for place in places_in(route)]
    square = [(100, 105), (105, 105), (105, 100), (100, 100)]
    assert corners == [pytest.approx(corner, abs=0.16) for corner in square]
    assert "following 'Guard'" in history
    assert "'Guard' has left" in history
    assert 0.5 < places_in(history)[0].distance_to(places_in(route)[-1]) < 10


@pytest.mark.parametrize(
    ("server", "status"), [(["tools.faulty_server"], 1), (["acmotion", "serve"], 0)]
)
def test_the_onlooker_fails_only_the_faulty_server(tmp_path, monkeypatch, server, status):
    monkeypatch.chdir(ROOT)
    record = tmp_path / "check.pcap"
    with running_python("-m", *server, "--port", 0) as running:
        flags = "--port", port_of(running), "--record", record
        with running_python(ROOT / "examples" / "onlooker.py", *flags) as onlooker:
            assert onlooker.wait(120) == 0
    done = run_cli("diagnose", record, "--fail-on", "warning")
    assert (done.returncode, "speed mismatch" in done.stdout) == (status, bool(status))


def test_the_tourist_follows_the_guide_as_far_as_the_portal():
    with (
        serving("--latency", 20) as server,
        running_python(ROOT / "examples" / "tour.py", "--port", port_of(server)) as tour,
    ):
        story = tour.communicate(timeout=180)[0]
    assert tour.returncode == 0
    assert "the door is open" in story
    beyond_the_door, tourist, upstairs, recalled = places_in(story)
    assert beyond_the_door.distance_to("0xA9B40040 [170 182 100]") < 0.2
    assert tourist.distance_to("0xA9B40040 [188 180 100]") < 7
    assert upstairs.distance_to("0x01F00104 [20 -32 3]") < 0.2
    assert recalled.map_coordinates is not None
