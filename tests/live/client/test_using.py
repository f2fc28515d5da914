"""Doors, portals and recalls, in the sandbox and in a recording of ACE."""

import pytest

from acmotion import errors, read_messages
from acmotion.core.messages.hearing import TransientText
from acmotion.core.messages.using import Use
from acmotion.gamedata.find import find_game_data
from acmotion.live import rules
from acmotion.live.client import moves
from acmotion.live.client.recalls import recall
from acmotion.live.client.using import use
from acmotion.live.sandbox import recalls
from acmotion.live.sandbox.creatures import INHABITANTS
from acmotion.live.sandbox.fixtures import FIXTURES
from acmotion.live.sandbox.places import PLACES
from acmotion.live.sandbox.using import Using
from acmotion.values.objects import WorldObject
from tests.kit.sandboxes import START, alone, events_of, pair, seen, spoil, teleport

BEHIND_THE_DOOR = PLACES["door"].moved(north=8)


def furnished(place=None, **options):
    return alone(place, fixtures=FIXTURES, **options)


def named(client, name):
    return next(it for it in client.world.placed() if it.description.name == name)


def use_named(network, client, name):
    network.finish(client, use(client, named(client, name)))


def is_at(client, place):
    return seen(client).position.distance_to(place) < 0.2


@pytest.mark.parametrize("aside", [0, 0.5, -0.7, 4])
def test_the_door_and_its_fence_block_the_way(aside):
    network, client = furnished(PLACES["door"].moved(east=aside))
    with pytest.raises(errors.BlockedError):
        network.finish(client, moves.move_to(BEHIND_THE_DOOR.moved(east=aside)))


def test_a_door_opens_for_everyone_and_shuts_again():
    network, mover, observer = pair(fixtures=FIXTURES)
    doors = [WorldObject(named(client, "Door")) for client in (mover, observer)]
    assert [(it.is_door, it.is_open, it.is_portal) for it in doors] == [(True, False, False)] * 2
    teleport(network, mover, PLACES["door"].moved(north=-20))
    use_named(network, mover, "Door")
    assert [it.is_open for it in doors] == [True, True]
    assert WorldObject(named(network.enter("late"), "Door")).is_open
    network.finish(mover, moves.move_to(BEHIND_THE_DOOR))
    use_named(network, mover, "Door")
    assert [it.is_open for it in doors] == [False, False]


@pytest.mark.parametrize("seed", range(5))
def test_a_round_trip_with_no_pause_works_on_a_very_bad_link(seed):
    network, client = furnished("door", seed=seed)
    spoil(network)
    for _ in range(2):
        use_named(network, client, "Lifestone")
        home = seen(client).position
        use_named(network, client, "Dungeon Portal")
        assert is_at(client, PLACES["dungeon"])
        while "Surface Portal" not in {it.description.name for it in client.world.placed()}:
            network.step()
        use_named(network, client, "Surface Portal")
        assert is_at(client, PLACES["portal"])
        network.finish(client, recall(client, "Portal Recall"))
        network.finish(client, recall(client, "/ls"))
        assert seen(client).position.distance_to(home) < 1


def test_portals_rest_and_a_use_waits_for_that():
    network, client = furnished("portal")
    use_named(network, client, "Dungeon Portal")
    teleport(network, client, PLACES["portal"].moved(north=3))
    client.send(Use(named(client, "Dungeon Portal").body.id))
    network.run(0.5)
    assert not is_at(client, PLACES["dungeon"])
    use_named(network, client, "Dungeon Portal")
    assert is_at(client, PLACES["dungeon"])


def test_a_portal_on_the_way_cancels_a_move_or_another_use():
    network, client = furnished("portal")
    with pytest.raises(errors.MoveCancelledError, match="teleport"):
        network.finish(client, moves.advance(10, run=True))
    network.run(4)
    teleport(network, client, PLACES["portal"].moved(east=0.6, north=10))
    with pytest.raises(errors.MoveCancelledError, match="teleport"):
        use_named(network, client, "Lifestone")


def test_a_creature_is_used_by_reaching_it():
    network, client = furnished(INHABITANTS[0].home.moved(east=15), inhabitants=INHABITANTS[:1])
    use_named(network, client, "Field Critter")
    assert (
        seen(client).position.distance_to(WorldObject(named(client, "Field Critter")).position) < 3
    )


def test_a_use_that_falls_short_fails_though_the_server_says_0():
    network, client = furnished(START.moved(-40, -40))
    with pytest.raises(errors.BlockedError, match="m short"):
        use_named(network, client, "Lifestone")
    network.run(1)
    assert seen(client).motion == "Ready"


def test_a_locked_door_is_refused_in_the_servers_words(monkeypatch):
    def locked(self, user, target):
        user.send_event(TransientText(user.id, "Locked!\x1b"))

    monkeypatch.setattr(Using, "_activate", locked)
    network, client = furnished("door")
    with pytest.raises(
        errors.MoveRefusedError, match=r"did nothing; the server said 'Locked!\\x1b'"
    ):
        use_named(network, client, "Door")


def test_an_object_that_the_server_does_not_know(monkeypatch):
    network, client = furnished("door")
    monkeypatch.setattr(network.server.sandbox_world, "known_to", lambda *_: None)
    with pytest.raises(errors.TargetLostError, match="does not know"):
        use_named(network, client, "Door")


def test_a_cancelled_use_ends_at_the_server_and_is_not_taken_for_the_next():
    network, mover, observer = pair(fixtures=FIXTURES)
    teleport(network, mover, PLACES["door"].moved(north=-60))
    mover.begin("use", use(mover, named(mover, "Door")))
    network.run(1)
    network.finish(mover, moves.stop())
    network.run(1)
    assert seen(observer, mover).motion == "Ready"
    mover.begin("use", use(mover, named(mover, "Lifestone")))
    network.run(1)
    use_named(network, mover, "Door")
    assert WorldObject(named(mover, "Door")).is_open


@pytest.mark.parametrize("dats", [None, "proving-ground"])
def test_aces_door_and_portal_are_recognised(ace_sessions, dats):
    world, states = find_game_data(dats).open_world(), []
    for record in read_messages(ace_sessions / "ace-teleport-use.pcap"):
        world.receive(record.message)
        things = [WorldObject(each) for each in world.placed()]
        states += [each.is_open for each in things if each.is_door]
    assert [each.name for each in things if each.is_portal] == ["Dungeon Portal"]
    assert (states[0], True in states) == (False, True)


@pytest.mark.parametrize(
    ("how", "place"),
    [
        ("/ls", "start"),
        ("LS", "start"),
        ("@mp", "house"),
        (1635, "start"),
        ("lifestone recall", "start"),
    ],
)
def test_a_recall_ends_at_its_place_at_peace_and_free_to_move(how, place):
    network, client = alone("dungeon")
    network.finish(client, recall(client, how))
    assert is_at(client, PLACES[place])
    assert client.stats.properties.get(rules.COMBAT_MODE_PROPERTY, 1) == rules.PEACE_MODE
    network.finish(client, moves.advance(2, run=False))
    assert all(each.success for each in events_of(client, "move_done"))


@pytest.mark.parametrize(
    ("how", "reason"),
    [
        ("/house recall", "no house"),
        ("/hom", "no allegiance"),
        ("Portal Recall", "no portal is remembered"),
        (2041, "not in the character's book"),
    ],
)
def test_a_refused_recall_says_why(how, reason):
    network, client = alone()
    with pytest.raises(errors.MoveRefusedError, match=reason):
        network.finish(client, recall(client, how))
    assert client.stats.properties.get(rules.COMBAT_MODE_PROPERTY, 1) == rules.PEACE_MODE


def test_a_spell_without_a_wand_and_a_recall_without_a_lifestone(monkeypatch):
    change_mode = recalls.change_mode
    monkeypatch.setattr(recalls, "change_mode", lambda it, _: change_mode(it, rules.PEACE_MODE))
    monkeypatch.setattr(recalls, "recall", lambda it, _: it.send_text("No lifestone."))
    network, client = alone()
    with pytest.raises(errors.MoveRefusedError, match="wielded wand"):
        network.finish(client, recall(client, 1635))
    with pytest.raises(errors.MoveRefusedError, match="No lifestone"):
        network.finish(client, recall(client, "/ls"), timeout=6)


def test_a_recall_fails_for_one_who_is_moved_and_a_second_is_busy():
    network, client = alone()
    move = client.begin("recall", recall(client, "/mp"))
    network.run(1)
    network.server.force_position("mover", START.moved(east=9))
    network.run(14)
    assert "moved too far" in str(move.error)
    client.begin("recall", recall(client, "/mp"))
    network.run(1)
    with pytest.raises(errors.MoveRefusedError, match="busy"):
        network.finish(client, recall(client, "/ls"))


@pytest.mark.parametrize("how", ["/lifeston", 0, True, None])
def test_what_is_not_a_recall(how):
    with pytest.raises(errors.InputError, match="is not a recall"):
        recall(None, how)


def test_one_who_has_walked_straight_into_a_door_passes_once_it_is_open():
    network, client = furnished("door")
    with pytest.raises(errors.BlockedError):
        network.finish(client, moves.move_to(BEHIND_THE_DOOR))
    use_named(network, client, "Door")
    network.finish(client, moves.move_to(BEHIND_THE_DOOR))
    assert is_at(client, BEHIND_THE_DOOR)
