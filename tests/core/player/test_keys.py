"""Keys, postures, auto-run and the mouse: docs/spec/interpreter.md, section 8.1."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from acmotion.core.messages.actions import PositionReport
from acmotion.core.messages.states import Action, RawState
from acmotion.core.motion import codes, events
from acmotion.core.motion.params import RUN_KEY
from acmotion.core.player.controller import MOVEMENT_KEYS
from tests.kit.keyboard import Keyboard
from tests.kit.tiny_content import STILL, command, place

KEYS = {
    "Walk": "Run@2.375",
    "Back": "Walk@-1.54375",
    "Side": "Side@2.964",
    "SideStepLeft": "Side@-2.964",
    "Turn": "Turn@1.5",
    "TurnLeft": "Turn@-1.5",
}
OPPOSITES = [("Walk", "Back"), ("Side", "SideStepLeft"), ("Turn", "TurnLeft")]
OPPOSITES += [pair[::-1] for pair in OPPOSITES]


@pytest.mark.parametrize("key", KEYS)
def test_a_key_plays_adjusted_and_is_reported_as_itself(game, key):
    game.press(key)
    assert game.played() == KEYS[key]
    game.release(key)
    assert game.played() == "Ready@1"
    assert game.reported() == [key, ""]


def test_the_wire_has_the_raw_state(game):
    game.press("Walk")
    assert game.sent()[0].raw_state == RawState(RUN_KEY, forward_command=command("Walk"))


def test_holding_a_key_makes_one_call_and_one_report(game):
    game.controller.take_control()
    game.codes(events.MOTION_DONE)
    game.history.clear()
    for _ in range(100):
        game.controller.hold_only([command("Walk")])
        game.step()
    assert game.reported() == ["Walk"]
    assert game.codes(events.MOTION_DONE) == [command("Run")]


def test_without_input_nothing_moves_and_nothing_more_is_sent(game):
    game.step()
    assert [each.type for each in game.sent(PositionReport)] == ["autonomous_position"]
    game.step(600)
    assert game.body.origin == place().origin
    assert game.sent(PositionReport) == []


def test_a_press_and_release_inside_one_tick_still_counts(game):
    game.press("Walk")
    game.release("Walk")
    assert game.reported() == ["Walk", ""]
    assert game.queue(game.body) == "Ready>Run@2.375 Run>Ready@1 Ready@1"


@pytest.mark.parametrize(("older", "newer"), OPPOSITES)
def test_of_opposite_keys_the_newer_wins_and_its_release_goes_straight_back(game, older, newer):
    game.press(older, newer)
    assert game.played() == KEYS[newer]
    game.release(newer)
    assert game.played() == KEYS[older]
    assert game.reported() == [older, newer, older]


@pytest.mark.parametrize(("older", "newer"), OPPOSITES)
def test_releasing_the_older_key_makes_no_call_but_is_reported(game, older, newer):
    game.press(older, newer)
    game.run(2)
    done = game.codes(events.MOTION_DONE)
    game.release(older)
    assert game.codes(events.MOTION_DONE) == done
    assert game.reported() == [older, newer, newer]


def test_releasing_a_key_that_is_up_does_nothing(game):
    game.press("Walk")
    game.release("Back")
    assert game.reported() == ["Walk"]


def test_only_movement_keys_can_be_pressed(game):
    with pytest.raises(ValueError, match="not a movement key"):
        game.press("Run")


def test_held_keys_become_releases_then_the_run_key_then_presses(game):
    game.press("Walk", "Side")
    game.sent()
    game.controller.hold_only([command("Turn"), command("TurnLeft"), command("Side")], True)
    states = [(each.raw_state.hold_key, each.raw_state.turn_command) for each in game.sent()]
    assert states == [
        (RUN_KEY, None),
        (None, None),
        (None, command("TurnLeft")),
        (None, command("Turn")),
    ]


@pytest.mark.parametrize("by_default", [False, True])
@pytest.mark.parametrize("held", [False, True])
def test_the_run_key_inverts_run_by_default(by_default, held):
    game = Keyboard(run_by_default=by_default)
    game.controller.set_run_key(held)
    game.press("Walk")
    assert game.played() == ("Run@2.375" if held != by_default else "Walk@1")


def test_changing_between_walk_and_run_is_reported(game):
    game.press("Walk")
    for held, played in [(True, "Walk@1"), (True, "Walk@1"), (False, "Run@2.375")]:
        game.controller.set_run_key(held)
        assert game.played() == played
    assert [each.raw_state.hold_key for each in game.sent()] == [RUN_KEY, None, RUN_KEY]


def test_the_run_key_is_not_reported_when_standing_still(game):
    game.controller.take_control()
    game.controller.set_run_key(True)
    assert (game.sent(), game.played()) == ([], "Ready@1")


def test_auto_run_runs_whatever_the_run_key_says(game):
    game.controller.set_run_key(True)
    game.controller.toggle_auto_run()
    assert game.played() == "Run@2.375"
    game.controller.toggle_auto_run()
    assert game.played() == "Ready@1"
    on, off = (each.raw_state for each in game.sent())
    assert on == RawState(forward_command=command("Walk"), forward_hold_key=RUN_KEY)
    assert off == RawState()


def test_a_forward_key_ends_auto_run_but_a_turn_does_not(game):
    game.controller.toggle_auto_run()
    game.press("Turn")
    game.release("Turn")
    assert game.played() == "Run@2.375"
    game.press("Back")
    game.release("Back")
    assert (game.played(), game.controller.auto_run) == ("Ready@1", False)


def test_releasing_forward_during_auto_run_keeps_running(game):
    game.press("Walk")
    game.controller.toggle_auto_run()
    game.release("Walk")
    assert game.played() == "Run@2.375"


@pytest.mark.parametrize("key", ["TurnLeft", "SideStepLeft"])
def test_auto_run_keeps_a_left_key_going(game, key):
    game.press(key)
    game.controller.toggle_auto_run()
    assert game.played() == f"Run@2.375 {KEYS[key]}"
    game.controller.toggle_auto_run()
    assert game.played() == KEYS[key]
    game.release(key)
    assert game.played() == "Ready@1"
    assert game.reported() == [key, f"Walk {key}", key, ""]


@pytest.mark.parametrize("key", KEYS)
def test_losing_focus_lets_go_of_everything(game, key):
    game.controller.set_run_key(True)
    game.press(key)
    game.controller.press_jump()
    game.controller.lose_focus()
    assert game.sent()[-1].raw_state == RawState(RUN_KEY)
    assert game.played() == "Ready@1"
    assert (game.controller.held_keys(), game.controller.charge()) == ([], 0.0)


def test_losing_focus_leaves_auto_run_on(game):
    game.controller.toggle_auto_run()
    game.controller.lose_focus()
    assert game.played() == "Run@2.375"


def test_a_full_stop_forgets_the_keys_and_auto_run(game):
    game.press("Side")
    game.controller.toggle_auto_run()
    game.controller.full_stop()
    game.run(1)
    assert (game.played(), game.reported()[-1]) == ("Ready@1", "")
    assert (game.controller.held_keys(), game.controller.auto_run) == ([], False)


def test_a_posture_outlasts_the_forward_key_until_the_next_press(game):
    game.press("Walk")
    game.controller.perform(command("Crouch"))
    game.release("Walk")
    game.controller.lose_focus()
    assert game.played() == "Crouch@1"
    game.press("Walk")
    game.release("Walk")
    assert game.played() == "Ready@1"
    assert game.reported() == ["Walk", "Crouch", "Crouch", "Crouch", "Walk", ""]


def test_a_posture_ends_auto_run_and_ready_ends_the_posture(game):
    game.controller.toggle_auto_run()
    assert game.controller.perform(command("Sitting")) == 0
    assert (game.played(), game.controller.auto_run) == ("Sitting@1", False)
    game.controller.perform(command("Ready"))
    assert (game.played(), game.controller.posture) == ("Ready@1", False)


def test_a_refused_posture_does_not_leave_the_player_running(game):
    game.press("Walk")
    assert game.controller.perform(command("Sitting")) == codes.CANNOT_PLAY
    game.release("Walk")
    assert game.played() == "Ready@1"


def test_a_turn_that_a_posture_dropped_does_not_come_back(game):
    game.press("TurnLeft")
    game.controller.perform(command("Crouch"))
    game.release("TurnLeft")
    game.press("Walk")
    game.controller.set_run_key(True)
    assert (game.played(), game.reported()[-1]) == ("Walk@1", "Walk")


def test_an_emote_follows_a_full_stop_and_stays_in_the_raw_state_until_it_ends(game):
    game.press("Walk")
    game.sent()
    game.controller.perform(command("Wave"))
    stopped, waving = (each.raw_state for each in game.sent())
    assert stopped == RawState(RUN_KEY)
    assert waving.actions == [Action(command("Wave"), 1, True)]
    game.run(1)
    game.controller.report()
    assert game.sent()[0].raw_state.actions == []


def test_only_an_emote_that_plays_uses_up_a_stamp(game):
    errors = [game.controller.perform(command(name)) for name in ("Wave", "Cheer", "Wave")]
    assert errors == [0, codes.CANNOT_PLAY, 0]
    assert [action.stamp for action in game.sent()[-1].raw_state.actions] == [1, 2]


@pytest.mark.parametrize(
    ("amount", "played"),
    [(0.25, "Turn@0.75"), (-0.25, "Turn@-0.75"), (9.0, "Turn@2.25"), (0.019, "Ready@1")],
)
def test_mouse_turning_is_a_forced_run_turn_command(amount, played):
    game = Keyboard(run_by_default=False)
    game.controller.turn_by_mouse(amount)
    assert (game.played(), game.body.heading()) == (played, 0.0)


def test_mouse_turning_is_reported_at_most_twice_a_second(game):
    for _ in range(50):
        game.controller.turn_by_mouse(-0.25)
        game.step()
    turning = RawState(RUN_KEY, turn_command=command("TurnLeft"), turn_hold_key=2, turn_speed=0.5)
    assert [each.raw_state for each in game.sent()] == [turning] * 4


def test_a_nudge_of_the_mouse_stops_the_turn_but_only_rest_reports_it(game):
    game.controller.turn_by_mouse(-0.25)
    game.run(1)
    game.controller.turn_by_mouse(0.01)
    assert (game.played(), game.reported()) == ("Ready@1", ["TurnLeft"])
    game.controller.turn_by_mouse(0.0)
    assert game.reported() == [""]


@pytest.mark.parametrize(("key", "sidestep"), [("TurnLeft", "SideStepLeft"), ("Turn", "Side")])
def test_mouse_look_converts_a_held_turn_key_both_ways(game, key, sidestep):
    game.press(key)
    game.controller.set_mouse_look(True)
    assert game.played() == KEYS[sidestep]
    game.controller.set_mouse_look(False)
    assert game.played() == KEYS[key]
    assert game.reported() == [key, sidestep, key]


def test_in_mouse_look_turn_and_sidestep_keys_share_one_stack(game):
    game.controller.set_mouse_look(True)
    game.press("SideStepLeft", "Turn")
    game.release("Turn")
    assert game.played() == KEYS["SideStepLeft"]
    assert game.reported() == ["SideStepLeft", "Side", "SideStepLeft"]


INPUTS = st.one_of(
    st.tuples(st.sampled_from(["press", "release"]), st.sampled_from(MOVEMENT_KEYS)),
    st.tuples(st.sampled_from(["set_run_key", "set_mouse_look"]), st.booleans()),
    st.tuples(st.sampled_from(["toggle_auto_run", "lose_focus", "full_stop"])),
    st.tuples(st.just("turn_by_mouse"), st.sampled_from([0.0, -0.3, 0.3])),
)
UPSETS = st.one_of(
    st.tuples(st.sampled_from(["press_jump", "release_jump", "teleported", "server"])),
    st.tuples(st.just("perform"), st.sampled_from(["Wave", "Crouch", "Sitting"]).map(command)),
)


def feed(game, name, *arguments):
    if name == "server":
        game.server_plays()
    else:
        getattr(game.controller, name)(*arguments)


@settings(max_examples=150)
@given(st.lists(INPUTS, min_size=5, max_size=25))
def test_what_is_played_is_always_what_the_raw_state_says(inputs):
    game = Keyboard()
    interpreter = game.body.interpreter
    for each in inputs:
        feed(game, *each)
        game.step()
        raw, table = interpreter.raw, interpreter.manager.player
        asked = {
            interpreter.adjusted(axis.command, axis.speed, axis.hold_key)
            for axis in (raw.forward, raw.sidestep, raw.turn)
        }
        played = {(m.command, m.speed) for m in table.modifiers} | {(table.substate, table.speed)}
        idle = {0, command("Ready")}
        assert {m for m in played if m[0] not in idle} == {m for m in asked if m[0] not in idle}


@settings(max_examples=150)
@given(st.lists(st.tuples(INPUTS | UPSETS, st.integers(0, 3)), min_size=5, max_size=25))
def test_once_every_key_is_up_the_player_stands_and_says_so(inputs):
    game = Keyboard()
    for each, ticks in inputs:
        feed(game, *each)
        game.step(ticks)
    game.controller.lose_focus()
    game.controller.perform(command("Ready"))
    game.step_until(lambda: game.body.is_grounded() and not game.body.interpreter.pending)
    assert (game.played(), game.reported()[-1]) == ("Ready@1", "")
    assert (game.body.sequence.velocity, game.body.sequence.omega) == (STILL, STILL)
