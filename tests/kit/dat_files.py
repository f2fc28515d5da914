"""DAT files and records built in code, for what the proving ground lacks."""

import json
import struct
import zlib
from functools import cache

from acmotion.gamedata.dat.container import DataSet, DatFile
from acmotion.gamedata.dat.content import DatContent
from acmotion.gamedata.find import CELL_NAME, PORTAL_NAME, proving_ground
from tests.kit.paths import DATA

EXPECTED = json.loads((DATA / "world" / "expected.json").read_text(encoding="utf-8"))
DATA_SETS = {PORTAL_NAME: DataSet.PORTAL, CELL_NAME: DataSet.CELL}
BLOCK = 256
FIRST_BLOCK = 0x400
ROOT_FIELD = 0x160
IDENTITY = (0, 0, 0, 1, 0, 0, 0)
TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]


def pack(layout, *values):
    return struct.pack(f"<{layout}", *values)


@cache
def proving_file(name):
    return DatFile(proving_ground().files.folder / name, DATA_SETS[name])


def proving_records(name):
    ids = (int(id, 16) for id in EXPECTED[name]["records"])
    return {id: proving_file(name).record(id) for id in ids}


def container(records, data_set=DataSet.PORTAL, compressed=False, leaf_mark=0):
    """Lay out the directory's nodes last, the root at the very end, and the records in order."""
    file = bytearray(FIRST_BLOCK)

    def chain(data):
        start = len(file)
        for at in range(0, len(data), BLOCK - 4):
            link = len(file) + BLOCK if at + BLOCK - 4 < len(data) else 0
            file.extend((pack("I", link) + data[at : at + BLOCK - 4]).ljust(BLOCK, b"\xcd"))
        return start

    def node(entries, children):
        head = pack(f"{len(children)}I", *children).ljust(248, b"\xcd") + pack("I", len(entries))
        return chain((head + b"".join(entries)).ljust(1716, b"\xcd"))

    entries = []
    for id, data in sorted(records.items()):
        stored = pack("I", len(data)) + zlib.compress(data) if compressed else data
        entries.append(pack("HHIIIII", compressed, 1, id, chain(stored), len(stored), 0, 1))
    leaves = [node(entries[at : at + 61], [leaf_mark]) for at in range(0, len(entries) + 1, 62)]
    root = node(entries[61::62], leaves) if len(leaves) > 1 else leaves[0]
    struct.pack_into("<4I16xI", file, 0x140, 0x5442, BLOCK, len(file), data_set, root)
    return file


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
