import pickle
from itertools import pairwise
from math import dist

import pytest

from acmotion import InputError, MoveError, Position, find_path, read_route
from acmotion.errors import NoPathError
from tests.kit.trips import BACK_ROOM, DUNGEON, FIRST_LEDGE, START, jumps_in, walk
from tests.kit.trips import among_obstacles as at
from tests.kit.worlds import CRITTER

LOW_ROOM = Position(0x01F0010A, (9, -60, 0))
LAST_LEDGE = Position(0x01F00108, (62, -32, -3))


def test_from_the_start_into_the_back_room():
    route = walk(START, BACK_ROOM)
    assert route.nodes[-1].position.cell == BACK_ROOM.cell
    assert 175 < route.length_m < 182


def test_onto_the_ramp_from_behind_it_prefers_walking():
    route = walk(at(132, 45), at(132, 39, 2), jump_skill=400)
    assert jumps_in(route) == 0
    # The shortest way clears the back corner, and steps up where the ramp is 0.6 m high.
    shortest = [(132, 45, 0), (134.48, 40, 0), (134.48, 33.8, 0), (134, 33.8, 0.6), (132, 39, 2)]
    assert 0.97 < route.length_m / sum(dist(*leg) for leg in pairwise(shortest)) <= 1.1


@pytest.mark.parametrize("east", [36, 60, 84, 108, 132, 144, 156, 190, 82.5])
@pytest.mark.parametrize("north", [36, 84])
def test_round_every_obstacle(east, north):
    for side in (6, -6):
        route = walk(at(east, north - side), at(east, north + side))
        assert jumps_in(route) == 0
        assert 12 <= round(route.length_m, 3) < 17


def test_through_the_dungeon_and_back():
    there, back = walk(DUNGEON, FIRST_LEDGE), walk(FIRST_LEDGE, DUNGEON)
    assert (jumps_in(there), jumps_in(back)) == (1, 1)
    assert max(node.position.origin[2] for node in there.nodes) == pytest.approx(3, abs=0.01)


def test_a_drop_is_one_way_without_the_skill_to_jump_back():
    assert jumps_in(walk(DUNGEON, LAST_LEDGE)) == 2
    with pytest.raises(NoPathError):
        find_path(LAST_LEDGE, DUNGEON)
    with pytest.raises(NoPathError):
        find_path(LAST_LEDGE, DUNGEON, jump_skill=300, burden=1.8)
    with pytest.raises(NoPathError):
        find_path(DUNGEON, LAST_LEDGE, jumps=False)
    assert jumps_in(walk(LAST_LEDGE, DUNGEON, jump_skill=300)) == 2


def test_up_the_walkable_slope_and_round_the_steep_one():
    foot = Position(0xA9B50001, (48, 10, 100))
    assert walk(START, foot.moved(0, 62, 52)).length_m < 200
    over_the_steep = find_path(foot.moved(82), foot.moved(82, 62, 56))
    assert min(node.position.origin[0] for node in over_the_steep.nodes) < 72


def test_through_the_pond():
    walk(Position(0xAAB30001, (36, 84, 100)), Position(0xAAB30001, (100, 80, 97.1)))


def test_map_coordinates_mean_the_ground():
    assert walk(START, "42.5N, 34.5E").nodes[-1].position.origin[2] == pytest.approx(114, abs=0.01)


@pytest.mark.parametrize(
    ("start", "goal", "gap"),
    [
        (DUNGEON, Position(0x01F0010C, (60, -60, 0)), 24.5),
        (DUNGEON, LOW_ROOM, 2.5),
        (START, START.moved(10, 0, 5), 5),
        (at(148, 132), at(132, 132, 3.5), 3.5),
        (START, Position(0xA8B40001, (90, 96, 4)), 100.6),
    ],
    ids=["sealed", "low ceiling", "in the air", "the roof", "under the cliff"],
)
def test_where_there_is_no_path_it_says_how_near_one_can_get(start, goal, gap):
    with pytest.raises(NoPathError, match=f"{gap:.1f} m away") as caught:
        find_path(start, goal)
    error = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(error, MoveError)
    assert error.nearest.distance_to(goal) == pytest.approx(error.distance_m)
    find_path(start, error.nearest)


def test_a_dungeon_takes_a_portal():
    for ends in ((START, DUNGEON), (DUNGEON, START)):
        with pytest.raises(NoPathError, match="takes a portal"):
            find_path(*ends)


def test_the_movers_own_size_and_steps_count():
    assert walk(DUNGEON, LOW_ROOM, setup=CRITTER).length_m == pytest.approx(11, abs=0.01)
    assert find_path(at(84, 30), at(84, 42), setup=CRITTER).length_m > 13  # It is 0.4 m high.
    with pytest.raises(NoPathError):
        find_path(at(148, 132), BACK_ROOM, scale=2.0)


def test_a_goal_inside_something_is_reached_only_with_room_to_spare():
    with pytest.raises(NoPathError, match="nowhere to stand"):
        find_path(at(36, 78), at(36, 84))
    assert find_path(at(36, 78), at(36, 84), distance=1.2).length_m < 5.2


def test_a_saved_path_is_the_same_route(tmp_path):
    route = find_path(DUNGEON, FIRST_LEDGE)
    route.write(tmp_path / "path.nav")
    assert read_route(tmp_path / "path.nav") == route


@pytest.mark.parametrize(
    "arguments",
    [
        {"start": "nowhere"},
        {"start": "0x70700001 [1 1 0]"},
        {"goal": 3},
        {"scale": 0},
        {"distance": -1},
    ],
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(InputError):
        find_path(**{"start": START, "goal": BACK_ROOM, **arguments})
