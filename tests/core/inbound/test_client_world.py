from math import inf

import pytest

from acmotion import read_messages
from acmotion.core.content.flags import MISSILE, NO_DRAW
from acmotion.core.messages.objects import SetState
from acmotion.core.messages.updates import UpdateMotion, UpdatePosition
from acmotion.core.replay.replayer import Replayer
from acmotion.core.replay.selection import Selection
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import identity
from acmotion.gamedata.find import find_game_data, proving_ground
from acmotion.gamedata.game_data import GameData
from tests.kit.captures import DRUDGE, OTHER, PLAYER, create, login, motion, position
from tests.kit.positions import at


def client_with(*messages):
    client = GameData(None).open_world()
    for *_, message in [*login(), *messages]:
        client.receive(message)
    return client


def ids_at(client, time):
    while client.world.now < time:
        client.advance(client.world.now + 0.1)
    return [known.body.id for known in client.placed()]


def test_what_is_beyond_the_neighbouring_landblocks_is_forgotten_after_25_seconds():
    far, near = at(1, block=0xABB4), at(191, 191, block=0xAAB5)
    client = client_with(create(DRUDGE, "Far", far), create(OTHER, "Near", near))
    assert ids_at(client, 20) == [PLAYER, DRUDGE, OTHER]
    client.receive(motion(DRUDGE, 1)[1])  # ACE speaks of an object until it forgets it.
    assert ids_at(client, 25) == [PLAYER, DRUDGE, OTHER]
    assert ids_at(client, 27.1) == [PLAYER, OTHER]


@pytest.mark.parametrize(
    ("y", "cell", "is_kept"),
    [(-20, 0x01F00150, True), (-20, 0x01F10100, False), (20, 0x01F10100, True)],
    ids=["the same dungeon", "the next dungeon", "the next building"],
)
def test_without_files_a_room_is_forgotten_only_if_it_cannot_be_in_view(y, cell, is_kept):
    here, there = (Position(each, (10.0, y, 0.0), identity()) for each in (0x01F00100, cell))
    client = client_with(create(DRUDGE, "Drudge", there))
    client.receive(UpdatePosition(PLAYER, here, position_seq=1, teleport_seq=1))
    assert (DRUDGE in ids_at(client, 30)) == is_kept


@pytest.mark.parametrize("dats", [None, "proving-ground"])
def test_what_ace_forgot_is_forgotten_and_comes_back_alive(ace_sessions, dats):
    seventh, brawler = 0x5000000C, 0x7AAB4004
    replayer = Replayer(find_game_data(dats).open_world(), Selection([], 0.0, inf))
    client, outcomes, present = replayer.client, set(), {}
    for record in read_messages(ace_sessions / "stale-objects.pcap"):
        replayer.receive(record)
        present[int(record.time)] = {known.body.id for known in client.placed()}
        if isinstance(record.message, UpdateMotion) and record.message.object_id == brawler:
            outcomes.add(client.find(brawler).stamps.movement == record.message.movement_seq)
    last_before = max(second for second in present if second < 57)
    first_after = min(second for second in present if second >= 60)
    assert {seventh, brawler} <= present[last_before]
    assert not {seventh, brawler} & present[first_after]
    assert present[111] & {seventh, brawler} == {brawler}
    assert outcomes == {True}


def test_a_hidden_missile_leaves_the_world():
    client = client_with(create(OTHER, "Arrow", at(110), item_type=0x100, physics_state=MISSILE))
    assert ids_at(client, 1) == [PLAYER, OTHER]
    client.receive(SetState(OTHER, MISSILE | NO_DRAW, state_seq=1))
    assert ids_at(client, 2) == [PLAYER]


@pytest.mark.parametrize("dats", [None, "proving-ground"])
def test_a_report_of_a_spent_missile_does_not_launch_it_again(dats):
    client = GameData(dats and proving_ground().files).open_world()
    arrow = create(OTHER, "Arrow", at(110), item_type=0x100, physics_state=MISSILE)
    for *_, message in [*login(), arrow]:
        client.receive(message)
    client.receive(SetState(OTHER, MISSILE | NO_DRAW, state_seq=1))
    client.receive(position(OTHER, 1, at(111), contact=False, velocity=(2.0, 0.0, 0.0))[1])
    assert ids_at(client, 1) == [PLAYER]
    client.receive(SetState(OTHER, MISSILE, state_seq=2))
    client.receive(position(OTHER, 2, at(111))[1])
    assert ids_at(client, 2) == [PLAYER, OTHER]
