"""Things that move an object a long way, or look odd on the wire, and are not glitches."""

import pytest

from acmotion.core.content.commands import RUN_FORWARD
from acmotion.core.messages.objects import DeleteObject, PlayerCreate, PlayerTeleport
from tests.findings.capture_builder import (
    OTHER,
    PLAYER,
    Scene,
    facing_east,
    player_running,
    room,
    with_runner,
)

RUN = [80, 83.5, 87.5, 91.5, 95.5, 99.5]


def run_together(places):
    scene = Scene(places[0])
    scene.create(0, OTHER, places[0])
    scene.keys(1, places[0], 1.0)
    scene.motion(1, OTHER, RUN_FORWARD)
    for time, place in enumerate(places, 1):
        scene.report(time, place)
        scene.position(time, OTHER, place)
    return scene


def test_crossing_a_landblock_outdoors():
    assert run_together([facing_east(x) for x in range(182, 204, 4)]).findings() == []


def test_crossing_a_landblock_indoors():
    west = [room(0x01F00100, x, -20) for x in (182, 186, 190)]
    east = [room(0x02F00100, x, -20) for x in (2, 6, 10)]
    assert run_together(west + east).findings() == []


def test_a_teleport_in_mid_run_with_a_report_from_before_it():
    scene = player_running()
    scene.reports(2, [103.5, 107.5])
    scene.report(3.6, facing_east(110, 90))
    scene.send(3.5, PlayerTeleport(1))
    scene.position(3.5, PLAYER, room(0x01F00100, 20, -60), "teleport")
    for time, x in [(8, 20), (9, 24)]:
        scene.report(time, room(0x01F00100, x, -60))
    assert scene.findings() == []


def test_another_teleports_in_mid_run():
    scene = with_runner(RUN)
    scene.position(6.5, OTHER, facing_east(40), "teleport")
    scene.positions(7.5, OTHER, [44, 48])
    assert scene.findings() == []


def test_logging_out_and_in_elsewhere():
    scene = player_running()
    scene.reports(2, [103.5, 107.5])
    scene.create(1, OTHER, facing_east(80))
    scene.send(4, DeleteObject(OTHER))
    scene.send(10, PlayerCreate(PLAYER))
    scene.create(10, PLAYER, facing_east(20), instance=1)
    scene.create(10, OTHER, facing_east(30), instance=1)
    assert scene.findings() == []


@pytest.mark.parametrize("delay", [0, 1.5], ids=["duplicate", "late"])
def test_positions_that_come_again(delay):
    scene = with_runner(RUN)
    scene.messages += [(time + delay, *rest) for time, *rest in scene.messages[4:]]
    assert scene.findings() == []


def test_positions_out_of_order():
    scene = with_runner(RUN)
    _, direction, message = scene.messages.pop(-3)
    scene.send(5.1, message, direction)
    assert scene.findings() == []


def test_a_position_that_overtakes_its_motion():
    scene = Scene()
    scene.create(0, OTHER, facing_east(80))
    scene.positions(1, OTHER, RUN)
    scene.motion(2.1, OTHER, RUN_FORWARD)
    assert scene.findings() == []


def test_a_motion_that_overtakes_its_object():
    scene = Scene()
    scene.motion(0.9, OTHER, RUN_FORWARD)
    scene.create(1, OTHER, facing_east(80))
    scene.positions(1, OTHER, RUN)
    assert scene.findings() == []
