from dataclasses import replace
from itertools import count

import pytest

from acmotion import Position, Route, RouteNode, RouteNodeKind, WorldObject, find_path
from acmotion.core.body.commit import place
from acmotion.errors import BlockedError, MoveCancelledError, NoPathError, TargetLostError
from acmotion.gamedata.game_data import GameData
from acmotion.live.client import moves, planning_time, route_running, travelling
from acmotion.live.client.machine import ClientMachine
from acmotion.live.sandbox.fixtures import FIXTURES, Fixture
from acmotion.live.sandbox.places import PLACES
from acmotion.values.position import core_position
from tests.kit.sandboxes import alone, assert_same_view, events_of, known, pair, seen, teleport
from tests.kit.trips import BACK_ROOM, DUNGEON, FIRST_LEDGE, START
from tests.kit.trips import among_obstacles as at
from tests.kit.worlds import PILLAR

BEYOND_THE_DOOR = PLACES["door"].moved(north=10)
TOP_OF_THE_STAIRS = Position(0x01F00104, (20, -32, 3))
IN_THE_DOORWAY = Position(0xA9B30100, (137.7, 132, 100))


def timed(network, client, steps):
    began = network.now
    network.finish(client, steps, timeout=200)
    return network.now - began


def go(network, client, goal, **options):
    return timed(network, client, travelling.go_to(client, goal, **options))


def run(network, client, nodes, kind="once", laps=None):
    return timed(network, client, route_running.run_route(client, Route(nodes, kind), laps))


def gap(client, place):
    return seen(client).position.distance_to(place)


@pytest.mark.parametrize(("east", "north"), [(0.4, 0), (-1, -1), (2, 0.5), (9, -14)])
def test_without_game_files_it_goes_straight_and_ends_on_the_spot(east, north):
    network, _ = alone()
    nominal = {"game_data_for": lambda _: GameData(None), "level_ground": True}
    client = network.attach(ClientMachine("level", "x", now=network.now, **nominal))
    network.wait_for(client)
    goal = seen(client).position.moved(east, north)
    go(network, client, goal)
    assert gap(client, goal) <= 0.15


def named(client, name):
    return next(each for each in client.world.placed() if each.description.name == name)


def chat(text):
    return RouteNode(RouteNodeKind.CHAT, text=text)


@pytest.mark.parametrize(
    ("start", "goal"),
    [
        (at(120, 132), BACK_ROOM),
        (at(36, 78), at(36, 90)),
        (at(132, 45), at(132, 39, 2)),
        (DUNGEON, TOP_OF_THE_STAIRS.moved(20, 0, -3)),
    ],
)
def test_a_bot_goes_there_in_good_time_and_is_seen_to(start, goal):
    network, mover, observer = pair(start)
    seconds = go(network, mover, goal)
    assert gap(mover, goal) <= 0.16
    speed = known(mover, mover).body.interpreter.max_speed()
    assert seconds <= 1.25 * find_path(start, goal).length_m / speed + 4
    network.run(2)
    assert_same_view(mover, observer)
    assert events_of(mover, "corrected") == []


def test_a_bot_jumps_down_and_up():
    network, client = alone(Position(0x01F00107, (48, -32, 0)))
    for goal in (FIRST_LEDGE, DUNGEON):
        go(network, client, goal)
        assert gap(client, goal) <= 0.16
    assert len(events_of(client, "landed")) >= 2


def test_no_path_is_an_error():
    network, client = alone()
    with pytest.raises(NoPathError, match=r"5\.0 m away"):
        go(network, client, START.moved(10, 0, 5))


def test_it_opens_a_door_on_its_way():
    network, client = alone(PLACES["door"].moved(north=-6), fixtures=FIXTURES)
    go(network, client, BEYOND_THE_DOOR)
    assert gap(client, BEYOND_THE_DOOR) <= 0.16
    assert WorldObject(named(client, "Door")).is_open


def test_it_goes_round_what_the_server_has_put_there():
    network, client = alone(PLACES["door"].moved(east=-8), fixtures=FIXTURES)
    go(network, client, BEYOND_THE_DOOR.moved(east=-8))
    assert not WorldObject(named(client, "Door")).is_open


def test_a_doorway_that_is_plugged_is_an_error_that_names_the_plug():
    network, client = alone(at(148, 132), fixtures=[Fixture("Plug", IN_THE_DOORWAY, PILLAR)])
    network.run(2)
    with pytest.raises(BlockedError, match=f"by object 0x{named(client, 'Plug').body.id:08X}"):
        go(network, client, BACK_ROOM)


def test_it_goes_round_a_place_that_it_is_pulled_back_from():
    network, client = alone()
    move = client.begin("go_to", travelling.go_to(client, START.moved(30)), 60)
    body, pulls = known(client, client).body, 0
    while not move.is_over:
        network.step()
        if gap(client, START.moved(15)) < 0.5:
            pulls += 1
            place(body, core_position(Position(START.cell, (110, 100, 100), heading=90)))
    move.check()
    assert 1 < pulls <= 5


def test_it_follows_a_leader_through_the_house():
    network, leader, follower = pair(at(120, 132))
    teleport(network, leader, at(145, 140))
    following = follower.begin("follow", travelling.follow(follower, known(follower, leader).body))
    go(network, leader, BACK_ROOM)
    network.run(8)
    assert not following.is_over
    assert gap(follower, BACK_ROOM) <= 3.2


def test_twelve_waypoints_take_as_long_as_one_leg():
    network, client = alone()
    points = [START.moved(north=5 * n) for n in range(1, 13)]
    through_all = run(network, client, points)
    assert gap(client, points[-1]) <= 0.16
    teleport(network, client, START)
    assert through_all <= timed(network, client, moves.move_to(points[-1])) + 0.2


@pytest.mark.parametrize(("kind", "order"), [("circular", "BCDAB"), ("linear", "BCDCBAB")])
def test_a_route_that_repeats_is_joined_at_its_nearest_point(kind, order):
    corners = dict(
        zip(
            "ABCD",
            [START.moved(*each) for each in ((0, 15), (0, 2), (15, 0), (15, 15))],
            strict=True,
        )
    )
    network, client = alone()
    move = client.begin("route", route_running.run_route(client, Route(corners.values(), kind), 1))
    visits = ""
    while not move.is_over:
        network.step()
        near = [name for name, place in corners.items() if gap(client, place) < 1.2]
        visits += "".join(name for name in near if not visits.endswith(name))
    move.check()
    assert visits == order


def test_a_blocked_leg_is_gone_round_and_a_hopeless_one_is_named():
    network, client = alone(at(36, 30))
    with pytest.raises(NoPathError, match=r"node 3 \(point\): there is no path"):
        run(network, client, [at(36, 32), at(36, 42), at(132, 132, 3.5)])
    assert gap(client, at(36, 42)) < 0.5


def test_a_saved_path_can_be_run_with_its_jumps():
    network, client = alone(FIRST_LEDGE)
    route = find_path(
        FIRST_LEDGE, TOP_OF_THE_STAIRS, jump_skill=int(client.world.inbound.abilities.jump_skill)
    )
    run(network, client, route.nodes)
    assert gap(client, TOP_OF_THE_STAIRS) <= 0.16


def test_only_speech_is_spoken_and_nothing_is_dropped():
    network, mover, observer = pair()
    vendor = RouteNode(RouteNodeKind.VENDOR, name="Shopkeeper")
    pause = RouteNode(RouteNodeKind.PAUSE, milliseconds=2000)
    nodes = [
        chat("hello"),
        chat(" /ub jumpsw 180 1000"),
        chat("@vt start"),
        vendor,
        pause,
        chat("/s bye"),
    ]
    assert 2 < run(network, mover, nodes) < 3
    network.run(0.5)
    assert [event.text for event in events_of(observer, "chat") if event.name] == ["hello", "bye"]
    skipped = events_of(mover, "node_skipped")
    assert [event.name for event in skipped] == ["chat", "chat", "vendor"]
    assert skipped[0].text.startswith("node 2 (chat): '/ub jumpsw 180 1000' is a command")


@pytest.mark.parametrize("by", ["name", "id", "running into it"])
def test_a_route_takes_a_portal_and_recalls(by):
    network, client = alone(PLACES["portal"], fixtures=FIXTURES)
    portal = {
        "name": RouteNode(RouteNodeKind.USE, name="Dungeon Portal", object_class=14),
        "id": RouteNode(RouteNodeKind.PORTAL, object_id=named(client, "Dungeon Portal").body.id),
        "running into it": RouteNode.point(PLACES["portal"].moved(north=4)),
    }[by]
    checkpoint = replace(RouteNode.point(TOP_OF_THE_STAIRS), kind=RouteNodeKind.CHECKPOINT)
    run(network, client, [PLACES["portal"], portal, checkpoint])
    assert gap(client, TOP_OF_THE_STAIRS) <= 0.16
    run(network, client, [chat("/ls")])
    assert seen(client).position.map_coordinates is not None


@pytest.mark.parametrize(("kind", "laps"), [("once", None), ("circular", 1), ("circular", 3)])
def test_a_teleport_off_the_route_cancels_it(kind, laps):
    network, client = alone(START)
    route = Route([START.moved(0, 5), START.moved(0, 25), START.moved(20, 25), chat("here")], kind)
    move = client.begin("run_route", route_running.run_route(client, route, laps))
    network.run(2)
    teleport(network, client, TOP_OF_THE_STAIRS)
    network.run(3)
    with pytest.raises(MoveCancelledError, match=r"node 2 .*cancelled by a teleport"):
        move.check()
    assert events_of(client, "chat") == []


def test_a_point_that_a_portal_leaves_behind_is_an_event():
    network, client = alone(PLACES["portal"], fixtures=FIXTURES)
    run(network, client, [PLACES["portal"].moved(north=20), TOP_OF_THE_STAIRS])
    (skipped,) = events_of(client, "node_skipped")
    assert skipped.text == "node 1 (point): a portal on the way left it behind"
    assert gap(client, TOP_OF_THE_STAIRS) <= 0.16


def test_a_portal_that_does_not_help_leaves_the_first_reason():
    network, client = alone(DUNGEON, fixtures=FIXTURES)
    with pytest.raises(NoPathError, match=r"node 2 .*0x01F0010A.*portal at hand was taken"):
        run(network, client, ["0x01F00100 [18 -58 0]", "0x01F0010A [8 -60 0]"])


def test_a_portal_that_is_not_there_ends_the_route():
    network, client = alone()
    with pytest.raises(TargetLostError, match=r"node 1 \(use\): there is no object 'Gate'"):
        run(network, client, [RouteNode(RouteNodeKind.USE, name="Gate", object_class=14), START])


def test_all_bots_together_plan_for_one_share_of_a_frame_however_late_it_is(monkeypatch):
    clock = count()
    monkeypatch.setattr(planning_time, "perf_counter", lambda: next(clock) / 1000)
    _, first, second = pair()
    shared, slices = planning_time.PlanningTime(), []
    search = (slices.append(1) for _ in count())
    for frame in (1, 2):
        for client in (first, second):
            client.frames += 1
            for _ in range(3):  # as when missed frames are made up
                shared.take_turn(search, client)
        assert 8 * frame <= len(slices) <= 9 * frame


def test_it_follows_a_leader_who_is_overhead():
    network, leader, follower = pair(at(134.6, 39))
    teleport(network, leader, at(133.5, 39, 2))
    network.run(1)
    network.finish(follower, travelling.follow(follower, known(follower, leader).body, 0.5, 10))
    assert gap(follower, seen(leader).position) < 1
