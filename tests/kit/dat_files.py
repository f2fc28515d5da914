"""DAT files and records built in code, for what the proving ground lacks."""

import json
import struct
from functools import cache

from acmotion.gamedata.dat.container import DataSet, DatFile
from acmotion.gamedata.dat.content import DatContent
from acmotion.gamedata.find import CELL_NAME, PORTAL_NAME, proving_ground
from benchmarks.worlds.container import container, pack
from tests.kit.paths import DATA

EXPECTED = json.loads((DATA / "world" / "expected.json").read_text(encoding="utf-8"))
DATA_SETS = {PORTAL_NAME: DataSet.PORTAL, CELL_NAME: DataSet.CELL}
BLOCK = 256
FIRST_BLOCK = 0x400
ROOT_FIELD = 0x160
IDENTITY = (0, 0, 0, 1, 0, 0, 0)
TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]


@cache
def proving_file(name):
    return DatFile(proving_ground().files.folder / name, DATA_SETS[name])


def proving_records(name):
    ids = (int(id, 16) for id in EXPECTED[name]["records"])
    return {id: proving_file(name).record(id) for id in ids}


def content_of(folder, portal=None, cell=None, **options):
    """Write the proving ground with some records replaced (or removed, if None), and open it."""
    for name, changes in ((PORTAL_NAME, portal), (CELL_NAME, cell)):
        records = proving_records(name) | (changes or {})
        kept = {id: data for id, data in records.items() if data is not None}
        (folder / name).write_bytes(container(kept, DATA_SETS[name], **options))
    return DatContent(folder / PORTAL_NAME, folder / CELL_NAME)


def patched(name, id, offset, layout, *values):
    """A record of the proving ground with some bytes overwritten."""
    data = bytearray(proving_file(name).record(id))
    struct.pack_into(f"<{layout}", data, offset, *values)
    return bytes(data)


def leaf(*polygons, sphere=(0, 0, 0, 2)):
    size = len(polygons)
    return b"FAEL" + pack(f"iI4fI{size}H", 0, size > 0, *sphere, size, *polygons)


def deep_tree(depth):
    """A chain of positive children that ends in a solid leaf."""
    head = b"NnPB" + pack("4f", 0, 0, 1, 5)
    return head * (depth - 1) + leaf(0) + (leaf() + pack("4f", 0, 0, 0, 2)) * (depth - 1)


def solid_model(id, tree, corners=TRIANGLE, polygon_count=b"\x01"):
    """A GfxObj with one physics polygon and nothing to draw."""
    vertices = b"".join(pack("HH6f", n, 0, *corner, 0, 0, 1) for n, corner in enumerate(corners))
    polygon = pack("HBBIhh3H", 0, 3, 4, 0, -1, -1, 0, 1, 2)
    head = pack("IIBII", id, 1, 0, 1, len(corners))
    return head + vertices + polygon_count + polygon + tree + pack("3f", 0, 0, 0)


def animation(id, hooks=(), frame=IDENTITY):
    """One frame of one part."""
    return pack("4I7fI", id, 0, 1, 1, *frame, len(hooks)) + b"".join(hooks)
