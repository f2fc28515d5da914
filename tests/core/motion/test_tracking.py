"""Following and facing objects: docs/spec/moveto.md, sections 2, 5, 8 and 9."""

import pytest

from acmotion.core.body import requests
from acmotion.core.body.commit import place as put
from acmotion.core.content import motion_flags as p
from acmotion.core.content.commands import NON_COMBAT
from acmotion.core.motion import codes, events
from acmotion.core.motion.payload import MovePayload, StatePayload, TurnPayload
from acmotion.core.motion.target_report import TIMED_OUT
from acmotion.core.world import server_updates
from tests.core.motion.move_requests import finish, go, having, north
from tests.kit.tiny_content import STILL, place, playing, state, tell


def test_a_known_target_is_approached_cylinder_to_cylinder_whatever_the_message_says(smooth):
    body, target = smooth.spawn(), smooth.spawn(place(north=10), scale=2.0)
    requests.apply_payload(body, MovePayload(NON_COMBAT, target.id, place(east=9), having(), 1.0))
    finish(smooth, body)
    assert north(body) == pytest.approx(10 - 0.5 - 1 - 0.6 + 0.06, abs=0.07)


def test_an_unknown_target_falls_back_once_to_the_messages_place_or_heading(smooth):
    mover, turner = smooth.spawn(), smooth.spawn()
    requests.apply_payload(mover, MovePayload(NON_COMBAT, 9, place(north=5), having(), 1.0))
    requests.apply_payload(turner, TurnPayload(NON_COMBAT, 9, 70.0, having(desired_heading=5.0)))
    smooth.spawn(place(east=-9), id=9)
    smooth.run(3)
    assert (north(mover), turner.heading()) == (pytest.approx(4, abs=0.1), pytest.approx(70))


def test_a_held_object_is_followed_by_way_of_its_holder(smooth):
    body, holder, held = smooth.spawn(), smooth.spawn(place(east=9)), smooth.spawn(place(north=9))
    held.parent = holder
    requests.turn_to_object(body, held, having())
    finish(smooth, body)
    assert body.heading() == pytest.approx(90)


def test_a_final_heading_is_relative_to_the_opening_bearing(smooth):
    body, target = smooth.spawn(), smooth.spawn(place(east=5))
    finish(smooth, go(body, target, having(p.USE_FINAL_HEADING, desired_heading=300.0)))
    assert body.heading() == pytest.approx(30)


def test_turning_to_an_object_ignores_the_desired_heading_and_never_aims_again(smooth):
    body, target = smooth.spawn(), smooth.spawn(place(east=5))
    requests.turn_to_object(body, target, having(p.USE_FINAL_HEADING, desired_heading=45.0))
    tell(target, "Run")
    finish(smooth, body)
    assert body.heading() == pytest.approx(90)


def test_a_move_to_itself_stops_it_and_reports_nothing(smooth):
    body = smooth.spawn()
    tell(body, "Run")
    go(body, body)
    assert (playing(body), body.is_moving_to()) == ("Ready@1", False)
    assert smooth.codes(events.MOVE_DONE) == []


@pytest.mark.parametrize("cancelled", [False, True])
def test_arriving_or_cancelling_is_a_full_stop_with_no_subscription_left(smooth, cancelled):
    body, target = smooth.spawn(), smooth.spawn(place(north=4))
    go(body, target).set_heading(60.0)
    smooth.step(3)
    assert body.sequence.omega != STILL
    if cancelled:
        body.cancel_move_to(codes.CANCELLED)
    else:
        finish(smooth, body)
    assert (playing(body), body.sequence.omega) == ("Ready@1", STILL)
    assert (body.interpreter.state.is_at_rest(), target.tracker.watchers) == (True, [])


def test_sticky_follows_arrival_at_an_object_for_a_second(smooth):
    body, target = smooth.spawn(), smooth.spawn(place(north=4))
    finish(smooth, go(body, target, having(p.STICKY)))
    tell(target, "Walk")
    assert smooth.step_until(lambda: body.sticky is None) in (25, 26)
    assert north(target) - north(body) == pytest.approx(1.3, abs=0.13)
    assert target.tracker.watchers == []


def test_a_position_or_a_cancelled_chase_is_never_sticky(smooth):
    body, target = smooth.spawn(), smooth.spawn(place(north=9))
    finish(smooth, go(body, place(north=2), having(p.STICKY)))
    assert body.sticky is None
    go(body, target, having(p.STICKY)).cancel_move_to(codes.CANCELLED)
    assert body.sticky is None


def test_the_end_of_an_action_unsticks(level):
    body, target = level.spawn(), level.spawn(place(north=2))
    tell(body, actions=[("Wave", 1)])
    body.stick_to(target.id, 0.5)
    assert level.step_until(lambda: body.sticky is None) == 7


@pytest.mark.parametrize(
    "lose",
    [
        lambda level, target: level.world.remove(target),
        lambda level, target: server_updates.update_position(target, place(east=30), True, True),
    ],
    ids=["deleted", "teleported"],
)
def test_losing_the_target_cancels_every_watcher_at_once(smooth, lose):
    target = smooth.spawn(place(north=9))
    chasers = [go(smooth.spawn(), target) for _ in range(3)]
    lose(smooth, target)
    assert smooth.codes(events.MOVE_DONE) == [codes.TARGET_LOST] * 3
    assert [playing(each) for each in chasers] == ["Ready@1"] * 3


def test_two_objects_that_chase_each_other_both_end_when_one_teleports(smooth):
    first, second = smooth.spawn(), smooth.spawn(place(north=9))
    go(first, second)
    go(second, first)
    server_updates.update_position(first, place(east=30), True, True)
    assert smooth.codes(events.MOVE_DONE) == [codes.TELEPORTED, codes.TARGET_LOST]
    assert first.tracker.watchers == second.tracker.watchers == []


def test_a_move_can_end_and_stick_inside_the_report_that_plans_it(smooth):
    body, target = smooth.spawn(), smooth.spawn(place(north=1.2))
    go(body, target, having(p.STICKY))
    assert smooth.codes(events.MOVE_DONE) == [0]
    assert (body.sticky.target_id, target.tracker.watchers) == (target.id, [body.tracker])


def test_a_chaser_learns_of_a_move_only_at_the_targets_half_second_check(smooth):
    target = smooth.spawn(place(north=12))
    body = go(smooth.spawn(), target)
    put(target, place(east=12))
    assert smooth.step_until(lambda: body.sequence.omega != STILL) == 13


@pytest.mark.parametrize(("shift", "stops_at"), [(0.4, 4.4), (0.6, 5.0)])
def test_a_target_reports_only_after_straying_half_a_metre(smooth, shift, stops_at):
    target = smooth.spawn(place(north=6))
    body = go(smooth.spawn(), target)
    put(target, place(north=6 + shift))
    finish(smooth, body)
    assert stops_at <= north(body) <= stops_at + 0.125


def test_range_is_to_where_the_target_was_not_to_where_it_is_predicted(smooth):
    target = smooth.spawn(place(north=12))
    body = go(smooth.spawn(), target)
    tell(target, "Walk", 0.5)
    smooth.step(13)
    assert body.tracker.lead == pytest.approx(11 / 3.12, abs=0.1)
    assert body.move_to.target.origin == target.origin


def test_a_target_too_far_to_be_simulated_sends_only_its_first_report(smooth):
    smooth.spawn_local()
    target = smooth.spawn(place(east=90, north=90))
    body = go(smooth.spawn(), target)
    put(target, place(east=-90, north=90))
    smooth.run(3)
    assert body.heading() == pytest.approx(45)


def test_a_fleer_cannot_arrive_from_a_second_after_a_report_until_the_next(smooth):
    threat = smooth.spawn(place(north=3))
    fleeing = having(p.MOVE_AWAY, without=p.MOVE_TOWARDS, min_distance=10.0)
    body = go(smooth.spawn(), threat, fleeing)
    put(threat, place(north=4))
    smooth.run(10)
    assert body.is_moving_to()
    put(threat, place(north=3))
    assert finish(smooth, body) <= 14


def test_watching_what_never_answers_times_out_after_ten_seconds(smooth):
    tracker = smooth.spawn().need_tracker()
    tracker.watch(99, None, 0.0)
    smooth.step_until(lambda: tracker.status == TIMED_OUT)
    assert 10 < smooth.world.now <= 10.52


def test_watching_id_zero_times_out_at_once(smooth):
    body = smooth.spawn()
    body.stick_to(0, 0.0)
    assert (body.sticky, body.tracker.status) == (None, TIMED_OUT)


@pytest.mark.parametrize(("sticky_id", "sticks"), [(2, True), (9, False)])
def test_a_state_sticks_to_a_known_object_until_the_next_message(smooth, sticky_id, sticks):
    body, _ = smooth.spawn(), smooth.spawn(place(north=4))
    requests.apply_payload(body, StatePayload(NON_COMBAT, state(), sticky_id))
    smooth.step()
    tell(body)
    smooth.run(0.5)
    assert north(body) == pytest.approx(0.8 if sticks else 0)
