"""A dungeon on several floors: rooms with doorways, clutter, trenches to jump, and stairs."""

from functools import cache
from itertools import product
from pathlib import Path
from random import Random

from acmotion import Position
from acmotion.core.space.rotation import rotate, upright
from acmotion.core.space.vector import Vec, add
from benchmarks.worlds.links import spanning
from benchmarks.worlds.records import Face, Records, Room, Thing, box, inside_out

Spot = tuple[int, int, int]  # east, north and floor

BLOCK = 0x0120
PITCH_M = 10.0
STOREY_M = 6.0
HALF_M = 4.5  # from a room's middle to its walls
CEILING_M = 3.8
DOOR_HALF_M = 1.0
DOOR_HEIGHT_M = 2.6
TRENCH_M = (1.2, 3.5, -2.0)  # its south and north edges, and its bottom
STAIRS = 20
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
CLUTTER = (0x02000020, 0x02000020, 0x02000021, 0x02000022, 0x02000023)
TRENCH_SHARE = 0.15
CLUTTER_SHARE = 0.4
LOOP_SHARE = 0.15


class Dungeon:
    """`side` by `side` spots on each floor. A stair takes a spot on each of two."""

    def __init__(
        self, folder: Path, side: int = 20, floors: int = 5, seed: int = 1, heading: float = 0.0
    ) -> None:
        random, records = Random(seed), Records()
        self.heading = heading
        spots = list(product(range(side), range(side), range(floors)))
        stairs = [
            (x, y, z)
            for x, y, z in spots
            if z + 1 < floors and x % 10 == 1 + 2 * (z % 2) and y % 10 == 2
        ]
        tops = {(x, y, z + 1) for x, y, z in stairs}
        # Each floor has one more room at its edge for each stair, to make the number up.
        spots += [(side, y, z) for _, y, z in self._spread(stairs)]
        kept = [spot for spot in spots if spot not in tops]
        self.index = {spot: index for index, spot in enumerate(kept)}
        self.plain = [spot for spot in kept if spot not in stairs]
        plain = set(self.plain)
        pairs = [
            ((x, y, z), other)
            for x, y, z in self.plain
            for other in ((x + 1, y, z), (x, y + 1, z))
            if other in plain
        ]
        joined = spanning(pairs, random, LOOP_SHARE)
        doors: dict[Spot, dict[int, Spot]] = {spot: {} for spot in kept}
        for one, other in sorted(joined):
            facing = SIDES.index((other[0] - one[0], other[1] - one[1]))
            doors[one][facing], doors[other][(facing + 2) % 4] = other, one
        for x, y, z in stairs:
            doors[x, y, z] = {0: (x, y - 1, z), 2: (x, y + 1, z + 1)}
            doors[x, y - 1, z][2] = doors[x, y + 1, z + 1][0] = x, y, z
        shape = cache(lambda kind, sides: _shape(records, kind, sides))
        rooms = []
        for spot in kept:
            roll, sides = random.random(), tuple(sorted(doors[spot]))
            kind = "stair" if spot not in plain else "trench" if roll < TRENCH_SHARE else "room"
            things = []
            if kind == "room" and roll > 1 - CLUTTER_SHARE:
                at = self._point(spot, random.uniform(-1, 1), random.uniform(-1, 1))
                things.append(Thing(random.choice(CLUTTER), at, random.uniform(0, 360)))
            beyond = [self.index[doors[spot][each]] for each in sides]
            rooms.append(Room(shape(kind, sides), self._point(spot), heading, beyond, things))
        records.dungeon(BLOCK, rooms)
        self.dats = records.write(folder)
        self.corners = self.place((0, 0, 0)), self.place((side - 1, side - 1, floors - 1))

    def place(self, spot: Spot, east: float = 0.0) -> Position:
        """By a room's south wall, where there is never clutter."""
        return Position(BLOCK << 16 | 0x100 + self.index[spot], self._point(spot, east, -3.9))

    def random_place(self, random: Random) -> Position:
        return self.place(random.choice(self.plain), random.uniform(-3.9, 3.9))

    def _point(self, spot: Spot, east: float = 0.0, north: float = 0.0) -> Vec:
        level = (spot[0] * PITCH_M + east, spot[1] * PITCH_M + north, 0.0)
        return add(rotate(upright(self.heading), level), (10.0, -500.0, spot[2] * STOREY_M))

    @staticmethod
    def _spread(stairs: list[Spot]) -> list[Spot]:
        return [(x, x // 10 + y // 10 * 10, z) for x, y, z in stairs]


def _shape(records: Records, kind: str, sides: tuple[int, ...]) -> int:
    top = CEILING_M + (STOREY_M if kind == "stair" else 0.0)
    faces = [_level(-HALF_M, HALF_M, top)[::-1]]
    if kind == "trench":
        south, north, bottom = TRENCH_M
        pit = inside_out(box((-HALF_M, south, bottom), (HALF_M, north, 0)))
        faces += [_level(-HALF_M, south, 0.0), _level(north, HALF_M, 0.0), *pit[:4], pit[5]]
    else:
        faces.append(_level(-HALF_M, HALF_M, 0.0))
    if kind == "stair":
        for step in range(STAIRS):
            south, height = -3.2 + 0.32 * step, STOREY_M * (step + 1) / STAIRS
            north = HALF_M if step == STAIRS - 1 else south + 0.32
            _, east, _, west, tread, _ = box((-1.5, south, 0), (1.5, north, height))
            riser = box((-1.5, south, height - STOREY_M / STAIRS), (1.5, north, height))[0]
            faces += [east, west, tread, riser]
    portals = []
    for side in range(4):
        sill = STOREY_M if kind == "stair" and side == 2 else 0.0
        wall, portal = _south_wall(top, sill if side in sides else None)
        faces += [_turned(face, side) for face in wall]
        portals += [_turned(face, side) for face in portal]
    reach = PITCH_M / 2
    return records.shape(faces, portals, (-reach, -reach, TRENCH_M[2]), (reach, reach, top))


def _level(south: float, north: float, height: float) -> Face:
    return box((-HALF_M, south, height), (HALF_M, north, height))[4]


def _south_wall(top: float, sill: float | None) -> tuple[list[Face], list[Face]]:
    def panel(west: float, east: float, low: float, high: float) -> Face:
        return box((west, -HALF_M, low), (east, -HALF_M, high))[2]

    if sill is None:
        return [panel(-HALF_M, HALF_M, 0.0, top)], []
    lintel = sill + DOOR_HEIGHT_M
    tunnel = inside_out(box((-DOOR_HALF_M, -PITCH_M / 2, sill), (DOOR_HALF_M, -HALF_M, lintel)))
    wall = [panel(-HALF_M, -DOOR_HALF_M, 0.0, top), panel(DOOR_HALF_M, HALF_M, 0.0, top)]
    wall += [panel(-DOOR_HALF_M, DOOR_HALF_M, lintel, top), tunnel[1], *tunnel[3:]]
    return wall, [tunnel[0]]


def _turned(face: Face, quarters: int) -> Face:
    for _ in range(quarters):
        face = [(-y, x, z) for x, y, z in face]
    return face
