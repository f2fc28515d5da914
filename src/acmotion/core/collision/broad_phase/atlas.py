"""The landblocks that are loaded. Each loads when something first asks for one of its cells."""

from math import floor
from typing import Final, final

from acmotion.core.collision.broad_phase.cell import Cell
from acmotion.core.collision.broad_phase.shadow import Shadow
from acmotion.core.collision.broad_phase.terrain import Square, is_water
from acmotion.core.content.land import Landblock, Room
from acmotion.core.content.source import Content
from acmotion.core.space.cells import (
    BLOCK_SIZE_M,
    CELL_SIZE_M,
    CELLS_PER_BLOCK_SIDE,
    FIRST_ROOM,
    LAST_ROOM,
    CellId,
    is_room,
    landblock_of,
)
from acmotion.core.space.vector import Vec

BLOCKS_PER_MAP_SIDE: Final = 255
CELLS_PER_BLOCK: Final = CELLS_PER_BLOCK_SIDE * CELLS_PER_BLOCK_SIDE


@final
class Site:
    """One loaded landblock. It may have rooms and no land, or nothing at all."""

    def __init__(self, id: int, content: Content) -> None:
        block = content.landblock(id)
        self.id: Final = id
        self.block: Final = block
        # Each is made on first use. Every bot has sites of its own, and visits few of their cells.
        self.outdoors: Final[list[Cell | None]] = [None] * CELLS_PER_BLOCK
        self._is_open_sea: Final = block is not None and all(map(is_water, block.terrain))
        self.rooms: Final[dict[int, Cell | None]] = {}
        # Its static objects are listed here on first use, under each cell that they reach.
        self.footprints: dict[int, list[Shadow]] | None = None

    def outdoor_cell(self, point: Vec) -> Cell | None:
        """The cell of a point in this block's coordinates, if it is inside the block."""
        x, y, _up = point
        if not (0.0 <= x < BLOCK_SIZE_M and 0.0 <= y < BLOCK_SIZE_M):
            return None
        return self.cell_at(floor(x / CELL_SIZE_M) * CELLS_PER_BLOCK_SIDE + floor(y / CELL_SIZE_M))

    def cell_at(self, index: int) -> Cell | None:
        """Outdoor cells are counted from 0."""
        cell = self.outdoors[index]
        if cell is None and self.block is not None:
            ground = Square(self.block, index >> 3, index & 7, self._is_open_sea)
            cell = self.outdoors[index] = Cell((self.id << 16) + index + 1, ground, None)
        return cell


@final
class Atlas:
    def __init__(self, content: Content) -> None:
        self.content: Final = content
        self.sites: Final[dict[int, Site]] = {}
        self._latest: Site | None = None  # Asking twice running is usual, and a look-up is slow.

    def site(self, block: int) -> Site:
        site = self._latest
        if site is not None and site.id == block:
            return site
        site = self.sites.get(block)
        if site is None:
            site = Site(block, self.content)
            self._raise_buildings(site)
            self.sites[block] = site
        self._latest = site
        return site

    def cell(self, id: CellId) -> Cell | None:
        site = self.site(landblock_of(id))
        low = id & 0xFFFF
        if not is_room(id):
            return site.cell_at(low - 1) if 1 <= low <= CELLS_PER_BLOCK else None
        cell = site.rooms.get(low)
        if cell is None and low not in site.rooms:
            room = self.content.room(id)
            cell = site.rooms[low] = None if room is None else Cell(id, None, room)
        return cell

    def room(self, id: int) -> Room | None:
        cell = self.cell(id)
        return None if cell is None else cell.room

    def rooms_of(self, block: Landblock) -> list[Room]:
        """A landblock's rooms by ascending id, without any that the content lacks."""
        lows = range(FIRST_ROOM, min(FIRST_ROOM + block.room_count, LAST_ROOM + 1))
        rooms = [self.room(block.id << 16 | low) for low in lows]
        return [room for room in rooms if room is not None]

    def neighbours(self, cell: Cell) -> list[Cell | None]:
        """What each portal of a room, or each doorway of a cell's building, leads to."""
        neighbours = cell.neighbours
        if neighbours is None:
            ids: list[int] = []
            if cell.room is not None:
                ids = [portal.neighbour for portal in cell.room.portals]
            elif cell.building is not None:
                ids = [doorway.room for doorway in cell.building.doorways]
            neighbours = cell.neighbours = [self.cell(id) if is_room(id) else None for id in ids]
        return neighbours

    def keep_only_around(self, blocks: set[int]) -> None:
        self._latest = None
        wanted = {near for block in blocks for near in blocks_around(block)}
        for block in [block for block in self.sites if block not in wanted]:
            del self.sites[block]

    def _raise_buildings(self, site: Site) -> None:
        if site.block is None:
            return
        for building in site.block.buildings:
            cell = site.outdoor_cell(building.frame.origin)
            if cell is None or cell.building is not None:
                continue
            cell.building = building
            setup = self.content.setup(building.setup_id)
            model = setup.parts[0].model if setup is not None and setup.parts else None
            cell.building_tree = None if model is None else model.tree


def blocks_around(block: int) -> list[int]:
    """A landblock and those of its eight neighbours that are on the map, by ascending id."""
    column = block >> 8
    row = block & 0xFF
    return [
        east << 8 | north
        for east in range(max(0, column - 1), min(BLOCKS_PER_MAP_SIDE, column + 2))
        for north in range(max(0, row - 1), min(BLOCKS_PER_MAP_SIDE, row + 2))
    ]
