"""Random places on the proving ground. Some outdoors are inside an obstacle, or cut off."""

from random import Random

from acmotion import Position

OBSTACLES = Position(0xA9B30001, (0, 0, 100))
DUNGEON = Position(0x01F00100, (20, -60, 0))
# West, east, south, north and height, from the dungeon's entrance.
FLOORS = (
    (-4, 4, -2, 4, 0),
    (-1, 1, 6, 16, 0),
    (-1, 13, 27, 29, 3),
    (21, 35, 27, 29, 0),
    (37, 39, 25, 31, -1),
)


def outdoors(random: Random) -> Position | str:
    if random.random() < 0.1:
        return f"{random.uniform(41.3, 43.5):.2f}N, {random.uniform(32.5, 34.8):.2f}E"
    east = random.uniform(24, 168)
    return OBSTACLES.moved(east, random.choice((36, 84, 132)) + random.uniform(-8, 8))


def indoors(random: Random) -> Position:
    west, east, south, north, height = random.choice(FLOORS)
    return DUNGEON.moved(random.uniform(west, east), random.uniform(south, north), height)
