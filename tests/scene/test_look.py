"""What is drawn for the game's models (docs/spec/textures.md)."""

from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from acmotion.capture.api import read_messages
from acmotion.core.messages.objects import ObjectDescription
from acmotion.gamedata.find import proving_ground
from acmotion.scene.appearance import Appearance, read_appearance
from acmotion.scene.assets import Assets
from acmotion.scene.paints import STAND_IN_COLOUR
from tests.kit import art
from tests.kit.art import BLUE, GREEN, RED, WHITE, YELLOW, appearance, faces_of
from tests.kit.dat_files import content_of, pack

MODEL, ROOM = 0x01000200, 0x01F00100
UNDRESSED = [RED, GREEN, BLUE, WHITE]


@pytest.fixture(scope="module")
def content(tmp_path_factory):
    return content_of(tmp_path_factory.mktemp("art"), art.wardrobe())


def quarters(content, worn):
    """The four colours of each part. A hole is None, and a part that is not drawn has none."""
    assets = Assets(content)
    assets.figure(content.setup(art.SETUP), worn)
    added = assets.take()

    def colours(face):
        picture = Image.open(BytesIO(added.pictures[face.material.picture])).convert("RGBA")
        texels = [picture.getpixel(at) for at in ((0, 0), (15, 0), (0, 15), (15, 15))]
        return [int.from_bytes(texel[:3]) if texel[3] else None for texel in texels]

    meshes = [added.meshes[part.mesh] for part in added.figures[0].parts]
    return [colours(mesh[0]) if mesh else [] for mesh in meshes]


def test_the_nearest_level_is_drawn_and_a_dummy_is_not(content):
    assert quarters(content, b"") == [UNDRESSED, UNDRESSED, UNDRESSED, []]


def test_an_outfit_changes_models_textures_and_only_the_palette_that_it_names(content):
    dyed, swapped, replaced, _ = quarters(content, art.OUTFIT)
    assert dyed == [YELLOW, GREEN, BLUE, WHITE]
    assert swapped == [BLUE, BLUE, YELLOW, GREEN]
    assert replaced == [BLUE, BLUE, GREEN, None]
    assert quarters(content, b"")[0] == UNDRESSED


def test_a_bad_entry_spoils_only_itself_and_the_later_of_two_wins(content):
    worn = appearance(
        dye=[(0x04000999, 0, 0), (art.DYE, 2, 1)],
        textures=[(0, 0x100, 0x999), (77, 0x100, 0x101)],
        models=[(1, 0x01000102), (1, 0x01000103), (2, 0x01000999), (77, 0x01000102)],
    )
    dyed = [RED, YELLOW, BLUE, WHITE]
    assert quarters(content, worn) == [dyed, [], dyed, []]


def test_a_back_has_its_own_surface_and_uvs(tmp_path):
    model = art.model(MODEL, 0x08000100, sides=2, back_surface=0x08000102)
    front, back = faces_of(content_of(tmp_path, art.wardrobe() | {MODEL: model}), MODEL)
    assert (front.uvs, front.material.has_holes) == (art.SQUARE_UVS, False)
    assert (back.uvs, back.material.has_holes) == ([(0, 0), (9, 9), (9, 9), (9, 9)], True)
    assert back.corners == front.corners[::-1]


@pytest.mark.parametrize(
    ("flags", "translucency", "expected"),
    [(2, 0, (1, False, False)), (2, 0.25, (0.75, True, False)), (0x10002, 0, (1, True, True))],
)
def test_translucency(tmp_path, flags, translucency, expected):
    records = art.wardrobe() | art.indexed(0x100, [8] * 4, flags=flags, translucency=translucency)
    material = faces_of(content_of(tmp_path, records), 0x01000101)[0].material
    assert (material.opacity, material.is_blended, material.is_additive) == expected


def test_an_absent_texture_leaves_a_plain_colour(tmp_path):
    content = content_of(tmp_path, {0x08000001: pack("3I3f", 2, 0x05000123, 0, 0, 0, 1)})
    assert {face.colours[0] for face in faces_of(content, 0x01000001)} == {STAND_IN_COLOUR}
    assert {face.colours[0] for face in faces_of(proving_ground().files, 0x01000001)} == {0x3A5FA8}


def test_in_a_textured_world_a_room_shows_only_what_is_textured_portals_too(tmp_path):
    records = art.wardrobe()
    records[0x0800000C] = records[0x08000100]
    assert len(faces_of(content_of(tmp_path, records), room=ROOM)) == 3


def test_the_ground_has_the_regions_colours():
    assets = Assets(proving_ground().files)
    assets.add_land(0xAAB3)
    colours = {colour for face in assets.take().lands[0].ground for colour in face.colours}
    assert {0x5A9A48, 0x3868B0} <= colours


@given(st.binary(max_size=60))
def test_any_bytes_are_an_appearance(data):
    assert isinstance(read_appearance(data), Appearance)


def test_real_players_are_dressed(captures):
    messages = [each.message for each in read_messages(captures / "retail-academy.pcap")]
    player = next(
        read_appearance(each.appearance)
        for each in messages
        if isinstance(each, ObjectDescription) and each.object_id == 0x501417CA
    )
    assert player.dye.base == 0x0400007E and len(player.models) > 16
    assert {(0, 192), (192, 256), (256, 320)} <= {each[1:] for each in player.dye.ranges}
