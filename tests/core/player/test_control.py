"""Jumps, who is in control, and when positions are sent: docs/spec/interpreter.md, section 8."""

import pytest

from acmotion.core.messages.actions import AutonomousPosition, Jump, MoveToState, PositionReport
from acmotion.core.messages.movements import InterpretedMovement
from acmotion.core.messages.states import InterpretedState
from acmotion.core.motion import codes, events
from tests.kit.keyboard import Keyboard
from tests.kit.tiny_content import STILL, command, place, walker


def test_a_long_jump_is_armed_by_the_press_and_launched_by_the_release(game):
    game.controller.take_control()
    game.controller.press_jump()
    game.press("Walk")
    game.run(1.2)
    assert (game.played(), game.body.origin) == ("Ready@1", place().origin)
    assert [each.standing_long_jump for each in game.sent()] == [True, True]
    game.controller.release_jump()
    assert game.body.velocity == pytest.approx((0, 9.5, 9.08653), abs=1e-5)


def test_a_charge_begun_on_the_move_arms_nothing(game):
    game.press("Walk")
    game.controller.press_jump()
    game.run(1)
    assert game.played() == "Run@2.375"
    assert [each.standing_long_jump for each in game.sent()] == [False, False]


def test_a_jump_leaves_the_ground_once_and_its_message_is_in_body_axes(game):
    game.body.set_heading(90.0)
    game.press("Walk")
    game.controller.press_jump()
    game.run(0.52)
    game.controller.release_jump(0.5)
    (jump,) = game.sent(Jump)
    assert (jump.extent, jump.velocity) == (0.5, pytest.approx((0, 9.5, 6.42515), abs=1e-5))
    assert game.body.velocity == pytest.approx((9.5, 0, 6.42515), abs=1e-5)
    assert game.played() == "Falling@1"
    game.run(3)
    assert len(game.codes(events.LEFT_GROUND)) == 1


@pytest.mark.parametrize(
    ("style", "seconds", "extent"),
    [("NonCombat", 0.4, 0.4), ("NonCombat", 1.9, 1.0), ("DualWieldCombat", 0.4, 0.5)],
)
@pytest.mark.parametrize("frames", [1, 10])
def test_the_extent_depends_on_the_time_held_not_on_frames(style, seconds, extent, frames):
    content = walker()
    content.stance("DualWieldCombat")
    game = Keyboard(content)
    game.server_plays(style=style)
    game.run(1)
    for _ in range(frames):
        game.controller.press_jump()
        game.world.advance(game.world.now + seconds / frames)
    game.controller.release_jump()
    assert game.sent(Jump)[0].extent == pytest.approx(extent)


def test_a_tap_inside_one_tick_still_rises_35_centimetres(game):
    game.controller.press_jump()
    game.controller.release_jump()
    assert game.sent(Jump)[0].extent == pytest.approx(0.001)
    heights = []
    game.step_until(lambda: heights.append(game.body.origin[2]) or game.body.is_grounded())
    assert max(heights) == pytest.approx(0.35, abs=0.005)


def test_a_refused_charge_or_jump_sends_nothing(game):
    game.inbound.abilities.load = 2.0
    assert game.controller.press_jump() == codes.TOO_LOADED_TO_JUMP
    game.controller.release_jump()
    assert game.sent(PositionReport) == []
    game.inbound.abilities.load = 0.0
    for expected in (0, codes.IN_THE_AIR):
        game.controller.press_jump()
        assert game.controller.release_jump() == expected
    assert len(game.sent(Jump)) == 1


def test_keys_are_reported_in_the_air_and_positions_are_not(game):
    game.controller.press_jump()
    game.run(1)
    game.controller.release_jump()
    game.sent()
    game.step()
    game.press("Turn")
    game.run(1.5)
    assert [(each.type, each.contact) for each in game.sent(PositionReport)] == [
        ("move_to_state", False)
    ]


def test_our_own_echo_changes_nothing(game):
    game.press("Walk")
    game.run(1)
    before = (game.queue(game.body), game.body.sequence.playhead)
    echo = InterpretedState(forward_command=command("Run"), forward_speed=9.0)
    game.server_moves(InterpretedMovement(echo), autonomous=True)
    assert (game.queue(game.body), game.body.sequence.playhead) == before
    assert (game.body.interpreter.run_rate(), game.controller.server_controlled) == (2.375, False)


def test_a_motion_from_the_server_takes_control_and_ends_auto_run_and_the_charge(game):
    game.controller.toggle_auto_run()
    game.controller.press_jump()
    game.sent()
    game.server_plays("Crouch")
    game.run(2)
    game.controller.release_jump()
    assert (game.played(), game.controller.server_controlled) == ("Crouch@1", True)
    assert game.sent((Jump, MoveToState)) == []
    assert game.body.is_grounded()


def test_a_walk_ordered_by_the_server_is_not_reported_or_upset_by_idle_input(game):
    game.server_walks_to(place(north=5))
    game.step(5)
    game.controller.set_run_key(True)
    game.controller.turn_by_mouse(0.0)
    game.controller.lose_focus()
    game.run(3)
    assert (game.codes(events.MOVE_DONE), game.sent()) == ([0], [])


def test_one_key_press_ends_the_servers_walk(game):
    game.server_walks_to(place(north=10))
    game.run(1)
    game.press("Back")
    assert game.codes(events.MOVE_DONE) == [codes.CANCELLED]
    assert (game.played(), game.reported()) == ("Walk@-1.54375", ["Back"])


def test_a_jump_ends_the_servers_walk(game):
    game.server_walks_to(place(north=10))
    game.run(1)
    game.controller.press_jump()
    assert game.body.is_moving_to()
    game.controller.release_jump()
    assert game.codes(events.MOVE_DONE) == [codes.CANCELLED]


def test_a_key_already_down_resumes_unreported_after_the_walk_and_its_animations(game):
    game.press("Back")
    game.sent()
    game.server_walks_to(place(north=3))
    game.step_until(lambda: not game.body.is_moving_to())
    assert (game.codes(events.MOVE_DONE), game.played()) == ([0], "Ready@1")
    game.run(0.3)
    assert (game.played(), game.sent()) == ("Walk@-1.54375", [])


def test_a_key_released_under_the_servers_control_is_forgotten_silently(game):
    game.press("Walk")
    game.sent()
    game.server_plays("Crouch")
    game.release("Walk")
    game.run(2)
    assert (game.played(), game.sent()) == ("Crouch@1", [])


def test_taking_control_stops_interpolating(game):
    game.body.need_interpolation().add(place(east=3), False, 100.0)
    game.press("Turn")
    game.run(1)
    assert game.body.origin == place().origin


@pytest.mark.parametrize(
    "attempt",
    [
        lambda controller: controller.press(command("Walk")),
        lambda controller: controller.toggle_auto_run(),
        lambda controller: controller.perform(command("Wave")),
        lambda controller: controller.perform(command("Ready")),
        lambda controller: controller.turn_by_mouse(1.0),
        lambda controller: controller.full_stop(),
    ],
)
def test_the_dead_stay_down(game, attempt):
    game.server_plays("Dead")
    attempt(game.controller)
    game.run(1)
    assert game.played() == "Dead@1"
    assert (game.controller.held_keys(), game.controller.auto_run) == ([], False)


def test_a_teleport_ends_auto_run_and_the_flight(game):
    game.controller.toggle_auto_run()
    game.controller.press_jump()
    game.controller.release_jump()
    game.step(3)
    game.server_puts(place(east=10), teleport=True)
    assert (game.body.velocity, game.played(), game.reported()[-1]) == (STILL, "Ready@1", "")


def test_a_teleport_ends_the_servers_walk(game):
    game.server_walks_to(place(north=10))
    game.server_puts(place(east=10), teleport=True)
    assert (game.codes(events.MOVE_DONE), game.played()) == ([codes.TELEPORTED], "Ready@1")


def test_a_key_still_held_carries_on_after_a_teleport(game):
    game.press("Walk")
    game.server_puts(place(east=10), teleport=True)
    assert (game.played(), game.reported()) == ("Run@2.375", ["Walk", "Walk"])


def test_a_teleport_does_not_report_what_the_server_had_already_stopped(game):
    game.press("TurnLeft")
    game.controller.toggle_auto_run()
    game.server_plays()
    game.release("TurnLeft")
    game.server_puts(place(east=10), teleport=True)
    assert (game.played(), game.reported()[-1]) == ("Ready@1", "")


def test_a_forced_position_is_answered_at_once_with_all_four_counters(game):
    game.server_plays()
    game.server_plays()
    game.server_plays()
    game.server_puts(place(east=1), teleport=True)
    game.server_puts(place(east=2), force=True)
    game.server_puts(place(east=3), force=True)
    answer = game.sent(AutonomousPosition)[-1]
    assert answer.position.origin == place(east=3).origin
    counters = (answer.server_control_seq, answer.teleport_seq, answer.force_position_seq)
    assert (answer.instance_seq, counters) == (7, (3, 1, 2))


def ticks_until_a_position(game):
    game.sent()
    return game.step_until(lambda: game.sent(AutonomousPosition))


@pytest.mark.parametrize("key", ["Walk", "Turn"])
def test_a_position_is_due_a_second_after_the_last_report_of_either_kind(game, key):
    game.controller.set_run_key(True)
    game.run(0.6)
    game.press(key)
    assert ticks_until_a_position(game) in (25, 26)
    assert ticks_until_a_position(game) in (25, 26)


def test_a_move_to_state_does_not_count_as_having_sent_the_position(game):
    game.step()
    game.press("Walk")
    game.run(0.4)
    game.release("Walk")
    game.run(0.4)
    game.controller.report()
    assert ticks_until_a_position(game) in (25, 26)


@pytest.mark.parametrize("elsewhere", [place(east=-10), place(up=-1)], ids=["cell", "plane"])
def test_a_position_is_due_at_once_on_a_new_cell_or_contact_plane(game, elsewhere):
    game.step()
    game.server_puts(elsewhere, teleport=True)
    assert ticks_until_a_position(game) == 1


def test_a_caller_that_knows_only_the_held_keys_can_jump(game):
    for _ in range(10):
        game.controller.hold_only([command("Walk")], jump_key=True)
        game.step()
    game.controller.hold_only([command("Walk")])
    assert [each.extent for each in game.sent(Jump)] == [pytest.approx(0.4)]
