"""The message and transport vectors, and their conversations as capture files.

This module is typed because tools/fuzz_wire.py imports it.
"""

import json
import struct
import zipfile
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from acmotion.capture.writer import PcapWriter
from tests.kit.paths import DATA

VECTORS = DATA / "wire"
Row = dict[str, Any]


@cache
def message_vectors(file: Path = VECTORS / "messages.jsonl") -> list[Row]:
    lines = file.read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def action_vectors(folder: Path = VECTORS) -> list[Row]:
    return message_vectors(folder / "actions.jsonl")


@cache
def conversations() -> list[list[Row]]:
    vectors = json.loads((VECTORS / "transport.json").read_text(encoding="utf-8"))
    return [session["datagrams"] for session in vectors["sessions"]]


def conversation_pcap(rows: list[Row]) -> bytes:
    file = BytesIO()
    writer = PcapWriter(file)
    for row in rows:
        ends = [("10.0.0.2", 50000), ("10.0.0.1", row["server_port"])]
        source, destination = ends if row["direction"] == "c2s" else reversed(ends)
        writer.write(1e9 + row["time"], source, destination, bytes.fromhex(row["hex"]))
    return file.getvalue()


def packets_of(pcap: bytes) -> Iterator[tuple[int, bytes]]:
    """The time in microseconds and the bytes of each packet of a little-endian pcap."""
    offset = 24
    while offset < len(pcap):
        seconds, microseconds, size = struct.unpack_from("<III", pcap, offset)
        yield seconds * 10**6 + microseconds, pcap[offset + 16 : offset + 16 + size]
        offset += 16 + size


def as_pcapng(pcap: bytes, order: str = "<") -> bytes:
    """The same packets, timed in nanoseconds from an offset of 1,000 s."""

    def block(kind: int, body: bytes) -> bytes:
        body += bytes(-len(body) % 4)
        size = struct.pack(f"{order}I", len(body) + 12)
        return struct.pack(f"{order}I", kind) + size + body + size

    blocks = [
        block(0x0A0D0D0A, struct.pack(f"{order}IHHq", 0x1A2B3C4D, 1, 0, -1)),
        block(1, struct.pack(f"{order}HxxI HHBxxx HHq I", 1, 0, 9, 1, 9, 14, 8, 1000, 0)),
    ]
    for microseconds, data in packets_of(pcap):
        high, low = divmod((microseconds - 10**9) * 1000, 1 << 32)
        blocks.append(block(6, struct.pack(f"{order}5I", 0, high, low, *[len(data)] * 2) + data))
    return b"".join(blocks)


def as_zip(members: dict[str, bytes]) -> bytes:
    file = BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return file.getvalue()
