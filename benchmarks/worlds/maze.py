"""A walled maze outdoors, across the corner where four landblocks meet, and a wood."""

from itertools import pairwise, product
from math import dist
from pathlib import Path
from random import Random

from acmotion import Position
from benchmarks.worlds.links import spanning
from benchmarks.worlds.records import GROUND_M, WOODED_BLOCK, Records, Thing, box

Square = tuple[int, int]
Point = tuple[float, float]

FIRST_BLOCK = 0x8080
CORNER = Position(FIRST_BLOCK << 16 | 1, (1, 1, GROUND_M)).moved(150, 150)
THICKNESS_M = 0.4
HUMAN_RADIUS_M = 0.48
CROSSINGS = 41


class Maze:
    """There is one way from any square to any other."""

    def __init__(self, folder: Path, side: int = 20, pitch: float = 4.0, seed: int = 1) -> None:
        self.side, self.pitch = side, pitch
        squares = list(product(range(side), range(side)))
        borders = [((x, y), (x + 1, y)) for x, y in product(range(-1, side), range(side))]
        borders += [((x, y), (x, y + 1)) for x, y in product(range(side), range(-1, side))]
        inner = [pair for pair in borders if min(pair[0]) >= 0 and max(pair[1]) < side]
        open_borders = spanning(inner, Random(seed))
        self.ways: dict[Square, list[Square]] = {square: [] for square in squares}
        for one, other in sorted(open_borders):
            self.ways[one].append(other)
            self.ways[other].append(one)
        records = Records()
        half = (pitch + THICKNESS_M) / 2
        wall = records.model(box((-half, -THICKNESS_M / 2, 0), (half, THICKNESS_M / 2, 3)))
        things: dict[int, list[Thing]] = {FIRST_BLOCK + n: [] for n in (0, 1, 0x100, 0x101)}
        for one, other in borders:
            if (one, other) not in open_borders:
                place = CORNER.moved(*self._middle(one, other))
                things[place.cell >> 16].append(
                    Thing(wall, place.origin, 90.0 * (other[0] - one[0]))
                )
        for block, held in things.items():
            records.land(block, held)
        self.dats = records.write(folder)

    def random_place(self, random: Random) -> Position:
        room = self.pitch / 2 - THICKNESS_M / 2 - HUMAN_RADIUS_M - 0.02
        east, north = (
            (random.randrange(self.side) + 0.5) * self.pitch + random.uniform(-room, room)
            for _ in range(2)
        )
        return CORNER.moved(east, north)

    def shortest(self, start: Position, goal: Position) -> float:
        """A lower bound: the body must clear the walls where it crosses from square to square."""
        first, last = self._point(start), self._point(goal)
        squares = self._squares_between(*(self._square(point) for point in (first, last)))
        room = self.pitch / 2 - THICKNESS_M / 2 - HUMAN_RADIUS_M
        costs = {first: 0.0}
        for one, other in pairwise(squares):
            east, north = self._middle(one, other)
            offsets = [room * (2 * n / (CROSSINGS - 1) - 1) for n in range(CROSSINGS)]
            x, y = other[0] - one[0], other[1] - one[1]
            for face in (-THICKNESS_M / 2, THICKNESS_M / 2):
                points = [(east + x * face + y * n, north + y * face + x * n) for n in offsets]
                costs = {point: _cheapest(costs, point) for point in points}
        return _cheapest(costs, last)

    def _middle(self, one: Square, other: Square) -> Point:
        return (one[0] + other[0] + 1) * self.pitch / 2, (one[1] + other[1] + 1) * self.pitch / 2

    def _point(self, place: Position) -> Point:
        (east, north, _), (west, south, _) = place.world_coordinates, CORNER.world_coordinates
        return east - west, north - south

    def _square(self, point: Point) -> Square:
        return int(point[0] // self.pitch), int(point[1] // self.pitch)

    def _squares_between(self, start: Square, goal: Square) -> list[Square]:
        waiting = [[start]]
        while (way := waiting.pop())[-1] != goal:
            waiting += [[*way, each] for each in self.ways[way[-1]] if each not in way[-2:]]
        return way


def _cheapest(costs: dict[Point, float], point: Point) -> float:
    return min(cost + dist(before, point) for before, cost in costs.items())


def wood(folder: Path, side: int = 8, seed: int = 1) -> Path:
    """Landblocks from FIRST_BLOCK on, each with generated trees, and 60 walls and boulders."""
    random, records = Random(seed), Records()
    for east, north in product(range(side), range(side)):
        things = [
            Thing(
                random.choice((0x01000030, 0x01000031, 0x02000021)),
                (random.uniform(0, 192), random.uniform(0, 192), GROUND_M),
                random.uniform(0, 360),
            )
            for _ in range(60)
        ]
        records.land(FIRST_BLOCK + (east << 8) + north, things, like=WOODED_BLOCK)
    return records.write(folder)
