"""Small platforms high in the air, tilted and turned at random. A slip ends the trip."""

from itertools import product
from pathlib import Path
from random import Random

from acmotion import Position
from benchmarks.worlds.records import GROUND_M, Records, Thing, box
from benchmarks.worlds.yard import BLOCK, at

SIDE = 6  # platforms
APART_M = 6.0
HEIGHT_M = 15.0
THICKNESS_M = 0.5


class Islands:
    def __init__(self, folder: Path, seed: int = 1) -> None:
        records, random, things = Records(), Random(seed), []
        self.middles: list[Position] = []
        for square in product(range(SIDE), repeat=2):
            east, north = (80 + APART_M * each + random.uniform(-0.7, 0.7) for each in square)
            height, tilt = HEIGHT_M + random.uniform(0, 1.2), random.choice((0, 0, 0.4, 0.9))
            wide, deep = random.uniform(1.25, 2.5), random.uniform(1.25, 2.5)
            level = box((-wide, -deep, height - THICKNESS_M), (wide, deep, height))
            faces = [[(x, y, z + tilt * y / deep) for x, y, z in face] for face in level]
            heading = random.uniform(0, 360)
            things.append(Thing(records.model(faces), (east, north, GROUND_M), heading))
            self.middles.append(at(east, north, height))
        records.land(BLOCK, things)
        self.dats = records.write(folder)

    def random_place(self, random: Random) -> Position:
        return random.choice(self.middles)
