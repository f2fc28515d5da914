from statistics import median

import pytest

from acmotion import Route
from acmotion.build_mode import is_compiled
from acmotion.core.content.commands import WALK_FORWARD
from acmotion.live.client import route_running, travelling
from benchmarks.walks import Bot
from benchmarks.worlds import proving_ground
from benchmarks.worlds.yard import at
from tests.kit.sandboxes import events_of, teleport
from tests.kit.trips import DUNGEON, FIRST_LEDGE, START

RUN_SKILLS = [100, 250, 790]  # run rates 1.9, 2.5 and 3.2


def count(compiled):
    return compiled if is_compiled() else 1


@pytest.mark.parametrize("run_skill", RUN_SKILLS)
def test_a_bot_is_in_good_time_on_the_proving_ground(run_skill):
    bot = Bot(None, run_skill)
    assert max(bot.shares(proving_ground.outdoors, count(10))) <= 1
    assert max(bot.shares(proving_ground.indoors, count(10))) <= 1
    assert max(bot.share(DUNGEON, FIRST_LEDGE, 0), bot.share(FIRST_LEDGE, DUNGEON, 0)) <= 1
    assert events_of(bot.client, "corrected") == []


@pytest.mark.parametrize("run_skill", RUN_SKILLS)
def test_a_bot_is_in_good_time_in_a_maze_and_a_dungeon(maze, dungeon, run_skill):
    for world, trips in ((maze, 10), (dungeon, 3))[: 2 if is_compiled() else 1]:
        bot = Bot(world.dats, run_skill)
        assert max(bot.shares(world.random_place, count(trips))) <= 1
        assert events_of(bot.client, "corrected") == []


def test_turning_away_from_a_wall_is_not_being_stuck(yard):
    assert Bot(yard.dats, 100).share(at(119.5, 122.12), at(101.38, 119.2), 110) <= 1


def test_it_does_not_push_at_what_is_between_it_and_the_end(yard):
    assert Bot(yard.dats, 100).share(at(116.88, 113.71), at(100.46, 116.92), 340) <= 1


@pytest.mark.parametrize("heading", [0, 90, 180])
def test_a_fast_runner_walks_up_to_a_jump_that_is_near(heading):
    assert Bot(None, 790).share(FIRST_LEDGE.moved(-4.5, 0, 1), FIRST_LEDGE, heading) <= 1


def test_a_bad_link_does_not_stop_it(maze):
    bot = Bot(maze.dats, 250)
    link = bot.network.server.conditions
    link.latency, link.jitter = 0.1, 0.05
    assert median(bot.shares(maze.random_place, count(4))) <= 1


def test_it_charges_a_jump_on_the_run():
    bot = Bot(None, 100)
    controller = bot.client.controller
    teleport(bot.network, bot.client, FIRST_LEDGE.moved(-12, 0, 1))
    move = bot.client.begin("go_to", travelling.go_to(bot.client, FIRST_LEDGE))
    charge = 0.0
    while bot.body.is_grounded() and not move.is_over:
        charge, was_running = controller.charge(), WALK_FORWARD in controller.held_keys()
        bot.network.step()
    assert not move.is_over
    assert was_running
    assert charge > 0


def test_a_move_that_is_cancelled_in_the_run_up_does_not_jump():
    bot = Bot(None, 100)
    teleport(bot.network, bot.client, FIRST_LEDGE.moved(-12, 0, 1))
    move = bot.client.begin("go_to", travelling.go_to(bot.client, FIRST_LEDGE))
    while not (bot.client.controller.charge() or move.is_over):
        bot.network.step()
    assert not move.is_over
    bot.client.take_keys("a test")
    bot.network.run(2)
    assert events_of(bot.client, "landed") == []
    assert bot.client.controller.held_keys() == []


@pytest.mark.parametrize("run_skill", RUN_SKILLS)
def test_twelve_waypoints_that_wander_take_about_as_long_as_one_leg(run_skill):
    bot = Bot(None, run_skill)
    points = [START.moved(1.5 * (n % 2), 5 * n) for n in range(1, 13)]
    seconds = []
    for route in (Route(points), Route([START.moved(0, Route([START, *points]).length_m)])):
        teleport(bot.network, bot.client, START)
        began = bot.network.now
        bot.network.finish(bot.client, route_running.run_route(bot.client, route), 60)
        seconds.append(bot.network.now - began)
    assert seconds[0] <= 1.05 * seconds[1]
