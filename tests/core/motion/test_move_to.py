"""Going somewhere and facing something: docs/spec/moveto.md."""

import pytest

from acmotion.core.body import requests
from acmotion.core.body.commit import enter_world
from acmotion.core.collision.obstacle import CREATURE
from acmotion.core.content import motion_flags as p
from acmotion.core.content.commands import NON_COMBAT
from acmotion.core.content.motion_flags import DEFAULT_FLAGS
from acmotion.core.content.motion_table import motion_key
from acmotion.core.messages.movements import InterpretedMovement
from acmotion.core.messages.updates import UpdateMotion
from acmotion.core.motion import approach, codes, events
from acmotion.core.motion.jumping import jump
from acmotion.core.motion.params import RUN_KEY, WALK_KEY, MoveToParams
from acmotion.core.motion.payload import MovePayload, TurnPayload
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import identity
from acmotion.core.world import server_updates
from tests.core.motion.move_requests import finish, go, having, north
from tests.kit.keyboard import PLAYER_ID, Keyboard
from tests.kit.tiny_content import STILL, Level, command, do, glider, place, playing, stop, tell


@pytest.mark.parametrize(
    ("offset", "range_"),
    [((3, 4, 0), 4), ((3, 0, 4), 4.565), ((3, 0, -4), 4.565), ((0.8, 0, 0), -1.811)],
)
def test_range_is_between_cylinders(offset, range_):
    found = approach.cylinder_range(tuple(map(float, offset)), 1.0, 1.8, 1.8)
    assert found == pytest.approx(range_, abs=5e-4)


def test_range_from_directly_above_is_the_gap_over_the_lower_one():
    assert approach.cylinder_range((0.0, 0.0, -2.0), 3.0, 9.0, 0.5) == 1.5


@pytest.mark.parametrize(
    ("flags", "range_", "name", "away"),
    [
        (0, 5.1, "Walk", False),
        (p.MOVE_TOWARDS, 5.0, None, False),
        (p.MOVE_TOWARDS, 1.0, None, False),
        (p.MOVE_AWAY, 2.9, "Walk", True),
        (p.MOVE_AWAY, 3.0, None, False),
        (p.MOVE_AWAY, 9.0, None, False),
        (p.MOVE_AWAY | p.MOVE_TOWARDS, 5.1, "Walk", False),
        (p.MOVE_AWAY | p.MOVE_TOWARDS, 4.0, None, False),
        (p.MOVE_AWAY | p.MOVE_TOWARDS, 3.0, "Back", True),
    ],
)
def test_the_command_follows_from_the_range(flags, range_, name, away):
    params = MoveToParams(flags=flags, distance_to_object=5.0, min_distance=3.0)
    assert approach.choose_command(range_, params) == (command(name) if name else 0, away)


@pytest.mark.parametrize(
    ("flags", "range_", "key"),
    [
        (DEFAULT_FLAGS, 15.5, WALK_KEY),
        (DEFAULT_FLAGS, 15.7, RUN_KEY),
        (p.CAN_CHARGE, 1.0, RUN_KEY),
        (p.CAN_RUN, 1.0, RUN_KEY),
        (p.CAN_WALK, 99.0, WALK_KEY),
    ],
)
def test_the_key_follows_from_the_range(flags, range_, key):
    assert approach.choose_key(range_, MoveToParams(flags=flags)) == key


@pytest.mark.parametrize("away", [False, True])
def test_progress_must_be_good_both_lately_and_overall(away):
    progress = approach.Progress()
    progress.restart(20.0, 0.0)
    gains = [(1.0, 0.0), (1.5, 0.3), (2.0, 0.5), (10.0, 0.5), (11.0, 3.0), (12.0, 0.0)]
    passed = [progress.check(20 + gain if away else 20 - gain, now, away) for now, gain in gains]
    assert passed == [True, False, True, False, True, True]


def test_walking_to_a_point_as_in_the_worked_example(smooth):
    body = go(smooth.spawn(), place(east=10))
    assert playing(body) == "Turn@1"
    assert smooth.step_until(lambda: playing(body) == "Walk@1") == 27
    assert (body.heading(), body.origin) == (pytest.approx(90), place().origin)
    assert finish(smooth, body) == 72
    assert body.position().distance_to(place(east=10)) == pytest.approx(1.014, abs=5e-4)


def test_already_close_it_only_turns(smooth):
    body = go(smooth.spawn(), place(east=0.9))
    finish(smooth, body)
    assert (body.heading(), body.origin) == (pytest.approx(90), place().origin)


def test_a_fleer_faces_the_threat_then_swings_left_at_a_walk(smooth):
    fleeing = having(p.MOVE_AWAY, without=p.MOVE_TOWARDS, min_distance=10.0)
    body = go(smooth.spawn(place(heading=90)), place(north=3), fleeing)
    smooth.step_until(lambda: playing(body) == "Walk@1")
    assert body.heading() == pytest.approx(0, abs=1e-6)
    smooth.step(5)
    assert 340 < body.heading() < 350
    finish(smooth, body)
    assert body.position().distance_to(place(north=3)) == pytest.approx(10.5, abs=0.13)


def test_backing_off_walks_backwards_to_the_least_distance_and_finishes(smooth):
    band = having(p.MOVE_AWAY, without=0x8, distance_to_object=5.0, min_distance=3.0)
    body = go(smooth.spawn(), place(north=2.5), band)
    assert playing(body) == "Walk@-0.65"
    finish(smooth, body)
    assert (north(body), body.heading()) == (pytest.approx(-1.04, abs=0.04), 0)


def test_one_implementation_moves_monsters_and_the_local_player():
    game = Keyboard()
    monster = go(game.spawn(), place(east=6, north=3))
    game.server_walks_to(place(east=6, north=3))
    finish(game, monster)
    assert game.world.bodies[PLAYER_ID].origin == pytest.approx(monster.origin)


def test_it_only_issues_motions_and_so_overshoots_by_the_stopping_link(level):
    level.content.link("Walk", "Ready", 8.0)
    body = go(level.spawn(), place(north=5))
    for _ in range(100):
        level.step()
        assert (body.velocity, body.interpreter.raw.is_at_rest()) == (STILL, True)
    assert 3.9 + 1.5 <= north(body) <= 3.9 + 1.5 + 3 / 16


def test_it_turns_first_and_goes_at_once_only_if_it_already_faces_the_target(level):
    assert playing(go(level.spawn(), place(north=30))) == "Run@1"
    assert playing(go(level.spawn(), place(east=-1, north=30))) == "Turn@-1"


def test_a_refused_motion_cancels_with_no_other_cycle_tried(level):
    del level.content.table.cycles[motion_key(NON_COMBAT, command("Run"))]
    body = go(level.spawn(), place(north=30))
    assert (level.codes(events.MOVE_DONE), playing(body)) == ([0x43], "Ready@1")


def test_the_twenty_degree_band_is_a_dead_zone_not_a_snap(smooth):
    body = go(smooth.spawn(), place(north=10))
    body.set_heading(15.0)
    smooth.step_until(lambda: body.heading() != pytest.approx(15))
    assert north(body) > 2
    assert body.heading() == pytest.approx(15 - 3.4377, abs=1e-3)


def test_a_blocked_move_never_gives_up():
    level = Level()
    level.content.cycle("Walk", 0.0)
    body = go(level.spawn(), place(north=5))
    level.run(60)
    assert (body.is_moving_to(), playing(body), north(body)) == (True, "Walk@1", 0)


def test_one_request_carries_it_all_the_way_and_a_runner_does_not_slow_down(smooth):
    body = go(smooth.spawn(), place(north=80))
    smooth.step_until(lambda: playing(body) != "Run@1")
    assert (smooth.codes(events.MOVE_DONE), north(body)) == ([0], pytest.approx(79, abs=0.1))


def test_too_slow_a_mover_does_not_notice_that_it_has_arrived(smooth):
    body = go(smooth.spawn(), place(north=1.5), having(speed=0.05))
    smooth.run(5)
    assert (body.is_moving_to(), north(body)) == (True, pytest.approx(0.78))


def test_the_fail_distance_matters(smooth):
    body = go(smooth.spawn(), place(north=10), having(fail_distance=3.0))
    finish(smooth, body, codes.TOO_FAR_FROM_START)
    assert north(body) == pytest.approx(3.12)


def test_the_threshold_the_speed_and_the_run_rate_matter(smooth):
    body = smooth.spawn()
    params = having(walk_run_threshold=5.0, speed=0.5)
    requests.apply_payload(body, MovePayload(NON_COMBAT, 0, place(north=10), params, 3.0))
    assert playing(body) == "Run@1.5"


def test_a_final_heading_is_absolute_and_hurried_after_a_run(smooth):
    body = go(smooth.spawn(), place(east=20), having(p.USE_FINAL_HEADING, desired_heading=200.0))
    played = []
    smooth.step_until(lambda: played.append(playing(body)) or not body.is_moving_to())
    assert list(dict.fromkeys(played)) == ["Turn@1", "Run@1", "Ready@1", "Turn@1.5"]
    assert body.heading() == pytest.approx(200)


@pytest.mark.parametrize(
    "interrupt",
    [
        tell,
        lambda body: do(body, "Turn"),
        lambda body: stop(body, "Side"),
        lambda body: jump(body.interpreter, 1.0),
        lambda body: body.interpreter.stop_completely(),
        lambda body: go(body, place(north=10)),
    ],
    ids=["state", "key", "release", "jump", "stop", "the same move"],
)
def test_these_cancel_a_move(level, interrupt):
    body = go(level.spawn_local(), place(north=10))
    level.run(1)
    interrupt(body)
    assert level.codes(events.MOVE_DONE) == [codes.CANCELLED]


def test_a_stale_motion_or_the_players_own_echo_does_not_end_a_move():
    game = Keyboard()
    game.server_walks_to(place(north=10))
    game.server_moves(InterpretedMovement(), autonomous=True)
    game.inbound.receive(UpdateMotion(PLAYER_ID, InterpretedMovement(), 7, 1, 9))
    assert game.body.is_moving_to()


def test_corrections_do_not_steer_and_a_turn_waits_for_them(smooth):
    body = smooth.spawn()
    smooth.step()
    go(body, place(north=-10))
    server_updates.update_position(body, place(east=4, heading=270), True, False)
    smooth.step(10)
    assert (body.origin[0] > 103, body.heading()) == (True, pytest.approx(0))
    smooth.step(10)
    assert body.heading() > 10


def test_a_correction_can_cause_the_arrival(smooth):
    body = smooth.spawn()
    smooth.step()
    go(body, place(north=10))
    server_updates.update_position(body, place(north=9.5), True, False)
    assert finish(smooth, body) == 28  # at 8 m/s; walking takes 72


def test_in_the_air_it_waits_and_landing_chooses_the_pace_afresh(smooth):
    body = go(smooth.spawn(), place(north=18))
    smooth.step()
    assert playing(body) == "Run@1"
    server_updates.update_vector(body, (0.0, 0.0, 9.0), STILL)
    smooth.step()
    server_updates.update_vector(body, (0.0, 20.0, 5.0), STILL)
    smooth.step_until(body.is_grounded)
    assert north(body) > 19.2  # it has flown over the target
    assert (body.is_moving_to(), playing(body)) == (True, "Walk@1")


@pytest.mark.parametrize(
    ("start", "goal", "way"), [(350, 10, 1), (10, 350, -1), (0, 180, 1), (0, 181, -1), (90, 0, -1)]
)
def test_turns_are_exact_and_take_the_shorter_way(smooth, start, goal, way):
    body = smooth.spawn(place(heading=start))
    requests.turn_to_heading(body, float(goal), having())
    assert playing(body) == f"Turn@{way}"
    finish(smooth, body)
    assert (body.heading() - goal + 180) % 360 == pytest.approx(180, abs=1e-9)


@pytest.mark.parametrize(
    ("error", "way"), [(19.9, 0), (20.1, 1), (179.9, 1), (179.9999, -1), (180, -1), (340.1, 0)]
)
def test_steering_takes_the_shorter_way_and_exactly_behind_goes_left(level, error, way):
    level.content.cycle("Walk", 0.0)
    body = go(level.spawn(), place(north=10))
    level.run(0.4)
    body.set_heading(360.0 - error)
    level.step()
    assert body.sequence.omega[2] == -1.5 * way


@pytest.mark.parametrize(("heading", "played"), [(-25.0, "Ready@1"), (25.0, "Run@1")])
def test_a_left_turn_begun_in_the_arriving_step_makes_the_stop_miss_the_run(
    smooth, heading, played
):
    params = having(p.USE_FINAL_HEADING | p.CAN_CHARGE, desired_heading=180.0)
    body = go(smooth.spawn(), place(north=1.35), params)
    smooth.step()
    body.set_heading(heading % 360)
    smooth.step()
    assert (body.is_moving_to(), playing(body)) == (True, played)


def test_a_turn_waits_for_a_change_of_stance(level):
    body = level.spawn()
    requests.apply_payload(body, TurnPayload(command("HandCombat"), 0, 90.0, having()))
    assert level.step_until(lambda: playing(body) == "Turn@1") == 7


@pytest.mark.parametrize(("without", "played"), [(0, "Turn@1"), (p.STOP_COMPLETELY, "Run@1")])
def test_a_turn_stops_a_runner_only_if_its_flag_says_so(without, played):
    level = Level(glider())
    body = level.spawn()
    tell(body, "Run")
    requests.turn_to_heading(body, 90.0, having(without=without))
    level.step(3)
    assert (playing(body), body.heading() > 0) == (played, True)


def test_a_target_in_another_landblock_is_no_different(smooth):
    body = smooth.spawn(Position(0xA9B4003D, (190.0, 100.0, 0.0), identity()))
    go(body, Position(0xAAB40005, (8.0, 100.0, 0.0), identity()))
    assert finish(smooth, body) == 27 + 72
    assert body.cell == 0xAAB40005


def test_a_move_given_at_creation_opens_from_nowhere_and_is_put_right_by_steering(smooth):
    body = smooth.world.create(1, smooth.content.shape, smooth.content.table, CREATURE)
    go(body, place(east=-20))
    enter_world(body, place())
    smooth.step_until(lambda: playing(body) == "Run@1")
    assert body.heading() == pytest.approx(43.2, abs=0.1)  # from the map's south-west corner
    finish(smooth, body)
    assert body.position().distance_to(place(east=-20)) < 1.1
