"""Paths are checked by walking them, and refusals against a flood of the engine's own sweep."""

from itertools import product
from random import Random

import pytest

from acmotion import World, find_path
from acmotion.build_mode import is_compiled
from acmotion.errors import NoPathError
from benchmarks.worlds import ruins
from benchmarks.worlds.records import box
from benchmarks.worlds.ruins import GAPS, MIDDLE, Ruins, pen
from benchmarks.worlds.yard import at
from tests.kit.trips import move_done, walk
from tests.navigation.flood import flood

compiled_only = pytest.mark.skipif(not is_compiled(), reason="a flood takes minutes uncompiled")


@pytest.mark.parametrize("gap", GAPS)
def test_a_gap_is_a_way_exactly_if_the_body_fits(tmp_path, gap):
    """A human is 0.96 m wide."""
    wide = Ruins(tmp_path / "wide", pen(gap, 0.965), seed=2)
    walk(wide.gate, MIDDLE, wide.dats, jumps=False)
    walk(MIDDLE, wide.gate, wide.dats, jumps=False)
    narrow = Ruins(tmp_path / "narrow", pen(gap, 0.955), seed=1)
    with pytest.raises(NoPathError, match="every way is blocked"):
        find_path(narrow.gate, MIDDLE, narrow.dats, jumps=False)


@compiled_only
@pytest.mark.parametrize(
    ("build", "seed"),
    [(ruins.thicket, 20), (ruins.cells, 4), (ruins.heap, 8), (ruins.storeys, 1), (ruins.hills, 1)],
)
def test_there_is_a_path_to_wherever_a_flood_gets(tmp_path, build, seed):
    plot = Ruins(tmp_path, build, seed)
    places = flood(plot.dats, plot.gate, MIDDLE, plot.reach, 6.0 if plot.terrain else 0.3)
    raised = [place for place in places if place.origin[2] > MIDDLE.origin[2] + 0.1]
    inner = [place for place in places if place.distance_to(MIDDLE) < plot.half]
    world = World(plot.dats)
    for goal in Random(0).sample(raised or inner, 20):
        creature = world.spawn(plot.gate)
        creature.go_to(goal, jumps=False)
        assert move_done(world).success, goal
        assert creature.position.distance_to(goal) < 0.7
        creature.remove()


@compiled_only
def test_no_refusal_among_rubble_is_of_places_that_a_flood_joins(yard):
    places = flood(yard.dats, at(97, 112), at(112, 112), 20, 0.3)
    random, refused = Random(14), []
    for _ in range(50):
        ends = yard.random_place(random), yard.random_place(random)
        try:
            find_path(*ends, yard.dats)
        except NoPathError:
            refused.append(ends)
    assert refused
    for ends in refused:
        assert max(min(map(end.distance_to, places)) for end in ends) > 0.6


def test_a_body_that_a_long_stride_has_wedged_runs_itself_free(yard):
    world = World(yard.dats)
    creature = world.spawn(at(115.471, 105.727, 0.8), run_rate=3)
    creature.go_to(at(115.8, 107.27, 0.8))
    creature._body.origin = (115.128664, 106.063054, 100.805)  # No walking stride moves it here.
    assert move_done(world).success


def test_a_creature_is_at_rest_when_it_arrives_after_a_hard_landing(tmp_path):
    def tower(plot):
        plot.put(box((-1, -1, 0), (1, 1, 3)), 0, 0)

    plot = Ruins(tmp_path, tower)
    world = World(plot.dats)
    for east, north in product(range(1, 5), range(4, 7)):
        goal = MIDDLE.moved(east, north)
        creature = world.spawn(MIDDLE.moved(0, 0, 3), run_rate=3)
        creature.go_to(goal)
        assert move_done(world).success
        world.step(2)
        assert creature.position.distance_to(goal) < 0.7
        creature.remove()


@pytest.mark.parametrize(("height", "is_reached"), [(1.2, True), (3.0, False)])
def test_a_goal_is_reached_across_a_counter_but_not_through_a_wall(tmp_path, height, is_reached):
    def booth(plot):
        for heading in (0, 90, 180, 270):
            plot.put(box((-0.9, 0.7, 0), (0.9, 0.9, height)), 0, 0, heading)

    plot = Ruins(tmp_path, booth)
    vendor = World(plot.dats).spawn(MIDDLE)
    if is_reached:
        end = find_path(plot.gate, vendor, plot.dats, jumps=False).nodes[-1].position
        assert 1 < end.distance_to(MIDDLE) <= 2
    else:
        with pytest.raises(NoPathError, match="every way is blocked"):
            find_path(plot.gate, vendor, plot.dats, jumps=False)
