"""Cell ids, `0xXXYYCCCC`: a landblock's column and row, then a cell within it."""

from math import floor
from typing import Final

from mypy_extensions import i64

from acmotion.core.space.scalars import EPSILON
from acmotion.core.space.vector import Vec

CellId = i64  # Compiled, it is a machine integer, which is far cheaper than an `int`.

CELL_SIZE_M: Final = 24.0
BLOCK_SIZE_M: Final = 192.0
CELLS_PER_BLOCK_SIDE: Final = 8
CELLS_PER_MAP_SIDE: Final = 2040
NOWHERE: Final = 0
FIRST_ROOM: Final = 0x100
LAST_ROOM: Final = 0xFFFD
WHOLE_BLOCK: Final = 0xFFFF
_BEYOND_THE_MAP_M: Final = 1e6


def landblock_of(cell: CellId) -> int:
    """The landblock's own 16 bits, `0xXXYY`."""
    return cell >> 16


def are_neighbours(one: int, other: int) -> bool:
    """Whether two cells are in the same landblock, or in two that touch."""
    east = (one >> 24) - (other >> 24)
    north = (one >> 16 & 0xFF) - (other >> 16 & 0xFF)
    return abs(east) <= 1 and abs(north) <= 1


def is_indoors(cell: int) -> bool:
    return cell & 0xFFFF >= FIRST_ROOM


def is_room(cell: CellId) -> bool:
    return FIRST_ROOM <= cell & 0xFFFF <= LAST_ROOM


def is_valid_cell(cell: int) -> bool:
    if cell < 0 or cell >> 24 >= 0xFF or (cell >> 16) & 0xFF == 0xFF:
        return False
    low = cell & 0xFFFF
    return 1 <= low <= 64 or is_room(cell) or low == WHOLE_BLOCK


def block_offset(start: CellId, end: CellId) -> Vec:
    """What to add to a point in the landblock of cell `end` to have it in that of `start`."""
    if start >> 16 == end >> 16:
        return 0.0, 0.0, 0.0
    east = (end >> 24) - (start >> 24)
    north = ((end >> 16) & 0xFF) - ((start >> 16) & 0xFF)
    return int(east) * BLOCK_SIZE_M, int(north) * BLOCK_SIZE_M, 0.0


def offset_between(start_cell: CellId, start: Vec, end_cell: CellId, end: Vec) -> Vec:
    east, north, _up = block_offset(start_cell, end_cell)
    return end[0] - start[0] + east, end[1] - start[1] + north, end[2] - start[2]


def world_point(cell: CellId, origin: Vec) -> Vec:
    """Metres from the south-west corner of the whole map: continuous across landblocks."""
    east, north, _up = block_offset(NOWHERE, cell)
    return origin[0] + east, origin[1] + north, origin[2]


def corner_of(block: int) -> tuple[int, int]:
    """The global column and row of the south-west cell of landblock `0xXXYY`."""
    return (block >> 8) * CELLS_PER_BLOCK_SIDE, (block & 0xFF) * CELLS_PER_BLOCK_SIDE


def global_column(outdoor_cell: CellId) -> i64:
    return ((outdoor_cell >> 24) << 3) + (((outdoor_cell & 0xFFFF) - 1) >> 3)


def global_row(outdoor_cell: CellId) -> i64:
    return (((outdoor_cell >> 16) & 0xFF) << 3) + (((outdoor_cell & 0xFFFF) - 1) & 7)


def outdoor_cell_at(column: i64, row: i64) -> CellId:
    """The cell with these global coordinates, or NOWHERE off the map."""
    if not (0 <= column < CELLS_PER_MAP_SIDE and 0 <= row < CELLS_PER_MAP_SIDE):
        return NOWHERE
    return (column >> 3) * 0x1000000 + (row >> 3) * 0x10000 + (column & 7) * 8 + (row & 7) + 1


def normalise_outdoors(cell: CellId, origin: Vec) -> tuple[CellId, Vec]:
    """The outdoor cell that holds a point, and the point in that cell's landblock."""
    x = 0.0 if abs(origin[0]) < EPSILON else origin[0]
    y = 0.0 if abs(origin[1]) < EPSILON else origin[1]
    if not (is_valid_cell(cell) and abs(x) + abs(y) < _BEYOND_THE_MAP_M):
        return NOWHERE, origin
    found = outdoor_cell_at(
        ((cell >> 24) << 3) + floor(x / CELL_SIZE_M),
        (((cell >> 16) & 0xFF) << 3) + floor(y / CELL_SIZE_M),
    )
    if found == NOWHERE:
        return NOWHERE, origin
    east, north, _up = block_offset(found, cell)
    return found, (x + east, y + north, origin[2])
