"""What one client sees of another."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest

from acmotion.core.content.commands import (
    SIDESTEP_LEFT,
    SIDESTEP_RIGHT,
    TURN_LEFT,
    TURN_RIGHT,
    WALK_BACKWARDS,
    WALK_FORWARD,
)
from acmotion.core.messages.actions import PositionReport
from acmotion.live.client import moves
from acmotion.live.sandbox import replication
from acmotion.live.sandbox.connection import Connection
from acmotion.live.sandbox.replication import ReplicatedObject
from tests.kit.sandboxes import START, assert_same_view, known, overheard, pair, playing, seen

TRAVEL_KEYS = [WALK_FORWARD, WALK_BACKWARDS, SIDESTEP_LEFT, SIDESTEP_RIGHT]
REVERSALS = [
    *permutations([WALK_FORWARD, WALK_BACKWARDS]),
    *permutations([SIDESTEP_LEFT, SIDESTEP_RIGHT]),
    *permutations([TURN_LEFT, TURN_RIGHT]),
]
LONGEST_QUEUE = 8


def link_seconds(body):
    return sum((link.high - link.low + 1) / abs(link.rate) for link in body.sequence.nodes[:-1])


def assert_follows(network, mover, observer):
    """Call just after a key edge."""
    own, other = known(mover, mover).body, known(observer, mover).body
    cycle = own.sequence.nodes[-1]
    wanted = cycle.animation_id, round(cycle.rate, 3)
    assert playing(other) != wanted
    deadline = network.now + 0.5 + link_seconds(own)
    while playing(other) != wanted or len(other.sequence.nodes) > 1:
        network.step()
        assert network.now <= deadline
    network.run(0.3)
    assert playing(other) == playing(own) == wanted


@pytest.mark.parametrize("key", TRAVEL_KEYS)
def test_the_playing_animation_follows_each_run_toggle(key):
    network, mover, observer = pair()
    mover.controller.press(key)
    assert_follows(network, mover, observer)
    for walk in (True, False, True, False):
        mover.controller.set_run_key(walk)
        assert_follows(network, mover, observer)


@pytest.mark.parametrize("walk", [True, False])
@pytest.mark.parametrize(("first", "second"), REVERSALS)
def test_the_playing_animation_follows_each_reversal(first, second, walk):
    network, mover, observer = pair()
    mover.controller.hold_only([first], run_key=walk)
    network.run(1)
    mover.controller.press(second)
    assert_follows(network, mover, observer)
    mover.controller.release(second)
    assert_follows(network, mover, observer)


@pytest.mark.parametrize("frames", [1, 3, 8])
@pytest.mark.parametrize("key", TRAVEL_KEYS)
def test_the_queue_stays_bounded_under_toggles(key, frames):
    network, mover, observer = pair()
    body = known(observer, mover).body
    mover.controller.press(key)
    for toggle in range(60):
        mover.controller.set_run_key(toggle % 2 == 0)
        network.run(frames / 30)
        assert len(body.sequence.nodes) <= LONGEST_QUEUE
    network.run(1)
    assert playing(body) == playing(mover.controller.body)
    assert body.interpreter.pending == []


@pytest.mark.parametrize("y", [-42.2, -41, -39.9, -38.3, -37.1, -36.2])
@pytest.mark.parametrize("from_above", [False, True])
def test_views_agree_after_a_stop_on_the_stairs(y, from_above):
    network, mover, observer = pair("0x01F00104 [20 -32 3]" if from_above else "stairs")
    network.finish(mover, moves.move_to(f"0x01F00103 [20 {y} 0]"))
    network.run(3)
    assert_same_view(mover, observer)
    assert seen(mover).position.cell == 0x01F00103


def mash_keys(network, mover, random, edges):
    keys = [*TRAVEL_KEYS, TURN_LEFT, TURN_RIGHT]
    for _ in range(edges):
        held = random.sample(keys, random.randrange(3))
        mover.controller.hold_only(held, random.random() < 0.5, random.random() < 0.1)
        network.run(random.choice([0, 0.1, 0.2, 0.5]))
    network.finish(mover, moves.stop())


@pytest.mark.parametrize("seed", range(6))
def test_views_agree_three_seconds_after_any_keys(seed):
    network, mover, observer = pair()
    mash_keys(network, mover, Random(seed), 40)
    network.run(3)
    assert_same_view(mover, observer)


@pytest.mark.parametrize("seed", range(6))
def test_a_bad_link_delivers_each_message_once_across_a_wrap_of_the_stamps(seed, monkeypatch):
    monkeypatch.setattr(replication, "FIRST_STAMP", 0xFFF0)
    network, mover, observer = pair(seed=seed)
    assert known(observer, mover).stamps.position >= 0xFFF0
    link = network.server.conditions
    link.latency, link.jitter, link.loss, link.duplication = 0.03, 0.15, 0.1, 0.1
    at_observer, told, at_server = overheard(observer, monkeypatch), [], []
    tell, receive = ReplicatedObject.tell, Connection.receive
    monkeypatch.setattr(
        ReplicatedObject, "tell", lambda *it: (told.append(bytes(it[1])), tell(*it))
    )
    monkeypatch.setattr(Connection, "receive", lambda *it: (at_server.append(it[1]), receive(*it)))

    mash_keys(network, mover, Random(seed), 80)
    observer.begin("walk", moves.move_to(START.moved(3, 3)))
    network.run(10)
    link.loss = 0  # The last reminders of a resting player may still be on their way.
    network.run(5)

    assert Counter(map(bytes, at_observer)) >= Counter(told)
    assert max(Counter(map(bytes, at_observer)).values()) == 1
    assert [bytes(each) for each in at_observer if bytes(each) in told] != told  # reordered
    reports = Counter(bytes(each) for each in at_server if isinstance(each, PositionReport))
    assert set(reports.values()) == {1}
    assert observer.session.dropped > 0  # duplicates
    stamps = known(observer, mover).stamps
    assert max(stamps.position, stamps.movement) < 0x8000
    assert_same_view(mover, observer)
    assert_same_view(observer, mover)


def test_a_late_comer_sees_a_runner_running():
    network, mover, _ = pair()
    mover.controller.press(WALK_FORWARD)
    network.run(1)
    late = network.enter("late")
    network.run(0.5)
    assert seen(late, mover).motion == "RunForward"
