from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from acmotion import World, find_path
from acmotion.build_mode import is_compiled
from acmotion.errors import NoPathError
from acmotion.navigation import roadmaps
from benchmarks.worlds import proving_ground
from benchmarks.worlds.warren import Warren
from benchmarks.worlds.yard import at
from tests.kit.trips import DUNGEON, jumps_in, walk

SHARE = 1 if is_compiled() else 0.04  # of the 500 random pairs


def pairs(place, count):
    random = Random(14)
    return [(place(random), place(random)) for _ in range(round(count * SHARE))]


def walk_all(ends, dats=None):
    """Return the paths that there are."""
    world, routes = World(dats), []
    for start, goal in ends:
        try:
            find_path(start, goal, dats)
        except NoPathError:
            continue
        routes.append(walk(start, goal, dats, world=world))
    return routes


def test_random_pairs_on_the_proving_ground():
    ends = pairs(proving_ground.outdoors, 150) + pairs(proving_ground.indoors, 50)
    assert len(walk_all(ends)) >= 0.85 * len(ends)


def test_random_pairs_in_a_maze_are_near_the_shortest(maze):
    world = World(maze.dats)
    for start, goal in pairs(maze.random_place, 150):
        route = walk(start, goal, maze.dats, world=world)
        assert 0.999 <= route.length_m / maze.shortest(start, goal) <= 1.1


def test_random_pairs_in_a_dungeon_of_2000_rooms(dungeon):
    assert len(dungeon.index) == 2000
    ends = pairs(dungeon.random_place, 100)
    routes = walk_all(ends, dungeon.dats)
    assert len(routes) == len(ends)
    assert sum(map(jumps_in, routes)) >= len(ends)


def test_gaps_and_shafts_that_are_whole_rooms(tmp_path):
    warren = Warren(tmp_path)
    ends = pairs(warren.random_place, 100)
    routes = walk_all(ends, warren.dats)
    assert len(routes) == len(ends)
    assert sum(map(jumps_in, routes)) > 0
    assert jumps_in(walk(warren.place((0, 0, 0)), warren.cellar, warren.dats)) == 1


def test_random_pairs_among_rubble(yard):
    ends = pairs(yard.random_place, 50)
    assert len(walk_all(ends, yard.dats)) >= 0.6 * len(ends)


@pytest.mark.parametrize(
    ("place", "needs_jumps"),
    [
        ("tower_top", False),
        ("island", False),
        ("narrow_pen", False),
        ("fenced_pen", True),
        ("last_stone", True),
    ],
)
def test_awkward_places_there_and_back(yard, place, needs_jumps):
    goal = getattr(yard, place)
    start = at(*goal.moved(-9, -12).origin[:2])
    for ends in ((start, goal), (goal, start)):
        walk(*ends, yard.dats, jumps=needs_jumps)
        if needs_jumps:
            with pytest.raises(NoPathError):
                find_path(*ends, yard.dats, jumps=False)


def test_a_gate_that_is_too_narrow(yard):
    with pytest.raises(NoPathError, match="every way is blocked"):
        find_path(yard.shut_pen, at(120, 10), yard.dats)


def test_no_drop_is_high_enough_to_hurt(yard):
    assert jumps_in(walk(yard.low_tower, at(60, 80), yard.dats)) == 1
    with pytest.raises(NoPathError):
        find_path(yard.high_tower, at(60, 80), yard.dats)


def test_a_path_does_not_depend_on_what_was_asked_before(maze, yard):
    for world in (maze, yard):
        ends = pairs(world.random_place, 50)[:6]

        def ask(pair, dats=world.dats):
            try:
                return find_path(*pair, dats)
            except NoPathError as error:
                return str(error)

        roadmaps.forget_all()
        forwards = list(map(ask, ends))
        roadmaps.forget_all()
        with ThreadPoolExecutor(3) as threads:
            assert list(threads.map(ask, ends[::-1])) == forwards[::-1]


def test_what_is_kept_is_bounded(maze, monkeypatch):
    monkeypatch.setattr(roadmaps, "MOST_BYTES", 100_000)
    ends = pairs(maze.random_place, 25)[0]
    route = find_path(*ends, maze.dats)
    assert roadmaps.bytes_held() > 100_000
    find_path(DUNGEON, DUNGEON, scale=0.5)
    assert all(scale == 0.5 for _, _, scale in roadmaps._roadmaps)
    assert find_path(*ends, maze.dats) == route
