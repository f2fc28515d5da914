"""The page's keys on a simulated clock, as the other client sees them."""

import json
import math

import pytest

from acmotion.errors import MoveRefusedError
from acmotion.values.position import Position
from acmotion.viewer.play.inputs import Inputs
from tests.kit.sandboxes import START, assert_same_view, pair, seen, teleport

BY_THE_EDGE = Position(0xAAB40039, (180, 20, 100), heading=90)


def driven(place=None):
    network, mover, observer = pair(place)
    inputs = Inputs(mover, None)

    def key(name, down=True, then=0.0):
        assert inputs.obey(json.dumps({"type": "key", "key": name, "down": down})) == 0
        network.run(then)

    return network, mover, observer, key


@pytest.mark.parametrize("going", ["forward", "auto_run"])
def test_the_watcher_runs_on_after_a_running_jump(going):
    _, mover, observer, key = driven()
    key(going, then=1)
    key("jump", then=0.5)
    key("jump", down=False, then=6)
    own, other = seen(mover), seen(observer, mover)
    assert own.motion == other.motion == "RunForward"
    assert own.position.distance_to(other.position) < 1


@pytest.mark.parametrize("order", [("auto_run", "walk"), ("walk", "auto_run")])
def test_the_walk_key_waits_for_auto_run_to_end(order):
    _, mover, observer, key = driven()
    for name in order:
        key(name, then=1)
    assert seen(mover).motion == seen(observer, mover).motion == "RunForward"
    key("forward", then=1)
    assert seen(mover).motion == seen(observer, mover).motion == "WalkForward"


@pytest.mark.parametrize("jumps", [False, True])
@pytest.mark.parametrize("going", ["forward", "auto_run"])
def test_the_player_stops_at_the_edge_of_the_world(going, jumps):
    network, mover, observer, key = driven(BY_THE_EDGE)
    key(going, then=0.8)
    if jumps:
        key("jump", then=0.5)
        key("jump", down=False)
    network.run(6)
    assert mover.edge.stops and seen(mover).motion == "Ready"
    assert seen(mover).position.origin[0] == pytest.approx(192, abs=0.5)
    assert seen(mover).position.distance_to(seen(observer, mover).position) < 0.5
    for each in (mover, observer):
        teleport(network, each, START)
    network.run(4)
    assert math.dist(seen(mover).position.origin, START.origin) < 1.5
    assert_same_view(mover, observer)


def test_a_release_is_accepted_where_a_press_is_not():
    _, mover, _, key = driven()
    key("forward")
    mover.controller.body.home = None
    with pytest.raises(MoveRefusedError):
        key("turn_left")
    key("forward", down=False)
    assert mover.controller.held_keys() == []


def test_a_click_goes_there_until_a_key_is_pressed_and_a_failure_is_told_once():
    network, mover, _ = pair()
    inputs = Inputs(mover, None)

    def click(place):
        inputs.obey(json.dumps({"type": "go", "point": place.world_coordinates}))
        network.run(1)

    click(START.moved(40))
    assert inputs.walks.way() == [pytest.approx(START.moved(40).world_coordinates)]
    inputs.obey(json.dumps({"type": "key", "key": "stop", "down": True}))
    assert (inputs.walks.way(), inputs.walks.take_failure()) == ([], None)
    click(START.moved(5, 0, 30))
    network.run(1)
    assert "there is no path" in inputs.walks.take_failure()
    assert inputs.walks.take_failure() is None
