"""Models, rooms and landblocks as DAT records, added to those of the proving ground."""

from collections.abc import Iterator, Mapping, Sequence
from math import dist
from pathlib import Path
from typing import NamedTuple

from acmotion.core.content.shapes import plane_through
from acmotion.core.space.rotation import upright
from acmotion.core.space.vector import Vec
from acmotion.gamedata.dat.container import DataSet, DatFile
from acmotion.gamedata.find import CELL_NAME, PORTAL_NAME, proving_ground
from benchmarks.worlds.container import container, pack

Face = list[Vec]  # anticlockwise from the front
GROUND_M = 100.0
FLAT_BLOCK = 0xA9B4
WOODED_BLOCK = 0xA8B3
FLAT = (0, 50)  # the terrain word and height index of bare ground at GROUND_M
GREY = 0x08000001
POLYGONS_IN_A_LEAF = 4


class Thing(NamedTuple):
    setup: int
    origin: Vec
    heading: float = 0.0


class Room(NamedTuple):
    """`beyond` has the index of the room behind each of the shape's portals."""

    shape: int
    origin: Vec
    heading: float
    beyond: list[int]
    things: list[Thing]


def box(low: Sequence[float], high: Sequence[float]) -> list[Face]:
    """South, east, north, west, top and bottom, facing outwards."""
    (west, south, bottom), (east, north, top) = map(float, low), map(float, high)
    ring = [(west, south), (east, south), (east, north), (west, north)]
    under, over = ([(x, y, z) for x, y in ring] for z in (bottom, top))
    sides = [[under[n], under[(n + 1) % 4], over[(n + 1) % 4], over[n]] for n in range(4)]
    return [*sides, over, under[::-1]]


def inside_out(faces: list[Face]) -> list[Face]:
    return [face[::-1] for face in faces]


class Records:
    def __init__(self) -> None:
        self.portal = dict(_every_record(PORTAL_NAME, DataSet.PORTAL))
        self.cell: dict[int, bytes] = {}
        self.first_portals: dict[int, int] = {}  # the id of each shape's first portal polygon
        self._terrain = DatFile(proving_ground().files.folder / CELL_NAME, DataSet.CELL)

    def model(self, faces: list[Face]) -> int:
        """Add a convex solid, and return its id."""
        id = max(each for each in self.portal if each >> 24 == 1) + 1
        vertices, polygons = _mesh(faces)
        tree = _leaf(faces, range(len(faces)), solid=True)
        for index, face in enumerate(faces):
            tree = _fork(face, _leaf(faces, [index]) + tree) + _sphere(faces)
        counted = pack("B", len(faces)) + b"".join(polygons)
        head = pack("IIBI", id, 3, 1, GREY) + vertices
        self.portal[id] = head + counted + tree + pack("3f", 0, 0, 0) + counted + b"FAEL\0\0\0\0"
        return id

    def shape(self, faces: list[Face], portals: list[Face], low: Vec, high: Vec) -> int:
        """Add the shape of a room that fills a box. Its portals face into it."""
        id = max(each for each in self.portal if each >> 24 == 0x0D) + 1
        vertices, polygons = _mesh(faces + portals)
        data = pack("6I", id, 1, 0, len(polygons), len(faces), len(portals)) + vertices
        data += b"".join(polygons) + pack(f"{len(portals)}H", *range(len(faces), len(polygons)))
        data += bytes(-len(data) % 4)
        for face in inside_out(box(low, high)):
            data += _fork(face, b"", b"nnPB")
        data += b"FAEL\0\0\0\0" + b"".join(polygons[: len(faces)])
        data += _split(faces, list(range(len(faces)))) + pack("I", 0)
        self.portal[id] = data + bytes(-len(data) % 4)
        self.first_portals[id] = len(faces)
        return id

    def land(
        self, block: int, things: Sequence[Thing] = (), rooms: int = 0, like: int = FLAT_BLOCK
    ) -> None:
        terrain = self._terrain.record(like << 16 | 0xFFFF) or b""
        self.cell[block << 16 | 0xFFFF] = pack("II", block << 16 | 0xFFFF, 1) + terrain[8:]
        info = pack("II", block << 16 | 0xFFFE, rooms) + _things(things) + pack("2H", 0, 0)
        self.cell[block << 16 | 0xFFFE] = info

    def shape_land(self, block: int, given: Mapping[tuple[int, int], tuple[int, int]]) -> None:
        """`given` has terrain words and height indices, by column and row. The rest is flat."""
        west, south = 8 * (block >> 8), 8 * (block & 0xFF)
        vertices = [given.get((west + n // 9, south + n % 9), FLAT) for n in range(81)]
        words, heights = zip(*vertices, strict=True)
        id = block << 16 | 0xFFFF
        self.cell[id] = pack("II81H81Bx", id, 1, *words, *heights)

    def dungeon(self, block: int, rooms: list[Room]) -> None:
        self.land(block, rooms=len(rooms))
        for index, room in enumerate(rooms):
            id = block << 16 | 0x100 + index
            beyond = [0x100 + other for other in room.beyond]
            data = pack("IIIBBH", id, 2, id, 1, len(beyond), len(beyond))
            data += pack("3H", GREY & 0xFFFF, room.shape & 0xFFFF, 0)
            data += pack("7f", *room.origin, *upright(room.heading))
            for polygon, other in enumerate(beyond, self.first_portals[room.shape]):
                data += pack("4H", 3, polygon, other, rooms[other - 0x100].beyond.index(index))
            self.cell[id] = data + pack(f"{len(beyond)}H", *beyond) + _things(room.things)

    def write(self, folder: Path) -> Path:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / PORTAL_NAME).write_bytes(container(self.portal, DataSet.PORTAL))
        (folder / CELL_NAME).write_bytes(container(self.cell, DataSet.CELL))
        return folder


def _every_record(name: str, data_set: DataSet) -> Iterator[tuple[int, bytes]]:
    file = DatFile(proving_ground().files.folder / name, data_set)
    for kind in (0x01, 0x02, 0x03, 0x08, 0x09, 0x0D, 0x12, 0x13):
        for id in range(kind << 24, (kind << 24) + 0x200):
            if (data := file.record(id)) is not None:
                yield id, data


def _things(things: Sequence[Thing]) -> bytes:
    rows = (pack("I7f", each.setup, *each.origin, *upright(each.heading)) for each in things)
    return pack("I", len(things)) + b"".join(rows)


def _mesh(faces: list[Face]) -> tuple[bytes, list[bytes]]:
    ids = {corner: n for n, corner in enumerate(dict.fromkeys(c for face in faces for c in face))}
    vertices = b"".join(pack("HH6f", id, 0, *corner, 0, 0, 1) for corner, id in ids.items())
    polygons = [
        pack(f"HBBIhh{len(face)}H", index, len(face), 4, 0, 0, -1, *(ids[each] for each in face))
        for index, face in enumerate(faces)
    ]
    return pack("II", 1, len(ids)) + vertices, polygons


def _sphere(faces: list[Face]) -> bytes:
    corners = [corner for face in faces for corner in face]
    middle = [(min(axis) + max(axis)) / 2 for axis in zip(*corners, strict=True)]
    return pack("4f", *middle, max(dist(middle, corner) for corner in corners) + 0.01)


def _leaf(faces: list[Face], held: Sequence[int], solid: bool = False) -> bytes:
    head = b"FAEL" + pack("iI", 0, solid) + _sphere([faces[index] for index in held])
    return head + pack(f"I{len(held)}H", len(held), *held)


def _fork(face: Face, children: bytes, tag: bytes = b"NIPB") -> bytes:
    plane = plane_through(face)
    return tag + pack("4f", *plane.normal, plane.d) + children


def _split(faces: list[Face], held: list[int]) -> bytes:
    """A tree that divides by whichever face's plane leaves the fewest on its fuller side."""

    def sides(splitter: int) -> tuple[list[int], list[int]]:
        plane = plane_through(faces[splitter])
        gaps = {index: [plane.distance(corner) for corner in faces[index]] for index in held}
        front = [index for index in held if max(gaps[index]) > 1e-4]
        return front, [n for n in held if min(gaps[n]) < -1e-4 or max(gaps[n]) <= 1e-4]

    splitter = min(held, key=lambda index: max(map(len, sides(index))))
    front, back = sides(splitter)
    if len(held) <= POLYGONS_IN_A_LEAF or len(held) in (len(front), len(back)):
        return _leaf(faces, held)
    children = _split(faces, front) + _split(faces, back)
    return _fork(faces[splitter], children) + _sphere([faces[index] for index in held])
