"""Jumping and the ground: docs/spec/interpreter.md, section 6."""

import math

import pytest

from acmotion.core.content.motion_flags import DEFAULT_FLAGS, NO_JUMP_DURING_LINK
from acmotion.core.motion.jumping import charge_jump, jump, state_velocity
from acmotion.core.motion.params import MotionParams
from acmotion.core.world import server_updates
from tests.kit.tiny_content import STILL, Level, command, do, place, playing, stop, tell, walker


@pytest.mark.parametrize(
    ("keys", "runs", "velocity"),
    [
        (["Walk"], False, (0, 3.12)),
        (["Back"], False, (0, -2.028)),
        (["SideStepLeft"], False, (-1.56, 0)),
        (["Turn"], True, (0, 0)),
        (["Walk"], True, (0, 9.5)),
        (["Walk", "Side"], True, (3.45178, 8.85072)),
    ],
)
def test_a_jump_launches_at_the_state_velocity(level, keys, runs, velocity):
    body = level.spawn_local()
    body.interpreter.set_hold_run(runs)
    for key in keys:
        do(body, key)
    assert jump(body.interpreter, 1.0) == 0
    assert body.velocity == pytest.approx((*velocity, 9.08653), abs=1e-5)


def test_a_zero_state_velocity_stays_zero_at_a_negative_run_rate(level):
    assert state_velocity(level.spawn_local(run_rate=-1.0).interpreter) == STILL


def test_running_off_a_ledge_is_a_jump_with_no_lift(level):
    body = level.spawn_local()
    do(body, "Walk")
    body.floor_z = -math.inf
    level.step_until(lambda: not body.is_grounded())
    assert (playing(body), body.velocity) == ("Falling@1", pytest.approx((0, 3.12, 0)))


def test_a_stander_thrown_into_the_air_keeps_the_velocity_it_was_given(level):
    body = level.spawn(place(heading=90))
    server_updates.update_vector(body, (1.0, 2.0, 5.0), STILL)
    level.step()
    assert (playing(body), body.velocity[:2]) == ("Falling@1", pytest.approx((1, 2)))


def test_the_air_needs_no_special_cases(level):
    body = level.spawn_local()
    jump(body.interpreter, 1.0)
    level.step(3)
    velocity = body.velocity
    assert (do(body, "Wave"), do(body, "Side"), stop(body, "Side")) == (0x24, 0, 0)
    tell(body, "Run", 2.0, turn=1.0)
    assert (playing(body), body.velocity) == ("Falling@1", velocity)
    level.step_until(body.is_grounded)
    assert body.heading() > 90
    assert (playing(body), body.origin[:2]) == ("Run@2", place().origin[:2])


def test_a_long_jump_holds_back_travel_but_not_turning(level):
    body = level.spawn_local()
    charge_jump(body.interpreter)
    for key in ("Walk", "Side", "Turn"):
        do(body, key)
    body.interpreter.set_hold_run(True)
    level.run(1)
    assert (playing(body), body.origin) == ("Turn@1.5", place().origin)


@pytest.mark.parametrize("key", ["Walk", "Side", "Turn"])
def test_a_charge_arms_a_long_jump_only_when_standing_still(level, key):
    body = level.spawn_local()
    do(body, key)
    assert (charge_jump(body.interpreter), body.interpreter.standing_long_jump) == (0, False)


def test_a_charge_can_begin_in_the_air_but_a_jump_cannot(level):
    interpreter = level.spawn_local().interpreter
    jump(interpreter, 1.0)
    assert (charge_jump(interpreter), interpreter.standing_long_jump) == (0, False)
    assert jump(interpreter, 1.0) == 0x24


@pytest.mark.parametrize(
    ("forward", "load", "charge_error", "jump_error"),
    [
        ("Ready", 1.99, 0, 0),
        ("Ready", 2.0, 0x49, 0x49),
        ("Crouch", 0.0, 0x48, 0x48),
        ("Crouch", 2.0, 0x49, 0x49),
        ("Pickup", 0.0, 0, 0x48),
    ],
)
def test_load_and_posture_refuse_a_charge_or_a_jump(forward, load, charge_error, jump_error):
    level = Level(walker())
    level.content.cycle("Pickup")
    body = level.spawn_local(load=load)
    do(body, forward)
    level.run(1)
    interpreter = body.interpreter
    assert (charge_jump(interpreter), jump(interpreter, 1.0)) == (charge_error, jump_error)
    assert body.is_grounded() == bool(jump_error)


@pytest.mark.parametrize(
    "get_up",
    [lambda body: do(body, "Ready"), tell, lambda body: body.interpreter.stop_completely()],
    ids=["key", "server", "stop completely"],
)
def test_getting_up_blocks_a_jump_until_its_link_has_played(level, get_up):
    body = level.spawn_local()
    do(body, "Crouch")
    level.run(1)
    get_up(body)
    level.step()
    assert jump(body.interpreter, 1.0) == 0x48
    level.run(0.3)
    assert jump(body.interpreter, 1.0) == 0


@pytest.mark.parametrize(("ticks", "error"), [(1, 0), (8, 0x48)])
def test_only_the_oldest_pending_motion_can_block_a_jump(level, ticks, error):
    body = level.spawn_local()
    do(body, "Wave")
    body.interpreter.do_motion(command("Wave"), MotionParams(DEFAULT_FLAGS | NO_JUMP_DURING_LINK))
    level.step(ticks)
    assert jump(body.interpreter, 1.0) == error


def test_unknown_attributes_refuse_a_jump_and_that_disarms_the_long_jump(level):
    interpreter = level.spawn_local().interpreter
    interpreter.abilities.known = False
    charge_jump(interpreter)
    assert (jump(interpreter, 1.0), interpreter.standing_long_jump) == (0x47, False)


def test_a_taut_leash_refuses_a_jump(level):
    body = level.spawn_local()
    server_updates.update_position(body, place(north=80), True, False)
    assert jump(body.interpreter, 1.0) == 0x47
