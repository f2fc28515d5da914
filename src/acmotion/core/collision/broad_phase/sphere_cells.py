"""Which cells some spheres are in. The order of the list is the order they are tested in."""

from typing import Final, final

from acmotion.core.collision.broad_phase.atlas import Atlas
from acmotion.core.collision.broad_phase.cell import Cell, room_contains, sphere_reaches
from acmotion.core.content.land import OUTDOORS, Portal, Room
from acmotion.core.space.cells import (
    CELL_SIZE_M,
    NOWHERE,
    block_offset,
    global_column,
    global_row,
    is_room,
    normalise_outdoors,
    outdoor_cell_at,
)
from acmotion.core.space.scalars import EPSILON
from acmotion.core.space.vector import Vec, add, zero


@final
class Ball:
    """A sphere that can be moved, so that a sweep makes no new objects."""

    def __init__(self) -> None:
        self.centre = zero()
        self.radius = 0.0

    def put(self, centre: Vec, radius: float) -> None:
        self.centre = centre
        self.radius = radius


def is_listed(cells: list[Cell], cell: Cell | None) -> bool:
    for listed in cells:
        if listed is cell:
            return True
    return False


def add_once(cells: list[Cell], cell: Cell | None) -> None:
    if cell is not None and not is_listed(cells, cell):
        cells.append(cell)


@final
class SphereCells:
    """Fills `cells` for `balls`, whose centres are in the landblock of the starting cell."""

    def __init__(self, atlas: Atlas, balls: list[Ball], cells: list[Cell]) -> None:
        self.atlas: Final = atlas
        self.balls: Final = balls
        self.cells: Final = cells
        self.start = NOWHERE
        self.has_outdoors = False
        self.has_rooms = False

    def build(self, start: int, start_cell: Cell | None) -> None:
        self.cells.clear()
        self.start = start
        self.has_outdoors = False
        self.has_rooms = is_room(start)
        if self.has_rooms:
            add_once(self.cells, start_cell)
        else:
            self._add_outdoors()
        index = 0
        while start_cell is not None and index < len(self.cells):
            cell = self.cells[index]
            if cell.room is not None or cell.building is not None:
                for neighbour in self.atlas.neighbours(cell):
                    self._add_if_reached(neighbour)
            if cell.room is not None and self._sees_outdoors(cell.room):
                self._add_outdoors()
            index += 1

    def containing(self, point: Vec) -> Cell | None:
        """The first listed room that holds a point, or else the last outdoor cell over it."""
        outdoor: Cell | None = None
        for cell in self.cells:
            here = add(point, block_offset(cell.id, self.start))
            if cell.room is not None and room_contains(cell.room, here):
                return cell
            if cell.ground is not None and cell.ground.covers(here):
                outdoor = cell
        return outdoor

    def _sees_outdoors(self, room: Room) -> bool:
        for portal in room.portals:
            if portal.neighbour == OUTDOORS and self._straddles(room, portal):
                return True
        return False

    def _straddles(self, room: Room, portal: Portal) -> bool:
        offset = block_offset(room.id, self.start)
        for ball in self.balls:
            inner = room.frame.to_inner(add(ball.centre, offset))
            if abs(portal.plane.distance(inner)) < ball.radius + EPSILON:
                return True
        return False

    def _add_if_reached(self, cell: Cell | None) -> None:
        room = None if cell is None else cell.room
        if room is None or is_listed(self.cells, cell):
            return
        offset = block_offset(room.id, self.start)
        for ball in self.balls:
            if sphere_reaches(room, add(ball.centre, offset), ball.radius):
                add_once(self.cells, cell)
                self.has_rooms = True
                return

    def _add_outdoors(self) -> None:
        if self.has_outdoors:
            return
        self.has_outdoors = True
        for ball in self.balls:
            id, centre = normalise_outdoors(self.start, ball.centre)
            if id != NOWHERE:
                self._add_around(global_column(id), global_row(id), centre, ball.radius)

    def _add_around(self, column: int, row: int, centre: Vec, radius: float) -> None:
        u = centre[0] - CELL_SIZE_M * (column & 7)
        v = centre[1] - CELL_SIZE_M * (row & 7)
        north = v > CELL_SIZE_M - radius
        south = v < radius
        self._add_outdoor_cell(column, row)
        if u > CELL_SIZE_M - radius:
            self._add_outdoor_cell(column + 1, row)
            self._add_ends(column + 1, row, north, south)
        if u < radius:
            self._add_outdoor_cell(column - 1, row)
            self._add_ends(column - 1, row, north, south)
        self._add_ends(column, row, north, south)

    def _add_ends(self, column: int, row: int, north: bool, south: bool) -> None:
        if north:
            self._add_outdoor_cell(column, row + 1)
        if south:
            self._add_outdoor_cell(column, row - 1)

    def _add_outdoor_cell(self, column: int, row: int) -> None:
        id = outdoor_cell_at(column, row)
        if id != NOWHERE:
            add_once(self.cells, self.atlas.cell(id))
