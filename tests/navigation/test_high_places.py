"""Where a slip is a long fall: gaps, beams and small platforms in the air."""

from random import Random

import pytest

from acmotion import World, find_path
from acmotion.build_mode import is_compiled
from acmotion.errors import NoPathError
from acmotion.live.client.key_legs import KeyLegs
from acmotion.live.client.moves import steered
from acmotion.navigation.planner import Planner
from benchmarks.walks import Bot
from benchmarks.worlds.islands import Islands
from benchmarks.worlds.records import GROUND_M, Records, Thing, box
from benchmarks.worlds.yard import BLOCK, at
from tests.kit.cli import run_cli
from tests.kit.sandboxes import events_of
from tests.kit.trips import jumps_in, move_done, walk

CRITTER = 0x02000002  # It has no run.
compiled_only = pytest.mark.skipif(not is_compiled(), reason="these take minutes uncompiled")


def slabs(folder, *bounds):
    """Each is west, south, east and north, 15 m up."""
    records = Records()
    models = [records.model(box((*each[:2], 14.8), (*each[2:], 15))) for each in bounds]
    records.land(BLOCK, [Thing(model, (60, 70, GROUND_M), 0) for model in models])
    return records.write(folder)


def high(east, north):
    return at(60 + east, 70 + north, 15)


def trip(islands, seed, number):
    random = Random(seed)
    for _ in range(number + 1):
        ends = islands.random_place(random), islands.random_place(random)
        heading = random.uniform(0, 360)
    return *ends, heading


def test_a_mover_that_cannot_run_is_given_no_running_jump(tmp_path):
    near = slabs(tmp_path / "near", (-6, -2, -1.5, 2), (1.5, -2, 6, 2))
    assert jumps_in(walk(high(-4, 0), high(4, 0), near, setup=CRITTER)) == 1
    far = slabs(tmp_path / "far", (-6, -2, -1.8, 2), (1.8, -2, 6, 2))
    assert jumps_in(walk(high(-4, 0), high(4, 0), far)) == 1
    with pytest.raises(NoPathError):
        find_path(high(-4, 0), high(4, 0), far, setup=CRITTER)


@pytest.mark.parametrize("width", [0.1, 0.3, 0.44])
@pytest.mark.parametrize("half", [4, 30])
def test_a_beam_is_crossed_from_beside_its_line(tmp_path, width, half):
    ends = (-half - 4, -2, -half, 2), (half, -2, half + 4, 2)
    dats = slabs(tmp_path, *ends, (-half, -width / 2, half, width / 2))
    walk(high(-half - 3, 1.5), high(half + 3, 1.5), dats, jumps=False)


@compiled_only
@pytest.mark.parametrize(
    ("seed", "number", "run_rate", "jump_skill"),
    [
        pytest.param(2, 12, 2.5, 300, id="a skid over a crest"),
        pytest.param(4, 70, 2.5, 300, id="a skid onto a step"),
        pytest.param(3, 12, 3.2, 400, id="a skid before another jump"),
        pytest.param(1, 37, 3.2, 400, id="a take-off while sliding"),
        pytest.param(11, 96, 1.0, 100, id="wedged between two platforms"),
    ],
)
def test_a_creature_gets_across(tmp_path, seed, number, run_rate, jump_skill):
    islands = Islands(tmp_path, seed)
    start, goal, _ = trip(islands, seed, number)
    mover = {"run_rate": run_rate, "jump_skill": jump_skill}
    world = World(islands.dats)
    creature = world.spawn(find_path(start, goal, islands.dats, **mover).nodes[0].position, **mover)
    creature.go_to(goal)
    assert move_done(world).success
    assert creature.position.distance_to(goal) < 0.7


def test_a_bot_can_hop_on_the_spot():
    bot = Bot(None, 100)
    start, planner = bot.body.position(), Planner.for_body(bot.body.context.content, bot.body)
    bot.network.finish(bot.client, steered(lambda steering: KeyLegs(steering, planner).hop()))
    bot.network.run(2)
    assert len(events_of(bot.client, "landed")) == 1
    assert bot.body.position().distance_to(start) < 0.01


@compiled_only
@pytest.mark.parametrize(("seed", "number"), [(2, 46), (5, 33), (6, 31)])
def test_a_bot_tries_its_jump_with_the_heading_that_it_really_has(tmp_path, seed, number):
    islands = Islands(tmp_path, seed)
    start, goal, heading = trip(islands, seed, number)
    bot = Bot(islands.dats, 790)
    bot.share(start, goal, heading)
    assert bot.body.origin[2] == pytest.approx(goal.origin[2], abs=0.5)


@compiled_only
@pytest.mark.parametrize(("seed", "number"), [(1, 21), (3, 15)])
def test_a_saved_path_with_jumps_passes_the_route_check(tmp_path, seed, number):
    islands = Islands(tmp_path, seed)
    start, goal, _ = trip(islands, seed, number)
    find_path(start, goal, islands.dats).write(tmp_path / "path.nav")
    result = run_cli("route", "check", tmp_path / "path.nav", "--dats", islands.dats)
    assert result.returncode == 0, result.stdout
