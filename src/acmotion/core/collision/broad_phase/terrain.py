"""The ground: two triangles for each outdoor cell, and the water that a body sinks into."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.content.land import Landblock
from acmotion.core.content.shapes import Plane, plane_through
from acmotion.core.space.cells import CELL_SIZE_M, corner_of
from acmotion.core.space.vector import Vec

VERTICES_PER_SIDE: Final = 9
FIRST_WATER_TYPE: Final = 16
LAST_WATER_TYPE: Final = 20
FLOODED_DEPTH_M: Final = 0.9
WET_CORNER_DEPTH_M: Final = 0.45
DRY_CORNER_DEPTH_M: Final = 0.1

SOUTH_WEST: Final = 1
NORTH_WEST: Final = 2
SOUTH_EAST: Final = 4
NORTH_EAST: Final = 8
ALL_CORNERS: Final = 15


def terrain_type(word: int) -> int:
    return (word >> 2) & 0x1F


def scene_slot(word: int) -> int:
    return word >> 11


def is_road(word: int) -> bool:
    return word & 3 != 0


def is_water(word: int) -> bool:
    return FIRST_WATER_TYPE <= terrain_type(word) <= LAST_WATER_TYPE


def splits_south_west(column: int, row: int) -> bool:
    """Whether the cell with these global coordinates has its diagonal from south-west."""
    mixed = column * row * 0x0CCAC033 - column * 0x421BE3BD + row * 0x6C1AC587 - 0x519B8F25
    return mixed & 0x80000000 != 0


@final
@mypyc_attr(acyclic=True)
class Square:
    """One outdoor cell's ground. Points are in its landblock's coordinates."""

    def __init__(self, block: Landblock, east: int, north: int, open_sea: bool) -> None:
        south_west = _vertex(block, east, north)
        south_east = _vertex(block, east + 1, north)
        north_west = _vertex(block, east, north + 1)
        north_east = _vertex(block, east + 1, north + 1)
        first_column, first_row = corner_of(block.id)
        split = splits_south_west(first_column + east, first_row + north)
        self.west: Final = south_west[0]
        self.south: Final = south_west[1]
        self.split_south_west: Final = split
        self.first: Final = plane_through(
            [south_west, south_east, north_east if split else north_west]
        )
        self.second: Final = plane_through(
            [south_west, north_east, north_west] if split else [north_east, north_west, south_east]
        )
        self.open_sea: Final = open_sea
        words = _corner_words(block, east, north)
        self.water_corners: Final = _corner_bits([is_water(word) for word in words])
        self.road_corners: Final = _corner_bits([is_road(word) for word in words])

    def covers(self, point: Vec) -> bool:
        u = point[0] - self.west
        v = point[1] - self.south
        return 0.0 <= u <= CELL_SIZE_M and 0.0 <= v <= CELL_SIZE_M

    def holds_circle(self, centre: Vec, radius: float) -> bool:
        u = centre[0] - self.west
        v = centre[1] - self.south
        return radius < u < CELL_SIZE_M - radius and radius < v < CELL_SIZE_M - radius

    def triangle(self, point: Vec) -> Plane:
        u = point[0] - self.west
        v = point[1] - self.south
        in_first = v <= u if self.split_south_west else u + v <= CELL_SIZE_M
        return self.first if in_first else self.second

    def height(self, point: Vec) -> float:
        plane = self.triangle(point)
        return point[2] - plane.distance(point) / plane.normal[2]

    def water_depth(self, point: Vec) -> float:
        if self.water_corners == 0:
            return 0.0
        if self.water_corners == ALL_CORNERS:
            return FLOODED_DEPTH_M
        north = point[1] % CELL_SIZE_M >= 0.5 * CELL_SIZE_M
        if point[0] % CELL_SIZE_M >= 0.5 * CELL_SIZE_M:
            nearest = NORTH_EAST if north else SOUTH_EAST
        else:
            nearest = NORTH_WEST if north else SOUTH_WEST
        return WET_CORNER_DEPTH_M if self.water_corners & nearest else DRY_CORNER_DEPTH_M


def _vertex(block: Landblock, east: int, north: int) -> Vec:
    return east * CELL_SIZE_M, north * CELL_SIZE_M, block.heights[east * VERTICES_PER_SIDE + north]


def _corner_words(block: Landblock, east: int, north: int) -> list[int]:
    """The terrain words at a square's corners, in the order of the corner bits."""
    first = east * VERTICES_PER_SIDE + north
    return [block.terrain[first + n] for n in (0, 1, VERTICES_PER_SIDE, VERTICES_PER_SIDE + 1)]


def _corner_bits(corners: list[bool]) -> int:
    return sum(1 << index for index, marked in enumerate(corners) if marked)
