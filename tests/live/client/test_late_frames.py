"""Moves on an event loop that other work holds up."""

from random import Random

import pytest

from acmotion import errors
from acmotion.core.space.rotation import shorter_turn
from acmotion.live.client import moves
from acmotion.values.position import Position
from tests.kit.sandboxes import START, alone, quiet_network, seen


def finish_late(network, tasks, frames_late):
    while not all(task.is_over for task in tasks):
        network.frames += frames_late()
        network.step()
    for task in tasks:
        task.check()


@pytest.mark.parametrize("lateness", [[3], [6], [0, 1, 14, 40]], ids=["130 ms", "200 ms", "uneven"])
def test_five_bots_finish_every_run_and_turn_to_the_documented_accuracy(lateness):
    network, random = quiet_network(), Random(0)
    bots = [network.enter(f"bot{number}") for number in range(5)]
    for _ in range(6):
        headings = [random.uniform(0, 360) for _ in bots]
        turns = [
            bot.begin("turn", moves.turn_to(it)) for bot, it in zip(bots, headings, strict=True)
        ]
        finish_late(network, turns, lambda: random.choice(lateness))
        for bot, heading in zip(bots, headings, strict=True):
            assert abs(shorter_turn(seen(bot).position.heading - heading)) <= 1.5
        trips = [(bot, seen(bot).position, random.uniform(0.5, 15)) for bot in bots]
        runs = [bot.begin("run", moves.advance(metres, run=True)) for bot, _, metres in trips]
        finish_late(network, runs, lambda: random.choice(lateness))
        for bot, start, metres in trips:
            assert seen(bot).position.distance_to(start) == pytest.approx(metres, abs=0.15)


def test_a_stall_that_is_too_long_to_make_up_is_named():
    network, client = alone()
    move = client.begin("run", moves.advance(80, run=True))
    network.run(1)
    with pytest.raises(errors.LoopStalledError, match=r"event loop was blocked for 8\.0 s"):
        finish_late(network, [move], lambda: 239)
    assert client.controller.held_keys() == []


def test_a_stall_before_a_move_does_not_count_against_it():
    network, client = alone()
    network.frames += 300
    network.finish(client, moves.advance(3, run=False), timeout=3)
    assert seen(client).position.distance_to(START.moved(north=3)) <= 0.16


def test_a_connection_that_a_stall_lost_says_so():
    network, client = alone()
    for _ in range(70 * 30):
        network.step_server()
    network.run(21)
    assert isinstance(client.error, errors.ConnectionLostError)
    assert "event loop was blocked for 70.0 s" in str(client.error)


def test_a_turn_that_never_gets_there_is_not_done():
    network, client = alone()
    move = client.begin(
        "turn",
        moves.steered(lambda it: it.face(lambda: it.body.heading() + 20 * (-1) ** network.frames)),
    )
    network.run(10)
    assert isinstance(move.error, errors.BlockedError)


@pytest.mark.parametrize("seed", range(12))
def test_a_move_arrives_on_the_steepest_slope_that_can_be_walked(seed):
    network, client = alone(Position(0xA9B50009, (48, 20, 100)))
    random = Random(seed)
    for _ in range(3):
        goal = Position(0xA9B50009, (48, 20, 100)).moved(
            random.uniform(-6, 6), random.uniform(8, 30)
        )
        network.finish(client, moves.move_to(goal, run=seed % 2 == 0))
        here = seen(client).position
        assert here.moved(up=goal.origin[2] - here.origin[2]).distance_to(goal) <= 0.15
