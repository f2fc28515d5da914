"""Doing, stopping and adopting: docs/spec/interpreter.md, sections 2 to 5 and 9."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from acmotion.core.body import requests
from acmotion.core.body.commit import enter_world, leave_world
from acmotion.core.collision.obstacle import CREATURE
from acmotion.core.content import motion_flags
from acmotion.core.content.motion_flags import DEFAULT_FLAGS
from acmotion.core.inbound.translate import payload_of
from acmotion.core.messages.movements import InterpretedMovement
from acmotion.core.messages.states import InterpretedState
from acmotion.core.motion import events
from acmotion.core.motion.interpreter import MAX_PENDING_MOTIONS
from acmotion.core.motion.jumping import jump
from acmotion.core.motion.params import RUN_KEY, MotionParams, MoveToParams
from acmotion.core.motion.payload import MovePayload, StatePayload
from acmotion.core.motion.state import Action
from acmotion.core.world import server_updates
from tests.kit.tiny_content import STILL, Level, command, do, place, playing, state, stop, tell

INPUTS = st.lists(
    st.tuples(
        st.sampled_from([do, stop, tell]),
        st.sampled_from(["Walk", "Run", "Side", "Turn", "Ready", "Crouch", "Wave", "Dead"]),
        st.booleans(),
        st.integers(0, 3),
    ),
    min_size=3,
    max_size=15,
)


def axes(recorded):
    return [(a.command, a.speed) for a in (recorded.forward, recorded.sidestep, recorded.turn)]


@given(INPUTS)
def test_commands_give_no_velocity_and_the_two_pending_queues_move_together(inputs):
    level = Level()
    body = level.spawn_local()
    interpreter = body.interpreter
    for call, name, runs, ticks in inputs:
        call(body, name)
        interpreter.set_hold_run(runs)
        assert body.velocity == STILL
        assert len(interpreter.pending) == len(interpreter.manager.pending)
        level.step(ticks)
    level.step_until(lambda: not interpreter.pending)
    assert (interpreter.manager.pending, interpreter.state.actions) == ([], [])


def test_there_is_one_path_for_the_local_player_other_players_and_monsters():
    level = Level()
    local = level.spawn_local()
    others = [level.spawn(id=0x50000002, player=True), level.spawn(id=0x80000003)]
    for key in ("Side", "Walk", "Turn"):
        do(local, key)
    for other in others:
        for axis in (("Side", 1.248), ("Walk", 1.0), ("Turn", 1.0)):
            other.interpreter.do_interpreted(command(axis[0]), MotionParams(speed=axis[1]))
    level.run(2)
    assert local.position().distance_to(place()) > 1
    for other in others:
        assert level.queue(other) == level.queue(local)
        assert other.origin == pytest.approx(local.origin)


@pytest.mark.parametrize("cycle", ["Ready", "Run"])
def test_animation_follows_commands_never_positions_velocities_or_silence(level, cycle):
    body = level.spawn()
    tell(body, cycle)
    server_updates.update_position(body, place(north=8), True, False)
    level.run(1)
    server_updates.update_vector(body, (0.0, 1e-5, 0.0), STILL)
    level.run(20)
    assert level.queue(body) == f"{cycle}@1"


@pytest.mark.parametrize(("name", "speed"), [("Run", 2.375), ("Walk", -0.65), ("Walk", 1.0)])
def test_inbound_states_are_not_adjusted_even_when_autonomous(level, name, speed):
    body = level.spawn(player=True)
    body.interpreter.set_hold_run(True)
    requests.apply_payload(body, StatePayload(command("NonCombat"), state(name, speed)), True)
    assert playing(body) == f"{name}@{speed:g}"


def test_an_empty_state_is_non_combat_and_ready_with_no_sidestep_or_turn(level):
    body = level.spawn()
    tell(body, "Walk", turn=1.0, style="HandCombat")
    requests.apply_payload(body, payload_of(InterpretedMovement(style=command("Invalid"))))
    level.run(1)
    assert (level.queue(body), body.sequence.omega) == ("Ready@1", STILL)


def test_forward_index_zero_is_invalid_and_leaves_the_cycle_alone(level):
    body = level.spawn()
    tell(body, "Run")
    invalid = InterpretedState(forward_command=command("Invalid"))
    requests.apply_payload(body, payload_of(InterpretedMovement(invalid)))
    assert playing(body) == "Run@1"


def test_the_order_is_style_forward_sidestep_turn_actions(level):
    body = level.spawn()
    tell(body, "Run", side=1.0, turn=1.0, actions=[("Wave", 1)])
    level.run(2)
    order = ["NonCombat", "Run", "Side", "Turn", "Wave"]
    assert level.codes(events.MOTION_DONE) == [command(name) for name in order]


def test_receiving_a_state_twice_does_not_restart_the_cycle(level):
    body = level.spawn()
    tell(body, "Run")
    level.run(0.6)
    before = (body.sequence.current, body.sequence.playhead)
    tell(body, "Run")
    assert (body.sequence.current, body.sequence.playhead) == before


@pytest.mark.parametrize(
    ("stamps", "is_new"),
    [
        ([1], True),
        ([0], False),
        ([5, 5], False),
        ([5, 4], False),
        ([5, 0x8005], False),
        ([0x3000, 0x6000, 0x7FFF, 0], True),
        ([5, 0x4004], True),
        ([5, 0x4005], False),
    ],
)
def test_actions_play_once_per_stamp_across_the_15_bit_wrap(level, stamps, is_new):
    body = level.spawn()
    tell(body, actions=[("Wave", stamp) for stamp in stamps])
    assert level.queue(body).count("Wave") == len(stamps) - 1 + is_new


def test_a_listed_ready_with_a_fresh_stamp_stops_the_legs(level):
    body = level.spawn()
    tell(body, "Run", actions=[("Ready", 1)])
    assert playing(body) == "Ready@1"


def test_a_stamp_is_used_up_even_if_its_action_fails(level):
    body = level.spawn()
    tell(body, actions=[("Cheer", 1), ("Wave", 1)])
    assert level.queue(body) == "Ready@1"


def test_only_the_local_player_skips_an_autonomous_action(level):
    sent = state()
    sent.actions.append(Action(command("Wave"), 2.0, 1, True))
    bodies = [level.spawn_local(), level.spawn()]
    for body in bodies:
        requests.apply_payload(body, StatePayload(sent.style, sent))
    assert [level.queue(body) for body in bodies] == ["Ready@1", "Wave@2 Ready@1"]


def test_an_action_sent_as_the_forward_command_plays_on_every_dispatch(level):
    body = level.spawn()
    tell(body, "Wave")
    body.interpreter.reapply()
    assert level.queue(body) == "Wave@1 Wave@1 Ready@1"


def test_six_actions_are_the_limit_except_from_the_server(level):
    body = level.spawn_local()
    assert [do(body, "Wave") for _ in range(7)] == [0] * 6 + [0x45]
    tell(body, actions=[("Wave", 1)])
    assert level.queue(body).count("Wave") == 7


@pytest.mark.parametrize(
    ("name", "code"), [("Crouch", 0x3F), ("Sitting", 0x40), ("Sleeping", 0x41), ("Wave", 0x42)]
)
def test_a_combat_stance_refuses_postures_and_chat_emotes(level, name, code):
    body = level.spawn_local()
    do(body, "HandCombat")
    assert (do(body, name), playing(body)) == (code, "Ready@1")


def test_the_tables_errors_are_passed_up_and_nothing_is_recorded(level):
    body = level.spawn_local()
    assert (do(body, "Sleeping"), stop(body, "Turn")) == (0x43, 0x43)
    assert body.interpreter.raw.is_at_rest()
    assert body.interpreter.state.is_at_rest()
    assert do(level.world.create(9, level.content.shape, None, 0), "Walk") == 0x07


def test_the_raw_state_keeps_what_was_asked_and_the_interpreted_what_is_played(level):
    body = level.spawn_local(run_rate=2.0)
    body.interpreter.set_hold_run(True)
    for key in ("Walk", "TurnLeft"):
        do(body, key)
    assert axes(body.interpreter.raw) == [(command("Walk"), 1), (0, 1), (command("TurnLeft"), 1)]
    assert axes(body.interpreter.state) == [(command("Run"), 2), (0, 1), (command("Turn"), -1.5)]
    stop(body, "TurnLeft")
    assert axes(body.interpreter.state)[2] == (0, -1.5)


def test_the_raw_state_never_records_run_forward(level):
    body = level.spawn_local()
    do(body, "Run")
    assert (playing(body), body.interpreter.raw.forward.command) == ("Run@1", command("Ready"))


def test_only_a_new_stance_resets_the_raw_forward_command(level):
    body = level.spawn_local()
    forwards = []
    for name in ("Walk", "NonCombat", "HandCombat"):
        do(body, name)
        forwards.append(body.interpreter.raw.forward.command)
    assert forwards == [command("Walk"), command("Walk"), command("Ready")]


def test_the_callers_parameters_carry_through(level):
    body = level.spawn_local()
    given = MotionParams(DEFAULT_FLAGS | motion_flags.AUTONOMOUS, 2.0, action_stamp=9)
    requests.do_motion(body, command("Wave"), given)
    (action,) = body.interpreter.raw.actions
    assert (action.speed, action.stamp, action.autonomous) == (2, 9, True)


@pytest.mark.parametrize(
    ("flag", "at_rest"),
    [
        (motion_flags.MODIFY_RAW_STATE, (True, False)),
        (motion_flags.MODIFY_INTERPRETED_STATE, (False, True)),
    ],
)
def test_each_state_is_recorded_only_if_its_flag_says_so(level, flag, at_rest):
    body = level.spawn_local()
    requests.do_motion(body, command("Walk"), MotionParams(DEFAULT_FLAGS & ~flag))
    assert (body.interpreter.raw.is_at_rest(), body.interpreter.state.is_at_rest()) == at_rest


@pytest.mark.parametrize(("sets_key", "turn"), [(True, 1.5), (False, 1.0)])
def test_a_hold_key_is_either_set_for_all_axes_or_kept_for_one(level, sets_key, turn):
    body = level.spawn_local(run_rate=2.0)
    flags = DEFAULT_FLAGS if sets_key else DEFAULT_FLAGS & ~motion_flags.SET_HOLD_KEY
    requests.do_motion(body, command("Walk"), MotionParams(flags, hold_key=RUN_KEY))
    do(body, "Turn")
    body.interpreter.reapply()
    assert (playing(body), body.interpreter.state.turn.speed) == ("Run@2", turn)


def test_the_same_hold_key_dispatches_nothing_and_a_new_one_leaves_a_stander_standing(level):
    body = level.spawn_local()
    level.step()
    body.interpreter.set_hold_run(False)
    assert body.interpreter.pending == []
    before = (body.sequence.current, body.sequence.playhead)
    body.interpreter.set_hold_run(True)
    assert (body.sequence.current, body.sequence.playhead) == before


def test_what_is_not_a_creature_is_not_adjusted_and_needs_no_footing(level):
    door = level.world.create(1, level.content.shape, level.content.table, 0)
    door.interpreter.set_hold_run(True)
    assert (do(door, "Walk"), do(door, "Back"), playing(door)) == (0, 0x43, "Walk@1")


def test_a_creature_starts_out_falling_until_it_is_placed(level):
    body = level.world.create(1, level.content.shape, level.content.table, CREATURE)
    assert playing(body) == "Falling@1"
    enter_world(body, place())
    assert (level.queue(body), body.interpreter.pending) == ("Ready@1", [])


def test_a_body_in_no_cell_is_flushed_after_every_call(level):
    body = level.spawn()
    leave_world(body)
    do(body, "Dead")
    assert (level.queue(body), body.interpreter.pending) == ("Dead@1", [])


def test_death_flushes_whatever_was_queued(level):
    body = level.spawn()
    tell(body, actions=[("Wave", 1), ("Wave", 2)])
    tell(body, "Dead")
    assert level.queue(body) == "Any>Dead@1 Dead@1"
    assert level.codes(events.MOTION_FLUSHED).count(command("Wave")) == 2


def test_stop_completely_clears_the_axes_but_keeps_stance_and_hold_key(level):
    level.content.cycle("Run", style="HandCombat")
    level.content.link("Run", "Ready", style="HandCombat")
    body = level.spawn_local()
    interpreter = body.interpreter
    interpreter.set_hold_run(True)
    assert [do(body, name) for name in ("HandCombat", "Walk", "Side", "Turn")] == [0] * 4
    level.run(1)
    interpreter.stop_completely()
    assert (level.queue(body), len(interpreter.pending)) == ("Run>Ready@1 HandCombat@1", 1)
    assert (body.sequence.velocity, body.sequence.omega) == (STILL, STILL)
    assert (interpreter.raw.is_at_rest(), interpreter.state.is_at_rest()) == (True, True)
    assert (interpreter.raw.style, interpreter.raw.hold_key) == (command("HandCombat"), RUN_KEY)


def test_stop_completely_leaves_a_falling_body_its_velocity(level):
    body = level.spawn_local()
    do(body, "Walk")
    jump(body.interpreter, 1.0)
    level.step(3)
    before = body.velocity
    body.interpreter.stop_completely()
    assert body.velocity == before != STILL


def test_a_remote_run_rate_is_learned_from_running_or_from_a_move_to(level):
    body = level.spawn()
    interpreter = body.interpreter
    assert interpreter.max_speed() == 4
    tell(body, "Run", 2.375)
    tell(body, "Walk")
    assert interpreter.max_speed() == interpreter.adjusted_max_speed() == 9.5
    move = MovePayload(command("NonCombat"), 0, place(north=5), MoveToParams(), 1.5)
    requests.apply_payload(body, move)
    assert interpreter.max_speed() == 6


def test_the_local_run_rate_is_its_own_whatever_the_server_plays(level):
    body = level.spawn_local(run_rate=2.0)
    tell(body, "Run", 3.0)
    assert (body.interpreter.max_speed(), body.interpreter.adjusted_max_speed()) == (8, 12)


def test_motions_do_not_pile_up_on_a_body_too_far_away_to_play_them(level):
    level.spawn_local()
    far = level.spawn(place(east=80, north=90))
    level.step(2)
    for stamp in range(1, MAX_PENDING_MOTIONS):
        tell(far, actions=[("Wave", stamp)])
        level.step()
    tell(far, "Walk")
    interpreter = far.interpreter
    assert len(interpreter.pending) == len(interpreter.manager.pending) <= MAX_PENDING_MOTIONS
    assert max(len(far.sequence.nodes), len(interpreter.state.actions)) < MAX_PENDING_MOTIONS / 2
    assert playing(far) == "Walk@1"
