"""Every record of the proving ground, against what an independent reader got from it.

Fields that the engine has no use for are skipped by the decoders; a decoder must still end on a
record's last byte, and the record's hash is checked.
"""

import hashlib
import struct
from collections import Counter

import pytest

from acmotion.gamedata.dat import land, meshes, region, textures
from acmotion.gamedata.find import proving_ground
from acmotion.support.values import hex_id
from tests.kit.dat_files import DATA_SETS, EXPECTED, proving_file

CONTENT = proving_ground().files
RECORDS = [(name, id) for name in DATA_SETS for id in EXPECTED[name]["records"]]


def plain(value):
    """Ids as integers and floats as binary32, so that both sides compare exactly."""
    match value:
        case dict():
            return {plain(key): plain(member) for key, member in value.items()}
        case list() | tuple():
            return [plain(member) for member in value]
        case str() if value.startswith("0x") or value.isdigit():
            return int(value, 0)
        case float() if not value.is_integer():
            return struct.unpack("f", struct.pack("f", value))[0]
    return value


def frame(value):
    return pytest.approx([*value.origin, *value.rotation], abs=2e-7)  # rotations are normalised


def sphere(value):
    return [*value.centre, value.radius]


def fixtures(values):
    return [{"model": value.setup_id, "frame": frame(value.frame)} for value in values]


def tree(nodes):
    if not nodes:
        return None
    depths = {0: 1}
    for index, node in enumerate(nodes):
        depths |= dict.fromkeys({node.positive, node.negative} - {None}, depths[index] + 1)
    root = {"root_plane": nodes[0].tag != "BPOL" and nodes[0].plane, "root_sphere": nodes[0].sphere}
    return {
        "tags": dict(Counter(node.tag for node in nodes)),
        "depth": max(depths.values()),
        "solid_leaves": sum(node.solid for node in nodes),
        "polygon_refs": sum(len(node.polygons) for node in nodes),
        **{name: value for name, value in root.items() if value},
    }


def mesh(value, expected):
    axes = list(zip(*(each.point for each in value.vertices.values()), strict=True))
    for name, polygons in (("", value.polygons), ("physics_", value.physics_polygons)):
        ids = expected[f"last_{name}polygon_vertices"]
        assert (ids is None) == (not polygons)
        assert not ids or polygons[max(polygons)].vertices == [value.vertices[id] for id in ids]
    return {
        "num_vertices": len(value.vertices),
        "bounds": [list(map(min, axes)), list(map(max, axes))],
        "num_polygons": len(value.polygons),
        "num_physics_polygons": len(value.physics_polygons),
        "physics_bsp": tree(value.physics_nodes),
        "drawing_bsp": tree(value.drawing_nodes),
    }


def gfx_obj(file, id, expected):
    value = file.decode(id, meshes.read_gfx_obj)
    assert plain([value.model.low, value.model.high]) == expected["bounds"]
    root = expected["physics_bsp"] or expected["drawing_bsp"]
    assert sphere(value.model.bounds) == root["root_sphere"]
    return {"surfaces": value.surfaces, **mesh(value.mesh, expected)}


def environment(file, id, expected):
    shapes = file.decode(id, meshes.read_environment)
    assert shapes.keys() == expected["cell_structs"].keys()
    for key, shape in shapes.items():
        stated = expected["cell_structs"][key]
        assert_holds({"portals": shape.portal_polygons, **mesh(shape.mesh, stated)}, stated)
        chain = stated["cell_bsp"]
        assert len(shape.bounds) == chain["depth"] - chain["tags"].get("LEAF", 0)
        assert [*shape.bounds[0].normal, shape.bounds[0].d] == chain["root_plane"]
    return {}


def setup(file, id, expected):
    value = CONTENT.setup(id)
    assert value.free_rotation == bool(expected["flags"] & 4)
    scales = expected["default_scale"] or [[1, 1, 1]] * len(value.parts)
    assert [list(part.scale) for part in value.parts] == scales
    return {
        "parts": [part.model.id for part in value.parts],
        "holding_locations": {key: [h.part, frame(h.frame)] for key, h in value.holdings.items()},
        "placements": {key: list(map(frame, p.parts)) for key, p in value.placements.items()},
        "cyl_spheres": [[*c.base, c.radius, c.height] for c in value.cylinders],
        "spheres": list(map(sphere, value.spheres)),
        "height": value.height,
        "radius": value.radius,
        "step_up_height": value.step_up,
        "step_down_height": value.step_down,
        "sorting_sphere": sphere(value.sorting_sphere),
        "default_motion_table": value.default_motion_table,
    }


def animation(file, id, expected):
    frames = CONTENT.animation(id).frames
    for hook in expected["hooks"]:
        hook.pop("payload_as_ace_reads_it", None)
    return {
        "num_parts": len(frames[0].parts),
        "num_frames": len(frames),
        "pos_frames": [frame(each.step) for each in frames if each.step],
        "last_part_of_last_frame": frame(frames[-1].parts[-1]),
        "hooks": [
            {"frame": n, "type": hook.kind, "direction": hook.direction, "payload": hook.payload}
            for n, each in enumerate(frames)
            for hook in each.hooks
        ],
    }


def motions(values):
    described = {}
    for key, value in values.items():
        vectors = {"velocity": value.velocity, "omega": value.omega}
        described[key] = {
            "bitfield": value.flags,
            "flags": any(value.velocity) + 2 * any(value.omega),
            "anims": [[c.animation_id, c.low, c.high, c.rate] for c in value.clips],
            **{name: vector for name, vector in vectors.items() if any(vector)},
        }
    return described


def motion_table(file, id, expected):
    value = CONTENT.motion_table(id)
    return {
        "default_style": value.default_style,
        "style_defaults": value.style_defaults,
        "cycles": motions(value.cycles),
        "modifiers": motions(value.modifiers),
        "links": {key: motions(group) for key, group in value.links.items()},
    }


def surface(file, id, expected):
    value = file.decode(id, textures.read_surface)
    return {"colour": value.colour, "translucency": value.translucency}


def scene(file, id, expected):
    numbers = "frequency displace_x displace_y min_scale max_scale max_rotation min_slope max_slope"
    for item, stated in zip(CONTENT.scene(id), expected["items"], strict=True):
        others = {"model": item.setup_id, "base": frame(item.base), "align": item.aligned}
        assert_holds({name: getattr(item, name) for name in numbers.split()} | others, stated)
        assert item.is_weenie == bool(stated["weenie"])
    return {}


def whole_region(file, id, expected):
    value = file.decode(id, region.read_region)
    assert len(value.terrain_types) == len(expected["terrain_names"])
    return {
        "name": value.name,
        "land_height_table": value.heights,
        "scene_types": value.scene_types,
        "terrain_1_scene_indices": value.terrain_types[1],
    }


def landblock(file, id, expected):
    value = file.decode(id, land.read_terrain)
    table = plain(EXPECTED["client_portal.dat"]["records"]["0x13000000"]["land_height_table"])
    assert CONTENT.landblock(id >> 16).heights == [table[level] for level in expected["height"]]
    return {"has_info": value.has_info, "terrain": value.kinds, "height": value.levels}


def block_info(file, id, expected):
    value = CONTENT.landblock(id >> 16)
    for building, stated in zip(value.buildings, expected["buildings"], strict=True):
        assert_holds(fixtures([building])[0], stated)
        assert [(way.room, way.portal) for way in building.doorways] == [
            (id & 0xFFFF0000 | portal["other_cell"], portal["other_portal"])
            for portal in stated["portals"]
        ]
    return {"num_cells": value.room_count, "objects": fixtures(value.fixtures)}


def env_cell(file, id, expected):
    value, room = file.decode(id, land.read_env_cell), CONTENT.room(id)
    assert room.seen_from_outside == bool(expected["flags"] & 1)
    assert room.visible == [id & 0xFFFF0000 | low for low in expected["visible_cells"]]
    return {
        "surfaces": value.surfaces,
        "environment": value.environment,
        "cell_struct": value.shape_key,
        "position": frame(room.frame),
        "portals": [portal._asdict() for portal in value.portals],
        "static_objects": fixtures(room.fixtures),
    }


DESCRIBERS = {
    "GfxObj": gfx_obj,
    "Setup": setup,
    "Animation": animation,
    "Surface": surface,
    "MotionTable": motion_table,
    "Environment": environment,
    "Scene": scene,
    "Region": whole_region,
    "Iteration": lambda file, id, _: {"total": file.decode(id, region.read_iteration)},
    "LandBlock": landblock,
    "LandBlockInfo": block_info,
    "EnvCell": env_cell,
}


def assert_holds(found, expected):
    assert plain(found) == {name: expected[name] for name in found}


@pytest.mark.parametrize(("name", "id"), RECORDS)
def test_record(name, id):
    file, expected = proving_file(name), EXPECTED[name]["records"][id]
    data = file.record(int(id, 16))
    assert len(data) == expected["size"]
    assert hashlib.sha256(data).hexdigest()[:16] == expected["sha256_prefix"]
    expected = plain(expected)
    assert_holds(DESCRIBERS[expected["type"]](file, int(id, 16), expected), expected)


@pytest.mark.parametrize("name", DATA_SETS)
def test_the_packaged_file_is_the_one_described(name):
    digest = hashlib.sha256(proving_file(name).path.read_bytes()).hexdigest()
    assert digest == EXPECTED[name]["container"]["sha256"]


def test_the_directory_leads_to_every_landblock_and_no_other():
    file, expected = proving_file("client_cell_1.dat"), EXPECTED["client_cell_1.dat"]
    found = {hex_id(id) for id in range(0xFFFF, 2**32, 2**16) if file.record(id)}
    assert len(found - expected["records"].keys()) == expected["container"]["num_filler_records"]
