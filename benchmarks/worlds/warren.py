"""A dungeon of small cells with walls of no thickness. Whole cells are gaps, and one is a shaft."""

from functools import cache
from itertools import pairwise, product
from pathlib import Path
from random import Random

from acmotion import Position
from benchmarks.worlds.links import spanning
from benchmarks.worlds.records import Records, Room, box, inside_out

BLOCK = 0x0220
HEIGHT_M = 4.0
SIDES = ((0, -1, 0), (1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1))  # as `box` has them
BOTTOM = 5


class Warren:
    """`cellar` is at the bottom of the shaft, two cells down."""

    def __init__(
        self, folder: Path, side: int = 14, pitch: float = 3.0, loops: float = 0.0, seed: int = 1
    ) -> None:
        random, records = Random(seed), Records()
        self.pitch = pitch
        spots = [(x, y, 0) for x, y in product(range(side), range(side))]
        pairs = [
            ((x, y, 0), other)
            for x, y, _ in spots
            for other in ((x + 1, y, 0), (x, y + 1, 0))
            if max(other) < side
        ]
        shaft = [(0, 0, 0), (-1, 0, 0), (-1, 0, -1), (-1, 0, -2), (-2, 0, -2)]
        doors: dict[tuple[int, int, int], dict[int, int]] = {spot: {} for spot in spots + shaft}
        self.index = {spot: index for index, spot in enumerate(doors)}
        for one, other in [*sorted(spanning(pairs, random, loops)), *pairwise(shaft)]:
            for here, there in ((one, other), (other, one)):
                step = tuple(b - a for a, b in zip(here, there, strict=True))
                doors[here][SIDES.index(step)] = self.index[there]
        gaps = {
            spot
            for spot in spots
            if sorted(doors[spot]) in ([0, 2], [1, 3]) and sum(spot) % 2 and random.random() < 0.5
        }
        self.floored = [spot for spot in spots if spot not in gaps]
        faces = inside_out(box((-pitch / 2, -pitch / 2, 0), (pitch / 2, pitch / 2, HEIGHT_M)))

        @cache
        def shape(sides: tuple[int, ...], is_gap: bool) -> int:
            walls = [
                face
                for n, face in enumerate(faces)
                if n not in sides and not (is_gap and n == BOTTOM)
            ]
            low, high = (-pitch / 2, -pitch / 2, 0.0), (pitch / 2, pitch / 2, HEIGHT_M)
            return records.shape(walls, [faces[n] for n in sides], low, high)

        rooms = []
        for spot, beyond in doors.items():
            sides = tuple(sorted(beyond))
            origin = self.place(spot).origin
            rooms.append(
                Room(shape(sides, spot in gaps), origin, 0.0, [beyond[n] for n in sides], [])
            )
        records.dungeon(BLOCK, rooms)
        self.dats = records.write(folder)
        self.cellar = self.place(shaft[-1])

    def place(self, spot: tuple[int, int, int]) -> Position:
        origin = (20 + spot[0] * self.pitch, spot[1] * self.pitch - 150, spot[2] * HEIGHT_M)
        return Position(BLOCK << 16 | 0x100 + self.index[spot], origin)

    def random_place(self, random: Random) -> Position:
        room = self.pitch / 2 - 0.5
        east, north = random.uniform(-room, room), random.uniform(-room, room)
        return self.place(random.choice(self.floored)).moved(east, north)
