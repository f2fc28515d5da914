import pytest

from acmotion.core.content.flags import MISSILE, NO_DRAW
from acmotion.core.messages.objects import SetState
from acmotion.gamedata.find import proving_ground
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


def test_what_the_player_has_left_behind_is_forgotten_after_25_seconds():
    client = client_with(create(DRUDGE, "Far", at(block=0xB0B4)), create(OTHER, "Near", at(150)))
    assert ids_at(client, 24) == [PLAYER, DRUDGE, OTHER]
    assert ids_at(client, 27) == [PLAYER, OTHER]


def test_a_distant_object_is_kept_while_the_server_speaks_of_it():
    client = client_with(create(DRUDGE, "Far", at(block=0xB0B4)))
    ids_at(client, 20)
    client.receive(motion(DRUDGE, 1)[1])
    assert ids_at(client, 44) == [PLAYER, DRUDGE]
    assert ids_at(client, 47) == [PLAYER]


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
