"""Random plots that are hard to get about in. Each lies across the corner of four landblocks."""

from collections.abc import Callable
from itertools import product
from math import cos, radians, sin, sqrt
from pathlib import Path
from random import Random

from acmotion import Position
from acmotion.core.space.rotation import rotate, upright
from benchmarks.worlds.records import GROUND_M, Face, Records, Thing, box

FIRST_BLOCK = 0x7070
BLOCKS = [FIRST_BLOCK + each for each in (0, 1, 0x100, 0x101)]
MIDDLE = Position(BLOCKS[-1] << 16 | 1, (0.7, 0.3, GROUND_M))
PILLAR, BOULDER = 0x02000020, 0x02000021
GAPS = ("door", "passage", "wall end", "diagonal", "point", "pillars", "dogleg")
WATER = 16 << 2  # a terrain word


class Ruins:
    """What `build` makes lies within `half` of the middle, and `gate` is outside it."""

    def __init__(
        self, folder: Path, build: Callable[["Ruins"], None], seed: int = 1, half: float = 8.0
    ) -> None:
        self.half, self.random = half, Random(seed)
        self.records = Records()
        self._heading = self.random.uniform(0, 90)
        self._things: dict[int, list[Thing]] = {block: [] for block in BLOCKS}
        self.terrain: dict[tuple[int, int], tuple[int, int]] = {}
        build(self)
        for block, things in self._things.items():
            self.records.land(block, things)
            self.records.shape_land(block, self.terrain)
        self.dats = self.records.write(folder)
        self.reach = 1.42 * self.half + 2
        self.gate = MIDDLE.moved(-self.reach + 0.5)

    def anywhere(self) -> tuple[float, float, float]:
        """East, north and a heading."""
        east, north = (self.random.uniform(1 - self.half, self.half - 1) for _ in range(2))
        return east, north, self.random.uniform(0, 360)

    def put(self, what: int | list[Face], east: float, north: float, heading: float = 0.0) -> None:
        place = MIDDLE.moved(*rotate(upright(self._heading), (east, north, 0.0)))
        setup = what if isinstance(what, int) else self.records.model(what)
        self._things[place.cell >> 16].append(Thing(setup, place.origin, heading + self._heading))


def _slab(width: float, depth: float, bottom: float, top: float) -> list[Face]:
    return box((-width / 2, -depth / 2, bottom), (width / 2, depth / 2, top))


def _ramp(width: float, depth: float, top: float) -> list[Face]:
    """It rises to the north."""
    faces = _slab(width, depth, -0.1, top)
    return [[(x, y, min(z, 0.0) if y < 0 else z) for x, y, z in face] for face in faces]


def thicket(plot: Ruins) -> None:
    """Walls, pillars and boulders, with gaps of every width between them."""
    random = plot.random
    for _ in range(round(0.75 * plot.half**2)):
        wall = _slab(random.uniform(0.4, 4.5), random.uniform(0.1, 0.8), 0.0, 3.0)
        things: list[int | list[Face]] = [wall, wall, wall, wall, wall, PILLAR, BOULDER]
        plot.put(random.choice(things), *plot.anywhere())


def cells(plot: Ruins) -> None:
    """Rooms with narrow doors, some of them long, and some of them against a side wall."""
    random, pitch = plot.random, 4.0
    count = int(2 * plot.half / pitch)
    for line, room, heading in product(range(count + 1), range(count), (0.0, 90.0)):
        door, thickness = random.uniform(0.9, 1.1), random.choice((0.05, 0.3, 1.2))
        before = random.choice((0.6, random.uniform(0.6, pitch - door - 0.6)))
        for start, end in ((0.0, before), (before + door, pitch)):
            along, across = room * pitch + (start + end) / 2 - plot.half, line * pitch - plot.half
            east, north = (across, along) if heading else (along, across)
            plot.put(_slab(end - start, thickness, 0.0, 3.0), east, north, heading)


def heap(plot: Ruins) -> None:
    """Overlapping blocks and ramps that are higher towards the middle."""
    random = plot.random
    for _ in range(round(plot.half**2)):
        east, north, heading = plot.anywhere()
        top = random.uniform(0.2, 1.0) + 0.4 * (plot.half - 1 - max(abs(east), abs(north)))
        width, depth = random.uniform(1, 4), random.uniform(1, 3)
        is_ramp = random.random() < 0.15
        faces = _ramp(width, 2 * depth, top) if is_ramp else _slab(width, depth, 0.0, top)
        plot.put(faces, east, north, heading)


def storeys(plot: Ruins) -> None:
    """A spiral stair with planks leading off it, over and under each other, to platforms."""
    random = plot.random
    turn, rise = random.choice((-1, 1)) * random.uniform(18, 30), random.uniform(0.25, 0.35)
    plot.put(_slab(0.6, 0.6, 0.0, 12.0), 0.0, 0.0)
    for step in range(1, 30):
        east, north, top = sin(radians(turn * step)), cos(radians(turn * step)), rise * step
        plot.put(_slab(1.0, 1.8, top - 0.2, top), 1.2 * east, 1.2 * north, turn * step)
        if step % 4 == 0:
            plank = _slab(random.uniform(0.5, 1.2), plot.half - 4, top - 0.2, top)
            plot.put(plank, plot.half / 2 * east, plot.half / 2 * north, turn * step)
            top -= random.choice((0.0, 0.5, 1.2))  # The last cannot be climbed back from.
            far = plot.half - 1
            plot.put(_slab(3.0, 3.0, top - 0.2, top), far * east, far * north, plot.anywhere()[2])


def hills(plot: Ruins) -> None:
    """Terrain that is too steep in places, with ponds. It takes no notice of the plot's size."""
    plot.half = 110.0
    column, row = 8 * (BLOCKS[-1] >> 8), 8 * (BLOCKS[-1] & 0xFF)
    for east, north in product(range(-5, 6), repeat=2):
        word = WATER if plot.random.random() < 0.3 else 0
        plot.terrain[column + east, row + north] = word, plot.random.randint(42, 58)


def pen(gap: str, width: float) -> Callable[[Ruins], None]:
    """Walls round the middle, with one way in on the north side. `gap` is one of GAPS."""

    def build(plot: Ruins) -> None:
        def wall(west: float, south: float, east: float, north: float) -> None:
            plot.put(box((west, south, 0.0), (east, north, 3.0)), 0.0, 0.0)

        wall(-4.3, -4.3, 4.3, -4.0)
        wall(-4.3, -4.0, -4.0, 7.0)
        wall(4.0, -4.0, 4.3, 7.0)
        slant = width / sqrt(2)
        match gap:
            case "door" | "passage":
                for west, east in ((-4.0, 0.0), (width, 4.0)):
                    wall(west, 3.0, east, 3.05 if gap == "door" else 6.0)
            case "wall end":
                wall(-4.0, 3.0, 4.0 - width, 3.3)
            case "diagonal":
                wall(-4.0, 2.0, 0.0, 3.0)
                wall(slant, 3.0 + slant, 4.0, 5.0)
            case "point":
                wall(-4.0, 2.9, 3.0 - width, 3.1)
                plot.put(_slab(sqrt(2), sqrt(2), 0.0, 3.0), 3.0 - width, 3.0, 45.0)
            case "pillars":
                for west, east, pillar in ((-4.0, -0.5, -0.5), (width + 0.5, 4.0, width + 0.5)):
                    wall(west, 2.9, east, 3.1)
                    plot.put(PILLAR, pillar, 3.0)
            case "dogleg":
                wall(-4.0, 2.0, 1.0, 2.2)
                wall(-1.0, 2.2 + width, 4.0, 2.4 + width)

    return build
