"""What the real files may hold and the proving ground does not (docs/spec/dat.md, section 13)."""

from math import nan

import pytest

import acmotion
from acmotion.core.content.land import OUTDOORS
from acmotion.gamedata.dat import content as dat_content
from acmotion.gamedata.dat.cursor import Cursor
from acmotion.gamedata.dat.region import read_iteration
from acmotion.gamedata.dat.trees import DEEPEST_TREE
from acmotion.gamedata.find import CELL_NAME, proving_ground
from tests.kit import dat_files
from tests.kit.art import faces_of
from tests.kit.dat_files import animation, content_of, leaf, pack, patched, solid_model

MODEL, ANIMATION, ROOM = 0x01000100, 0x03000100, 0x01F00100
ROOM_FRAME, ROOM_PORTALS = 28, 56  # offsets in that room's record


@pytest.mark.parametrize(
    ("data", "value"), [("05", 5), ("8090", 144), ("BFFF", 0x3FFF), ("C0013412", 0x11234)]
)
def test_compressed_integers(data, value):
    assert Cursor(bytes.fromhex(data)).compressed_uint() == value


def test_a_four_byte_polygon_count(tmp_path):
    model = solid_model(MODEL, leaf(0), polygon_count=bytes.fromhex("C0000100"))
    assert len(content_of(tmp_path, {MODEL: model}).setup(MODEL).parts[0].model.tree.polygons) == 1


def test_long_strings_and_trailing_nuls():
    cursor = Cursor(pack("HI", 0xFFFF, 70_001) + b"\xe9" * 70_000 + b"\0" + b"\xcd")
    assert cursor.string() == "é" * 70_000
    cursor.finish()


def test_an_empty_hook_and_a_long_packed_id(tmp_path):
    hooks = [pack("Ii", 0, 1), pack("IiBHH3x", 5, 0, 7, 0x8001, 0x2345)]
    frames = content_of(tmp_path, {ANIMATION: animation(ANIMATION, hooks)}).animation(ANIMATION)
    assert [(h.kind, h.payload) for h in frames.frames[0].hooks] == [(0, []), (5, [7, 0x01012345])]


def test_iterations_mix_runs_and_single_numbers():
    cursor = Cursor(pack("5i", 2072, -2070, 1, 2071, 2072))
    assert read_iteration(cursor, 0) == 2072
    cursor.finish()
    assert proving_ground().files.iterations() == (3, 3)


@pytest.mark.parametrize("options", [{"compressed": True}, {"leaf_mark": 0xCDCDCDCD}])
def test_compressed_records_and_filler_as_a_leaf_mark(tmp_path, options):
    content = content_of(tmp_path, **options)
    assert faces_of(content, room=ROOM) == faces_of(proving_ground().files, room=ROOM) != []
    assert content.motion_table(0x09000003) is None


def test_a_tree_deeper_than_the_recursion_limit(tmp_path):
    content = content_of(tmp_path, {MODEL: solid_model(MODEL, dat_files.deep_tree(DEEPEST_TREE))})
    node, depth = content.setup(MODEL).parts[0].model.tree, 1
    while node.plane is not None:
        node, depth = node.positive, depth + 1
    assert (depth, node.solid) == (DEEPEST_TREE, True)


def test_the_engine_collides_with_the_deepest_tree(tmp_path):
    wall = [(-9, 0, -9), (9, 0, -9), (0, 0, 9)]
    content_of(tmp_path, {MODEL: solid_model(MODEL, dat_files.deep_tree(DEEPEST_TREE), wall)})
    world = acmotion.World(tmp_path, dt=0.2)
    human = world.spawn()
    world.spawn(human.position.moved(north=2), setup=MODEL)
    human.do_motion("WalkForward")
    world.step(1.4)
    assert 101 < human.position.origin[1] < 102


def test_an_animation_with_fewer_parts_than_its_setup(tmp_path):
    content_of(tmp_path, {0x03000001: animation(0x03000001, frame=(0, 0, 5, 1, 0, 0, 0))})
    human = acmotion.World(tmp_path).spawn()
    heights = [part.origin[2] - human.position.origin[2] for part in human.part_poses()]
    assert heights[:2] == pytest.approx([5, 1.53])


def test_the_sphere_of_an_empty_leaf_may_be_anything(tmp_path):
    content = content_of(tmp_path, {MODEL: solid_model(MODEL, leaf(sphere=(nan, 0, -4.3e8, nan)))})
    assert content.setup(MODEL).parts[0].model.tree.radius == 0.0


def test_records_of_other_kinds_are_left_alone(tmp_path):
    content = content_of(tmp_path, {0x06000001: b"a texture"})
    assert content.setup(0x06000001) is content.animation(0x06000001) is None
    assert content.setup(0x03000001) is content.room(0xA9B4FFFF) is None
    assert content.scene(0x12000099) == content.scenes(99, 0) == []


def test_portals_are_not_drawn_even_if_opaque(tmp_path):
    content = content_of(tmp_path, {0x0800000C: pack("2I3f", 1, 0xFF123456, 0, 0, 1)})
    assert len(faces_of(content, room=ROOM)) == 15 - 3
    assert faces_of(content, 0x01000040) == faces_of(proving_ground().files, 0x01000040)


@pytest.mark.parametrize("rotation", [(nan, 0, 0, 1), (0, 0, 0, 0), (0, 0, 0, 1.01)])
def test_a_bad_static_rotation_means_none(tmp_path, rotation):
    room = patched(CELL_NAME, ROOM, ROOM_FRAME + 12, "4f", *rotation)
    assert content_of(tmp_path, cell={ROOM: room}).room(ROOM).frame.rotation == (1, 0, 0, 0)


def test_a_pose_is_normalised(tmp_path):
    content = content_of(tmp_path, {ANIMATION: animation(ANIMATION, frame=(0, 0, 0, 0, 0, 0, 2))})
    assert content.animation(ANIMATION).frames[0].parts[0].rotation == (0, 0, 0, 1)


@pytest.mark.parametrize(
    ("flags", "other", "neighbour", "north"),
    [(3, 0x101, 0x01F00101, 1), (1, 0x101, 0x01F00101, -1), (7, 5, OUTDOORS, 1), (3, 0xFFFF, 0, 1)],
)
def test_portal_flags(tmp_path, flags, other, neighbour, north):
    room = patched(CELL_NAME, ROOM, ROOM_PORTALS, "3H", flags, 6, other)
    portal = content_of(tmp_path, cell={ROOM: room}).room(ROOM).portals[0]
    assert (portal.neighbour, portal.plane.normal) == (neighbour, (0, north, 0))


def test_missing_records_leave_gaps(tmp_path):
    content = content_of(tmp_path, {0x01000002: None, 0x0D000001: None})
    assert [part.model is None for part in content.setup(0x02000001).parts[:3]] == [0, 1, 0]
    assert content.room(ROOM) is None


def test_nothing_is_read_until_it_is_wanted(tmp_path):
    content = content_of(tmp_path, {0x13000000: b"junk", 0x02000002: b"junk"})
    assert content.setup(0x02000001).height == pytest.approx(1.835)


def test_records_are_shared_and_the_cache_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(dat_content, "CACHED_LARGE_RECORDS", 2)
    content = content_of(tmp_path)
    first = content.animation(0x03000001)
    assert content.animation(0x03000001) is first
    assert content.animation(0x03000002) and content.animation(0x03000003)
    assert content.animation(0x03000001) is not first


def test_a_model_the_size_of_the_real_cloud(tmp_path):
    corners = [(-14_300, 0, 0), (14_300, 0, 0), (0, 14_300, 0)]
    cloud = solid_model(MODEL, leaf(0, sphere=(0, 0, 0, 14_300)), corners)
    assert content_of(tmp_path, {MODEL: cloud}).setup(MODEL).sorting_sphere.radius == 14_300


def test_a_dungeon_of_thousands_of_rooms_stays_cached(tmp_path):
    cells = range(ROOM, ROOM + 3700)
    content = content_of(tmp_path, cell={id: patched(CELL_NAME, ROOM, 0, "I", id) for id in cells})
    rooms = [content.room(id) for id in cells]
    assert all(rooms) and content.room(ROOM) is rooms[0]
