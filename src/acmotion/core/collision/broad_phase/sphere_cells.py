"""Which cells some spheres are in. The order of the list is the order they are tested in."""

from typing import Final, final

from mypy_extensions import i64

from acmotion.core.collision.broad_phase.atlas import Atlas
from acmotion.core.collision.broad_phase.cell import Cell, room_contains, sphere_reaches
from acmotion.core.content.land import OUTDOORS, Portal, Room
from acmotion.core.space.cells import (
    CELL_SIZE_M,
    NOWHERE,
    CellId,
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

    def shades(self, other: "Ball") -> bool:
        """Whether another is straight above or below, and no wider, as most heads are."""
        is_plumb = self.centre[0] == other.centre[0] and self.centre[1] == other.centre[1]
        return is_plumb and other.radius <= self.radius


@final
class SphereCells:
    """Fills `cells` for `balls`, whose centres are in the landblock of the starting cell."""

    def __init__(self, atlas: Atlas, balls: list[Ball], cells: list[Cell]) -> None:
        self.atlas: Final = atlas
        self.balls: Final = balls
        self.cells: Final = cells
        self.start: CellId = NOWHERE
        self.has_outdoors = False
        self.has_rooms = False
        self._count: i64 = 0  # It writes over the old list, because resizing one is slow.

    def build(self, start: CellId, start_cell: Cell | None) -> None:
        self._count = 0
        self.start = start
        self.has_outdoors = False
        self.has_rooms = is_room(start)
        if self.has_rooms:
            self._add_once(start_cell)
        else:
            self._add_outdoors()
        index: i64 = 0
        while start_cell is not None and index < self._count:
            cell = self.cells[index]
            if cell.room is not None or cell.building is not None:
                for neighbour in self.atlas.neighbours(cell):
                    self._add_if_reached(neighbour)
            if cell.room is not None and self._sees_outdoors(cell.room):
                self._add_outdoors()
            index += 1
        while len(self.cells) > self._count:
            self.cells.pop()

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

    def _is_listed(self, cell: Cell | None) -> bool:
        index: i64 = 0
        while index < self._count and self.cells[index] is not cell:
            index += 1
        return index < self._count

    def _add_once(self, cell: Cell | None) -> None:
        if cell is None or self._is_listed(cell):
            return
        if self._count == len(self.cells):
            self.cells.append(cell)
        elif self.cells[self._count] is not cell:
            self.cells[self._count] = cell
        self._count += 1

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
        if cell is None or room is None or self._is_listed(cell):
            return
        offset = block_offset(room.id, self.start)
        for ball in self.balls:
            if sphere_reaches(cell, room, add(ball.centre, offset), ball.radius):
                self._add_once(cell)
                self.has_rooms = True
                return

    def _add_outdoors(self) -> None:
        if self.has_outdoors:
            return
        self.has_outdoors = True
        first = self.balls[0]
        for ball in self.balls:
            if ball is not first and first.shades(ball):
                continue
            id, centre = normalise_outdoors(self.start, ball.centre)
            if id != NOWHERE:
                self._add_around(global_column(id), global_row(id), centre, ball.radius)

    def _add_around(self, column: i64, row: i64, centre: Vec, radius: float) -> None:
        u = centre[0] - CELL_SIZE_M * int(column & 7)
        v = centre[1] - CELL_SIZE_M * int(row & 7)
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

    def _add_ends(self, column: i64, row: i64, north: bool, south: bool) -> None:
        if north:
            self._add_outdoor_cell(column, row + 1)
        if south:
            self._add_outdoor_cell(column, row - 1)

    def _add_outdoor_cell(self, column: i64, row: i64) -> None:
        id = outdoor_cell_at(column, row)
        if id != NOWHERE:
            self._add_once(self.atlas.cell(id))
