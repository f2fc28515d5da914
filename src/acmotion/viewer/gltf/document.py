"""A glTF 2.0 file as it is put together: its lists, its one buffer, and its animations."""

import json
import struct
from array import array
from collections.abc import Sequence
from itertools import chain
from typing import Any

from acmotion.core.space.position import Frame
from acmotion.core.space.rotation import normalised
from acmotion.support.files import StrPath, replacing

Json = dict[str, Any]

FLOAT = 5126
VERTEX_DATA = 34962
ACCESSOR_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4"}
Z_UP_TO_Y_UP = [-(0.5**0.5), 0.0, 0.0, 0.5**0.5]


def pose_of(frame: Frame) -> dict[str, Sequence[float]]:
    w, x, y, z = normalised(frame.rotation)
    return {"translation": frame.origin, "rotation": (x, y, z, w)}


class Document:
    """Under node `root`, axes are the game's: x east, y north and z up, in metres."""

    def __init__(self, name: str) -> None:
        self.json: Json = {
            "asset": {"version": "2.0", "generator": "acmotion"},
            "scene": 0,
            "scenes": [{"nodes": [0]}],
        }
        self.root = self.add("nodes", {"name": name, "rotation": Z_UP_TO_Y_UP})
        self._buffer = bytearray()
        self._accessors: dict[tuple[bytes, int, bool], int] = {}

    def add(self, kind: str, item: Json) -> int:
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def node(self, parent: int, **fields: Any) -> int:
        index = self.add("nodes", {name: each for name, each in fields.items() if each is not None})
        self.json["nodes"][parent].setdefault("children", []).append(index)
        return index

    def view(self, data: bytes, **fields: int) -> int:
        view = {"buffer": 0, "byteOffset": len(self._buffer), "byteLength": len(data), **fields}
        self._buffer += data + bytes(-len(data) % 4)
        return self.add("bufferViews", view)

    def accessor(self, numbers: "array[float]", width: int, of_vertices: bool = False) -> int:
        """The same numbers are stored only once, since many clips share their frames."""
        key = struct.pack(f"<{len(numbers)}f", *numbers), width, of_vertices
        if key not in self._accessors:
            accessor = {
                "bufferView": self.view(key[0], **({"target": VERTEX_DATA} if of_vertices else {})),
                "componentType": FLOAT,
                "count": len(numbers) // width,
                "type": ACCESSOR_TYPES[width],
            }
            if of_vertices or width == 1:
                accessor["min"] = [min(numbers[axis::width]) for axis in range(width)]
                accessor["max"] = [max(numbers[axis::width]) for axis in range(width)]
            self._accessors[key] = self.add("accessors", accessor)
        return self._accessors[key]

    def vertices(self, rows: Sequence[Sequence[float]]) -> int:
        return self.accessor(array("f", chain.from_iterable(rows)), len(rows[0]), of_vertices=True)

    def save(self, out: StrPath) -> None:
        buffers = {"buffers": [{"byteLength": len(self._buffer)}]} if self._buffer else {}
        text = json.dumps(self.json | buffers, separators=(",", ":"), allow_nan=False).encode()
        chunks = [(b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", bytes(self._buffer))]
        body = b"".join(struct.pack("<I", len(data)) + tag + data for tag, data in chunks if data)
        with replacing(out) as scratch:
            scratch.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)


class Keys:
    """One property of one node through time."""

    def __init__(self) -> None:
        self.times = array("f")
        self.values = array("f")
        self.latest: Sequence[float] = ()


class Animation:
    """A stepped one holds each key until the next, so it leaves out those that change nothing."""

    def __init__(self, name: str, is_stepped: bool) -> None:
        self.key_count = 0
        self._name = name
        self._is_stepped = is_stepped
        self._keys: dict[tuple[int, str], Keys] = {}

    def key(self, node: int, time: float, properties: dict[str, Sequence[float]]) -> None:
        for path, value in properties.items():
            keys = self._keys.get((node, path)) or self._keys.setdefault((node, path), Keys())
            if not (self._is_stepped and value == keys.latest):
                keys.times.append(time)
                if len(keys.times) > 1 and keys.times[-1] <= keys.times[-2]:
                    keys.times.pop()  # Single precision cannot tell the two moments apart.
                    continue
                keys.values.extend(value)
                keys.latest = value
                self.key_count += 1

    def add_to(self, document: Document) -> None:
        """A stepped animation also poses its nodes as they begin, and so needs no single keys."""
        samplers: list[Json] = []
        channels = []
        for (node, path), keys in self._keys.items():
            width = len(keys.latest)
            if self._is_stepped:
                document.json["nodes"][node][path] = keys.values[:width].tolist()
                if len(keys.times) == 1:
                    continue
            channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
            samplers.append(
                {
                    "input": document.accessor(keys.times, 1),
                    "output": document.accessor(keys.values, width),
                    "interpolation": "STEP" if self._is_stepped else "LINEAR",
                }
            )
        if channels:
            animation = {"name": self._name, "samplers": samplers, "channels": channels}
            document.add("animations", animation)
