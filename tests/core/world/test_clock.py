"""How time becomes passes and quanta."""

import math

import pytest

from acmotion.core.body.commit import place
from acmotion.core.motion.rates import Abilities
from acmotion.core.space.scalars import f32
from acmotion.core.world.script import Script
from tests.kit.positions import at
from tests.kit.server_updates import order, throw
from tests.kit.worlds import near, new_world, put, snapshot, spawn, tick


def drifter(world):
    """A body that goes east at 1 m/s, so that its x tells the time that it was given."""
    body = put(world, at(100, 100, 150), state=0)
    throw(body, 1, 0, 0)
    return body


@pytest.mark.parametrize(
    ("rate", "quantum"), [(30, 1 / 30), (60, 1 / 30), (50, 0.04), (144, 5 / 144)]
)
def test_the_quantum_depends_on_the_hosts_frame_rate(rate, quantum):
    world = new_world()
    body = drifter(world)
    passes = [frame / rate for frame in range(1, 5 * rate) if world.advance(frame / rate)]
    assert passes == near([quantum * count for count in range(1, len(passes) + 1)], 1e-9)
    assert body.origin[0] - 100 == near(passes[-1])


@pytest.mark.parametrize(
    ("gap", "quanta"),
    [(0.2, [0.2]), (0.45, [0.2, 0.2, 0.05]), (0.42, [0.2, 0.2]), (1.9, [0.2] * 9 + [0.1])],
)
def test_a_long_gap_is_spent_in_quanta_of_at_most_a_fifth_of_a_second(gap, quanta):
    world = new_world()
    body = put(world, at(100, 100, 150))
    world.advance(gap)
    # From rest a body does not move in its first quantum, so the fall shows how long that was.
    fallen = 4.9 * (sum(quanta) ** 2 - quanta[0] ** 2)
    assert (body.update_time, 150 - body.origin[2]) == near((sum(quanta), fallen))


def test_what_is_too_short_for_a_last_quantum_is_still_owed():
    world = new_world()
    body = drifter(world)
    world.advance(0.42)
    world.advance(0.46)
    assert body.origin[0] == near(100.46)


def test_a_stall_of_over_two_seconds_moves_nothing():
    world = new_world()
    body = drifter(world)
    world.advance(2.01)
    assert body.origin[0] == 100
    world.advance(2.11)
    assert body.origin[0] == near(100.1)


def test_a_clock_that_steps_back_runs_no_pass_and_integrates_nothing_twice():
    world = new_world()
    body = drifter(world)
    world.advance(1.0)
    assert not world.advance(0.5)
    assert world.advance(0.6)
    assert body.origin[0] == near(101)
    world.advance(0.7)
    assert body.origin[0] == near(101.1)


@pytest.mark.parametrize("time", [math.nan, math.inf])
def test_a_time_that_is_not_finite_is_an_error(time):
    with pytest.raises(ValueError, match="finite"):
        new_world().advance(time)


def test_a_clock_too_large_to_count_fifths_of_a_second_does_not_hang():
    world = new_world()
    world.advance(2.0**52)
    body = drifter(world)
    world.advance(2.0**52 + 1)
    assert 100 < body.origin[0] <= 101.001


def test_hosts_at_multiples_of_30_hz_produce_the_same_trace():
    def trace(rate):
        world = new_world()
        body = spawn(world, at(100, 100))
        order(body, "RunForward", turn=0.5)
        return [snapshot(body) for frame in range(1, 2 * rate) if world.advance(frame / rate)]

    assert trace(30) == trace(60) == trace(120) == trace(240)


def test_one_object_can_be_brought_up_to_date_between_passes():
    world = new_world()
    early, other = drifter(world), put(world, at(110, 100, 150), state=0)
    throw(other, 1, 0, 0)
    assert not world.advance(0.01)
    world.update_one(early)
    assert (early.origin[0], other.origin[0]) == near((100.01, 110))
    world.advance(0.04)
    assert (early.origin[0], other.origin[0]) == near((100.04, 110.04))


def test_objects_take_their_turns_by_ascending_id_and_each_finishes_first():
    world = new_world()
    second = spawn(world, at(100, 103, heading=180), id=9)
    first = spawn(world, at(100, 100), id=2)
    for body in (second, first):
        order(body, "RunForward")
    world.advance(1.9)
    assert world.in_order == [first, second]
    assert first.origin[1] > 101.55
    assert second.origin[1] > 102.5


def test_a_distant_object_freezes_never_catches_up_and_sits_out_the_pass_that_wakes_it():
    world = new_world()
    player = spawn(world, at(3, 100), abilities=Abilities())
    body = spawn(world, at(100, 100))
    order(body, "RunForward")
    before = body.origin, body.sequence.playhead
    tick(world, 30)
    place(player, at(5, 100))
    tick(world)
    assert (body.active, (body.origin, body.sequence.playhead)) == (True, before)
    tick(world)
    assert body.sequence.playhead == near(before[1] + 1)


@pytest.mark.parametrize("dt", [1 / 30, 0.2])
def test_a_script_gives_one_quantum_a_tick_at_either_limit_of_its_step(dt):
    world = new_world()
    body = put(world, at(100, 100, 150), state=0)
    throw(body, 0, 0, 1)
    script = Script(world, [], dt)
    for count in range(1, 500):
        script.step()
        assert body.origin[2] - 150 == near(count * f32(dt), 1e-9)
