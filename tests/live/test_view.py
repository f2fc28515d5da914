"""Both ends forget what has been out of view for 25 s, and neither says so."""

import pytest

from acmotion.core.content.commands import WALK_FORWARD
from acmotion.live.client import moves
from acmotion.live.sandbox.creatures import INHABITANTS
from acmotion.live.simulated import SimulatedNetwork
from tests.kit.sandboxes import events_of, id_of, overheard, pair, seen, teleport

FAR_ROOM = "0x01F00107 [47 -32 0]"  # It is seven portals from the dungeon's entry.


def names(client):
    return {known.description.name for known in client.world.placed()}


@pytest.mark.parametrize(
    ("here", "there"), [("start", "dungeon"), ("trees", "pond"), ("dungeon", FAR_ROOM)]
)
def test_one_who_has_left_the_view_is_forgotten_and_created_again(here, there, monkeypatch):
    network, mover, observer = pair(here)
    teleport(network, mover, there)
    network.run(24)
    assert names(observer) == names(mover) == {"Mover", "Observer"}
    network.run(1)
    messages = overheard(observer, monkeypatch)
    network.finish(mover, moves.turn_to(180))
    network.run(2)
    assert not [each for each in messages if getattr(each, "object_id", 0) == id_of(mover)]
    assert (names(observer), names(mover)) == ({"Observer"}, {"Mover"})
    assert [event.name for event in events_of(observer, "disappeared")] == ["Mover"]
    teleport(network, mover, here)
    assert seen(observer, mover).position.distance_to(seen(mover).position) < 0.01


@pytest.mark.parametrize("away_s", [20, 24.5, 25, 25.5, 26, 27])
def test_one_who_comes_back_at_any_moment_is_seen(away_s):
    network, mover, observer = pair()
    teleport(network, mover, "dungeon")
    network.run(away_s - 0.3)
    teleport(network, mover, "start")
    mover.controller.press(WALK_FORWARD)
    network.run(3)
    assert seen(observer, mover).motion == "RunForward"
    assert "Observer" in names(mover)


def test_the_outdoors_is_in_view_from_a_house():
    network, mover, observer = pair("house")
    teleport(network, mover, "0xA9B30103 [128 132 100]")
    network.run(28)
    assert names(observer) == names(mover) == {"Mover", "Observer"}


def test_a_creature_that_comes_back_with_restarted_stamps_moves():
    network = SimulatedNetwork()
    client, near_home = network.enter("bait"), INHABITANTS[-1].home.moved(north=-9)
    brawler = network.server.sandbox_world.creatures[-1].replicated
    teleport(network, client, near_home)
    network.run(12)
    before = brawler.physics.movement_seq
    teleport(network, client, "0xA8B50001 [12 12 100]")  # It is too far off, but within 600 m.
    network.run(60)
    teleport(network, client, near_home.moved(east=6))
    network.run(6)
    assert brawler.physics.movement_seq < before
    view = client.world.find(brawler.body.id)
    assert view.stamps.movement == brawler.physics.movement_seq
    assert view.body.position().distance_to(brawler.body.position()) < 1
