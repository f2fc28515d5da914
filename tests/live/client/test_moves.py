from math import cos, sin
from random import Random

import pytest

from acmotion import errors
from acmotion.core.content.commands import WALK_FORWARD, command_named
from acmotion.core.messages.updates import UpdateMotion
from acmotion.errors import ConnectionLostError, InputError
from acmotion.gamedata.game_data import GameData
from acmotion.live.client import moves, travelling
from acmotion.live.client.machine import ClientMachine
from acmotion.navigation.stopping import stopping_distance
from acmotion.values.position import Position, core_position
from tests.kit.sandboxes import START, alone, events_of, known, overheard, pair, seen, teleport

SOUTH_OF_THE_WALL = Position(0xA9B3000A, (36, 30, 100))


def miss(client, place):
    return client.controller.body.position().level_distance_to(core_position(place))


def assert_at_rest(network, client):
    network.run(1)
    assert client.controller.held_keys() == []
    assert client.controller.interpreter.is_standing_still()


@pytest.mark.parametrize("run", [True, False])
@pytest.mark.parametrize("metres", [0.1, 0.2, 0.4, 0.6, 0.8, 1.0, 1.5, 3, 5, 7, 12, 40])
def test_a_move_arrives_whatever_its_length_and_direction(metres, run):
    network, client = alone()
    random = Random(metres)
    for _ in range(3):
        angle = random.uniform(0, 6.28)
        goal = seen(client).position.moved(metres * sin(angle), metres * cos(angle))
        network.finish(client, moves.move_to(goal, run=run), timeout=6 + metres / 3)
        network.run(0.5)
        assert miss(client, goal) <= 0.15
        teleport(network, client, START)


@pytest.mark.parametrize("frames", [1, 4, 9, 30])
@pytest.mark.parametrize("walk", [True, False])
def test_the_stopping_distance_is_what_then_happens(frames, walk):
    network, client = alone()
    client.controller.hold_only([WALK_FORWARD], run_key=walk)
    network.run(frames / 30)
    expected = client.controller.body.origin[1] + stopping_distance(client.controller.body)
    client.controller.release(WALK_FORWARD)
    network.run(1.5)
    assert client.controller.body.origin[1] == pytest.approx(expected, abs=0.01)


def test_a_move_arrives_when_frames_are_skipped():
    network, client = alone()
    goal, random = START.moved(9, -14), Random(1)
    move = client.begin("move_to", moves.move_to(goal))
    while not move.is_over:
        network.frames += random.choice([0, 0, 0, 1, 2])
        network.step()
    move.check()
    assert miss(client, goal) <= 0.15


def test_places_may_be_map_coordinates_and_in_another_landblock():
    network, client = alone()
    network.finish(client, moves.move_to("41.6N, 33.7E"))
    assert seen(client).position.map_coordinates == "41.6N,33.7E"
    assert seen(client).position.cell >> 16 == 0xA9B3


def test_a_move_can_stop_short():
    network, client = alone()
    network.finish(client, moves.move_to(START.moved(north=20), distance=5))
    assert 4.6 < miss(client, START.moved(north=20)) <= 5


def test_a_short_step_with_a_wall_behind():
    network, client = alone(SOUTH_OF_THE_WALL.moved(north=5.25))
    goal = seen(client).position.moved(north=-0.4)
    network.finish(client, moves.move_to(goal))
    assert miss(client, goal) <= 0.15


@pytest.mark.parametrize("heading", [1, 5, 45, 90, 179, 181, 270, 358, -90, 450])
def test_turning_to_a_heading(heading):
    network, client = alone()
    network.finish(client, moves.turn_to(heading), timeout=3)
    network.run(0.5)
    assert abs((seen(client).position.heading - heading + 180) % 360 - 180) <= 1.5
    assert miss(client, START) < 1e-3


@pytest.mark.parametrize(("run", "motion"), [(True, "RunForward"), (False, "WalkForward")])
def test_going_a_distance(run, motion):
    network, client = alone(Position(START.cell, START.origin, heading=90))
    move = client.begin("go", moves.advance(15, run))
    network.run(1)
    assert seen(client).motion == motion
    network.run(5)
    assert move.is_over
    assert miss(client, START.moved(east=15)) <= 0.15


@pytest.mark.parametrize(("extent", "height"), [(0, 0.35), (0.5, 1.173), (1, 2.347)])
def test_a_jump_rises_by_the_skill_and_ends_on_landing(extent, height):
    network, mover, observer = pair()
    move, tops = mover.begin("jump", moves.jump(extent)), [0, 0]
    while not move.is_over:
        network.step()
        views = seen(mover), seen(observer, mover)
        tops = [max(top, view.position.origin[2]) for top, view in zip(tops, views, strict=True)]
    assert tops[0] == pytest.approx(100.005 + height, abs=0.02)
    first_frame = (2 * 9.8 * height) ** 0.5 / 30  # an observer's begins on the ground, weightless
    assert tops[1] == pytest.approx(tops[0] + first_frame, abs=0.02)
    assert seen(mover).on_ground
    assert len(events_of(mover, "landed")) == 1


def test_a_running_jump_keeps_the_key_down_for_observers_too():
    network, mover, observer = pair()
    mover.controller.press(WALK_FORWARD)
    network.run(1)
    network.finish(mover, moves.jump(0.5))
    network.run(0.3)
    assert seen(mover).motion == seen(observer, mover).motion == "RunForward"


def test_the_run_rate_comes_from_the_stats():
    network, client = alone()
    client.controller.press(WALK_FORWARD)
    network.run(1)
    before = seen(client).position
    network.run(4)
    assert seen(client).position.distance_to(before) / 4 == pytest.approx(4 + 11 / 3, rel=0.02)


def test_an_observer_is_sent_only_what_a_player_would_cause(monkeypatch):
    network, mover, observer = pair()
    messages = overheard(observer, monkeypatch)
    network.finish(mover, moves.move_to(START.moved(10, 20)))
    motions = [each for each in messages if isinstance(each, UpdateMotion)]
    assert motions
    assert all(each.autonomous and each.movement.kind == "interpreted" for each in motions)


def test_an_emote_plays_once_for_both():
    network, mover, observer = pair()
    network.finish(mover, moves.emote("wave"))
    network.run(1)
    for client in (mover, observer):
        assert [event.name for event in events_of(client, "motion_done")].count("Wave") == 1


@pytest.mark.parametrize("name", ["BowDeep", "Kneel", "Point", "Salute", "Woah"])
def test_an_emote_that_ace_drops_is_made_in_its_held_form(name, monkeypatch):
    network, observer = alone()
    nominal = {"game_data_for": lambda _: GameData(None), "level_ground": True}
    mover = network.attach(ClientMachine("bower", "x", now=network.now, **nominal))
    network.wait_for(mover)
    messages = overheard(observer, monkeypatch)
    network.finish(mover, moves.emote(name))
    network.run(0.2)
    last = [each for each in messages if isinstance(each, UpdateMotion)][-1]
    assert last.movement.state.forward_command == command_named(f"{name}State")
    network.finish(mover, moves.advance(1, run=False))


@pytest.mark.parametrize("name", ["Demonet", "Flatulence", "StaggerBackward", "BowDeep"])
def test_an_emote_that_nobody_else_could_see_is_refused(name):
    network, client = alone()
    with pytest.raises(errors.MoveRefusedError, match=f"{name}.* ACE"):
        network.finish(client, moves.emote(name))


def test_a_key_pressed_while_falling_from_a_teleport_does_not_undo_it():
    network, mover, observer = pair()
    teleport(network, mover, START.moved(east=30, up=40))
    mover.controller.press(WALK_FORWARD)
    network.run(4)
    assert not events_of(mover, "corrected")
    assert seen(mover).position.origin[0] == pytest.approx(130)
    assert seen(mover).motion == seen(observer, mover).motion == "RunForward"


def test_a_sitter_cannot_jump_but_gets_up_to_walk():
    network, mover, observer = pair()
    network.finish(mover, moves.emote("Sitting"))
    assert seen(observer, mover).motion == "Sitting"
    with pytest.raises(errors.MoveRefusedError, match="posture"):
        network.finish(mover, moves.jump(1))
    network.finish(mover, moves.move_to(START.moved(east=3)))
    assert miss(mover, START.moved(east=3)) <= 0.15


def test_a_motion_that_the_table_lacks_is_refused():
    network, client = alone()
    with pytest.raises(errors.MoveRefusedError, match="cannot play"):
        network.finish(client, moves.emote("Laugh"))


@pytest.mark.parametrize(
    ("start", "goal"),
    [
        (SOUTH_OF_THE_WALL, SOUTH_OF_THE_WALL.moved(north=12)),
        (SOUTH_OF_THE_WALL, SOUTH_OF_THE_WALL.moved(east=2, north=6)),  # inside the wall
        ("dungeon", "0x01F00100 [20 -80 0]"),
        ("cliff", "0xA8B40015 [60 100 4]"),
        ("start", "0x01F00100 [20 -60 0]"),
        ("dungeon", START),
    ],
)
def test_a_blocked_move_raises_and_lets_go(start, goal):
    network, client = alone(start)
    with pytest.raises(errors.BlockedError):
        network.finish(client, moves.move_to(goal), timeout=20)
    assert_at_rest(network, client)


def test_a_move_that_is_forever_pulled_back_is_blocked():
    network, client = alone()
    move = client.begin("move_to", moves.move_to(START.moved(north=50)))
    for _ in range(20):
        network.run(1)
        network.server.force_position("mover", START)
    assert isinstance(move.error, errors.BlockedError)


def test_a_move_goes_on_after_one_rubber_band():
    network, client = alone()
    move = client.begin("move_to", moves.move_to(START.moved(north=30)))
    network.run(2)
    network.server.force_position("mover", START.moved(east=4, north=5))
    network.run(6)
    assert (move.is_over, move.error) == (True, None)
    assert miss(client, START.moved(north=30)) <= 0.15
    assert len(events_of(client, "corrected")) == 1


@pytest.mark.parametrize(
    ("interrupt", "error"),
    [
        (lambda network, client: client.begin("stop", moves.stop()), errors.MoveCancelledError),
        (lambda network, client: client.take_keys("a key"), errors.MoveCancelledError),
        (lambda network, client: teleport(network, client, "house"), errors.MoveCancelledError),
        (lambda network, client: network.run(4), errors.MoveTimeoutError),
    ],
)
def test_an_interrupted_move_says_why(interrupt, error):
    network, client = alone()
    move = client.begin("move_to", moves.move_to(START.moved(north=80)), timeout=4)
    network.run(1)
    interrupt(network, client)
    assert type(move.error) is error
    assert not events_of(client, "move_done")[0].success
    assert_at_rest(network, client)


def test_a_cancelled_charge_never_jumps():
    network, client = alone()
    client.begin("jump", moves.jump(1))
    network.run(0.5)
    network.finish(client, moves.stop())
    assert seen(client).on_ground
    assert not events_of(client, "landed")


def test_a_move_ends_when_the_server_goes_silent():
    network, mover, observer = pair()
    network.server.conditions.loss = 1
    with pytest.raises(ConnectionLostError, match="silent"):
        network.finish(mover, travelling.follow(mover, known(mover, observer).body))
    with pytest.raises(ConnectionLostError):
        mover.begin("stop", moves.stop())


def test_a_follower_keeps_up_until_its_leader_leaves():
    network, leader, follower = pair()
    move = follower.begin(
        "follow", travelling.follow(follower, known(follower, leader).body, distance=3)
    )
    for east, north in [(20, 5), (20, 30), (-10, 10), (-9, 10), (10, 10)]:
        network.finish(leader, moves.move_to(START.moved(east, north)))
    network.run(4)
    assert not move.is_over
    assert seen(follower).position.distance_to(seen(leader).position) <= 4.1
    leader.session.log_off(network.now)
    network.run(0.5)
    assert isinstance(move.error, errors.TargetLostError)


def test_following_for_a_time_ends_at_rest():
    network, leader, follower = pair()
    leader.controller.press(WALK_FORWARD)
    network.finish(
        follower, travelling.follow(follower, known(follower, leader).body, seconds=3), timeout=4
    )
    assert miss(follower, START) > 10
    assert_at_rest(network, follower)


@pytest.mark.parametrize(
    "make",
    [
        lambda: moves.jump(1.5),
        lambda: moves.jump(float("nan")),
        lambda: moves.advance(-1, run=True),
        lambda: moves.turn_to(float("inf")),
        lambda: moves.move_to("somewhere"),
        lambda: moves.move_to(START, distance=-1),
        lambda: moves.emote("Wvae"),
        lambda: moves.emote("WalkForward"),
    ],
)
def test_bad_arguments_are_refused_before_anything_moves(make):
    with pytest.raises(InputError):
        make()
