"""Laying records out as a DAT file."""

import struct
import zlib
from collections.abc import Mapping

from acmotion.gamedata.dat.container import NODE_ENTRIES, NODE_SIZE, DataSet

BLOCK = 256
FIRST_BLOCK = 0x400


def pack(layout: str, *values: object) -> bytes:
    return struct.pack(f"<{layout}", *values)


def container(
    records: Mapping[int, bytes],
    data_set: DataSet = DataSet.PORTAL,
    compressed: bool = False,
    leaf_mark: int = 0,
) -> bytearray:
    """Lay out the directory's nodes last, the root at the very end, and the records in order."""
    file = bytearray(FIRST_BLOCK)

    def chain(data: bytes) -> int:
        start = len(file)
        for at in range(0, len(data), BLOCK - 4):
            link = len(file) + BLOCK if at + BLOCK - 4 < len(data) else 0
            file.extend((pack("I", link) + data[at : at + BLOCK - 4]).ljust(BLOCK, b"\xcd"))
        return start

    def node(entries: list[bytes], children: list[int]) -> int:
        head = pack(f"{len(children)}I", *children).ljust(248, b"\xcd") + pack("I", len(entries))
        return chain((head + b"".join(entries)).ljust(NODE_SIZE, b"\xcd"))

    entries = []
    for id, data in sorted(records.items()):
        stored = pack("I", len(data)) + zlib.compress(data) if compressed else data
        entries.append(pack("HHIIIII", compressed, 1, id, chain(stored), len(stored), 0, 1))
    level: list[int] = []
    fan = NODE_ENTRIES + 1
    while len(level) != 1:
        level = [
            node(entries[at : at + NODE_ENTRIES], level[at : at + fan] or [leaf_mark])
            for at in range(0, len(entries) + 1, fan)
        ]
        entries = entries[NODE_ENTRIES::fan]
    struct.pack_into("<4I16xI", file, 0x140, 0x5442, BLOCK, len(file), data_set, level[0])
    return file
