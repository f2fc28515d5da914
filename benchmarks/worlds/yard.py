"""A yard of awkward things: a spiral stair, a plank bridge, narrow gates, a fence and rubble."""

from math import cos, radians, sin
from pathlib import Path
from random import Random

from acmotion import Position
from benchmarks.worlds.records import GROUND_M, Records, Thing, box

BLOCK = 0x9090
RUBBLE_M = 24.0


def at(east: float, north: float, up: float = 0.0) -> Position:
    return Position(BLOCK << 16 | 1, (0, 0, GROUND_M)).moved(east, north, up)


class Yard:
    def __init__(self, folder: Path, seed: int = 1, rubble: int = 60) -> None:
        self._records, self._random = Records(), Random(seed)
        self._things: list[Thing] = []
        self.tower_top = self._spiral(30.0, 30.0)
        self.island = self._bridge(60.0, 30.0)
        self.narrow_pen = self._pen(100.0, 30.0, height=3.0, gate=1.04)
        self.shut_pen = self._pen(120.0, 30.0, height=3.0, gate=0.9)
        self.fenced_pen = self._pen(140.0, 30.0, height=1.1, gate=0.0)
        self.last_stone = self._stones(30.0, 70.0)
        self.low_tower, self.high_tower = at(70.0, 70.0, 10.0), at(90.0, 70.0, 13.0)
        self._block(70.0, 70.0, 3.0, 3.0, 0.0, 10.0)
        self._block(90.0, 70.0, 3.0, 3.0, 0.0, 13.0)
        for _ in range(rubble):
            width, depth = self._random.uniform(0.3, 5), self._random.uniform(0.3, 2)
            height = self._random.choice((0.3, 0.5, 0.8, 1.2, 2.5, 2.5, 2.5))
            east, north = (100 + self._random.uniform(0, RUBBLE_M) for _ in range(2))
            self._block(east, north, width, depth, 0.0, height, self._random.uniform(0, 360))
        self._records.land(BLOCK, self._things)
        self.dats = self._records.write(folder)

    def random_place(self, random: Random) -> Position:
        """Among the rubble, and perhaps inside a piece."""
        return at(100 + random.uniform(0, RUBBLE_M), 100 + random.uniform(0, RUBBLE_M))

    def _block(
        self,
        east: float,
        north: float,
        width: float,
        depth: float,
        bottom: float,
        top: float,
        heading: float = 0.0,
    ) -> None:
        model = self._records.model(
            box((-width / 2, -depth / 2, bottom), (width / 2, depth / 2, top))
        )
        self._things.append(Thing(model, (east, north, GROUND_M), heading))

    def _spiral(self, east: float, north: float) -> Position:
        """Three turns of treads round a post, with no rail."""
        self._block(east, north, 1.0, 1.0, 0.0, 14.0)
        for step in range(1, 49):
            angle, height = radians(22.5 * step), 0.25 * step
            x, y = east + 1.5 * sin(angle), north + 1.5 * cos(angle)
            self._block(x, y, 1.0, 2.0, height - 0.25, height, 22.5 * step)
        return at(x, y, height)

    def _bridge(self, east: float, north: float) -> Position:
        """Steps up to a plank with two bends, and a platform at its end."""
        for step in range(1, 11):
            self._block(east, north + 0.5 * step, 2.0, 0.5, 0.0, 0.4 * step)
        for x, y, width, depth in (
            (0, 8, 0.8, 6),
            (4, 11, 8.8, 0.8),
            (8, 14, 0.8, 6),
            (8, 18, 3, 3),
        ):
            self._block(east + x, north + y, width, depth, 3.8, 4.0)
        return at(east + 8, north + 18, 4.0)

    def _pen(self, east: float, north: float, height: float, gate: float) -> Position:
        for x in (-4, 4):
            self._block(east + x, north, 0.3, 8.3, 0.0, height)
        self._block(east, north + 4, 8.3, 0.3, 0.0, height)
        for side in (-1, 1):
            self._block(east + side * (2 + gate / 2), north - 4, 4.0, 0.3, 0.0, height)
        return at(east + 2, north + 2)

    def _stones(self, east: float, north: float) -> Position:
        """Pillars, each a little higher than the last, in a zigzag."""
        for step in range(1, 7):
            x, y = east + 3.0 * step, north + 1.5 * (step % 2)
            self._block(x, y, 1.4, 1.4, 0.0, 0.8 * step)
        return at(x, y, 0.8 * step)
