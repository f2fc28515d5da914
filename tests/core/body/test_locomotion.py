"""One pipeline moves everybody, and on the ground only the animation does."""

import math

import pytest

from acmotion.core.body.requests import do_motion, stop_motion
from acmotion.core.content.commands import WALK_FORWARD
from acmotion.core.motion.params import MotionParams
from acmotion.core.motion.rates import Abilities
from acmotion.core.space.cells import world_point
from tests.kit.positions import at
from tests.kit.server_updates import DT, follow, order, report, standing, throw
from tests.kit.shapes import box
from tests.kit.worlds import TICK_S, near, new_world, prop, snapshot, tick

HERE = at(100, 100)


def outing(start, **options):
    """The path of a run with a turn, a leap and a correction, from its start."""
    world = new_world()
    body = standing(world, start, **options)
    east, north, _ = world_point(body.cell, body.origin)
    path = []
    for count in range(120):
        if count in (0, 50):
            order(body, "RunForward" if count else "WalkForward", turn=0.3)
        elif count == 20:
            throw(body, 1, 1, 4)
        elif count == 70:
            report(body, at(body.origin[0] + 2, body.origin[1], block=body.cell >> 16))
        tick(world)
        x, y, z = world_point(body.cell, body.origin)
        path += [x - east, y - north, z, body.heading(), body.sequence.playhead]
    return path


def test_the_same_messages_move_a_player_and_a_monster_alike():
    assert outing(HERE, id=0x50000001, player=True) == outing(HERE, id=0x80000001)


def test_the_local_player_runs_the_same_pipeline():
    paths = []
    for abilities in (None, Abilities()):
        world = new_world()
        body = standing(world, HERE, abilities=abilities)
        order(body, "RunForward", turn=0.5)
        paths.append(follow(world, body, 40))
    assert paths[0] == paths[1]


def test_landblock_edges_are_invisible():
    assert outing(at(189, 189, block=0xA9B3)) == near(outing(HERE), 1e-6)


def test_walking_and_turning_leave_velocity_and_omega_at_exactly_zero(world):
    body = standing(world, HERE)
    order(body, "RunForward", turn=1.0)
    speeds = []
    for _ in range(70):
        tick(world)
        assert (body.velocity, body.omega) == ((0, 0, 0), (0, 0, 0))
        speeds.append(math.hypot(*body.cached_velocity))
    assert sum(speeds[30:]) / 40 == near(4, 0.05)


def test_turning_is_the_tables_rate(world):
    body = standing(world, HERE)
    order(body, turn=1.0)
    tick(world, 5)
    before = body.heading()
    tick(world, 30)
    assert body.heading() - before == near(math.degrees(1.5), 0.01)


def test_a_short_key_tap_moves_only_as_far_as_its_links(world):
    player = standing(world, HERE, abilities=Abilities())
    do_motion(player, WALK_FORWARD, MotionParams())
    first = follow(world, player, 2, TICK_S)
    stop_motion(player, WALK_FORWARD, MotionParams())
    path = follow(world, player, 60, TICK_S)
    assert first[-1][1] - 100 < 3.12 * TICK_S  # far below the walking speed
    assert 100 < path[-1][1] < 101
    assert path[-1] == path[30]


def test_root_motion_is_scaled_with_the_body(world):
    small, large = (standing(world, at(x, 100), scale=size) for x, size in [(100, 1.0), (110, 2.0)])
    for body in (small, large):
        order(body, "WalkForward")
    tick(world, 40)
    assert large.origin[1] - 100 == near(2 * (small.origin[1] - 100))


def test_a_runner_on_a_slope_is_on_the_surface_in_every_quantum(world):
    body = standing(world, at(30, 60, 101, block=0xAAB4, heading=80))
    order(body, "RunForward")
    for second in range(1, 6):
        for x, _, z in follow(world, body, 25):
            assert z == near(100.005 + (x - 24) / 6, 0.001)
        x = 30 + 4.2 * second
        report(body, at(x, 60 + 0.7 * second, 100.005 + (x - 24) / 6, block=0xAAB4, heading=80))
        assert body.is_grounded()
    assert body.origin[0] > 48


@pytest.mark.parametrize("upwards", [0.3, 5])
def test_a_remote_jump_has_one_quantum_without_gravity(world, upwards):
    body = standing(world, HERE)
    throw(body, 0, 0, upwards)
    assert follow(world, body, 1)[0][2] == near(100.005 + upwards * DT)
    assert (body.velocity, body.on_walkable, body.gravity) == ((0, 0, upwards), False, -9.8)


def test_a_remote_jump_in_a_running_state_is_flat(world):
    body = standing(world, HERE)
    order(body, "RunForward")
    throw(body, 0, 4, 5)
    tick(world, 1, DT)
    assert body.velocity == near((0, 4, 0))
    assert max(z for _, _, z in follow(world, body, 30)) < 100.21


def test_stopping_is_not_a_velocity_reset(world):
    body = standing(world, HERE)
    throw(body, 4, 0, 0)
    body.interpreter.stop_completely()
    order(body)
    assert body.velocity == (4, 0, 0)


@pytest.mark.parametrize(
    "position",
    [HERE, at(60, 61, 106, block=0xAAB4), at(20, -60, 0.005, block=0x01F0, room=0x100)],
    ids=["flat", "slope", "indoors"],
)
def test_rest_is_bit_stable(world, position):
    body = standing(world, position)
    before = snapshot(body)
    tick(world, 600)
    assert snapshot(body) == before


def test_a_failed_sweep_keeps_the_origin_exactly_and_the_whole_turn(world):
    body = standing(world, at(36, 34, block=0xA9B3))
    order(body, "RunForward")
    path = follow(world, body, 100)
    assert set(path[50:]) == {path[50]}
    order(body, "RunForward", turn=0.01)
    tick(world, 1, DT)
    before = body.heading()
    tick(world, 1, DT)
    assert (body.origin, body.cached_velocity) == (path[50], (0, 0, 0))
    assert body.heading() > before


def test_a_resting_body_does_not_notice_that_its_ground_has_gone(world):
    table = prop(world, at(100, 100, 100), box(1, 2), state=0)
    body = standing(world, at(100, 100, 102.01))
    world.remove(table)
    tick(world, 30)
    assert (body.origin[2], body.is_grounded()) == (near(102.005), True)
