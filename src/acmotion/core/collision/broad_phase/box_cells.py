"""Which cells an object's parts reach, going by their unscaled boxes. A sweep never uses it."""

from math import floor
from typing import Final, final

from acmotion.core.collision.broad_phase.atlas import Atlas
from acmotion.core.collision.broad_phase.cell import Cell
from acmotion.core.collision.obstacle import Obstacle
from acmotion.core.content.land import OUTDOORS, Doorway, Room
from acmotion.core.content.setup import Model
from acmotion.core.content.shapes import Plane
from acmotion.core.space.cells import (
    BLOCK_SIZE_M,
    CELL_SIZE_M,
    NOWHERE,
    block_offset,
    corner_of,
    landblock_of,
    outdoor_cell_at,
)
from acmotion.core.space.position import Frame
from acmotion.core.space.scalars import EPSILON, clamp
from acmotion.core.space.vector import Vec, add


@final
class Box:
    """The axis-aligned bounds of some points."""

    def __init__(self, points: list[Vec]) -> None:
        low = high = points[0]
        for x, y, z in points:
            low = (min(low[0], x), min(low[1], y), min(low[2], z))
            high = (max(high[0], x), max(high[1], y), max(high[2], z))
        self.low: Final = low
        self.high: Final = high

    def distances(self, plane: Plane) -> list[float]:
        return [plane.distance(corner) for corner in _corners(self.low, self.high)]


@final
class PartBounds:
    """One part's box corners and bounding sphere, in the landblock of `cell`."""

    def __init__(self, cell: int, frame: Frame, model: Model) -> None:
        self.cell: Final = cell
        self.origin: Final = frame.origin
        self.corners: Final = [frame.to_outer(point) for point in _corners(model.low, model.high)]
        self.centre: Final = frame.to_outer(model.bounds.centre)
        self.reach: Final = model.bounds.radius + EPSILON

    def leaves_through(self, room: Room, portal: Plane) -> bool:
        return (
            portal.distance(self._inside(room, self.centre)) >= -self.reach
            and max(self._box_in(room).distances(portal)) >= -EPSILON
        )

    def enters_through(self, room: Room, portal: Plane) -> bool:
        return (
            portal.distance(self._inside(room, self.centre)) <= self.reach
            and min(self._box_in(room).distances(portal)) <= EPSILON
            and self.reaches(room)
        )

    def reaches(self, room: Room) -> bool:
        box = self._box_in(room)
        return all(max(box.distances(plane)) >= -EPSILON for plane in room.bounds)

    def _inside(self, room: Room, point: Vec) -> Vec:
        return room.frame.to_inner(add(point, block_offset(room.id, self.cell)))

    def _box_in(self, room: Room) -> Box:
        return Box([self._inside(room, corner) for corner in self.corners])


@final
class BoxCells:
    def __init__(self, atlas: Atlas, obstacle: Obstacle) -> None:
        self.atlas: Final = atlas
        self.start: Final = obstacle.cell
        self.parts: Final = [
            PartBounds(obstacle.cell, obstacle.part_frame(index), part.model)
            for index, part in enumerate(obstacle.setup.parts)
            if part.model is not None
        ]
        self.cells: Final[list[Cell]] = []
        self.has_outdoors = False

    def build(self) -> list[Cell]:
        _add_once(self.cells, self.atlas.cell(self.start))
        index = 0
        while self.parts and index < len(self.cells):
            cell = self.cells[index]
            if cell.room is not None:
                self._leave(cell.room)
            else:
                self._add_outdoors()
                for doorway in [] if cell.building is None else cell.building.doorways:
                    self._enter(doorway)
            index += 1
        return self.cells

    def _leave(self, room: Room) -> None:
        sees_outdoors = False
        for portal in room.portals:
            crossing = [part for part in self.parts if part.leaves_through(room, portal.plane)]
            if portal.neighbour == OUTDOORS:
                sees_outdoors = sees_outdoors or len(crossing) > 0
                continue
            neighbour = self.atlas.room(portal.neighbour)
            if neighbour is not None and any(part.reaches(neighbour) for part in crossing):
                _add_once(self.cells, self.atlas.cell(neighbour.id))
        if sees_outdoors:
            self._add_outdoors()

    def _enter(self, doorway: Doorway) -> None:
        room = self.atlas.room(doorway.room)
        if room is None or doorway.portal >= len(room.portals):
            return
        plane = room.portals[doorway.portal].plane
        if any(part.enters_through(room, plane) for part in self.parts):
            _add_once(self.cells, self.atlas.cell(room.id))
            self._leave(room)

    def _add_outdoors(self) -> None:
        if self.has_outdoors:
            return
        self.has_outdoors = True
        box = Box([self.parts[0].origin] + [point for p in self.parts for point in p.corners])
        first_column, first_row = corner_of(landblock_of(self.start))
        for east in range(_cell_index(box.low[0]), _cell_index(box.high[0]) + 1):
            for north in range(_cell_index(box.low[1]), _cell_index(box.high[1]) + 1):
                id = outdoor_cell_at(first_column + east, first_row + north)
                if id != NOWHERE:
                    _add_once(self.cells, self.atlas.cell(id))


def _cell_index(metres: float) -> int:
    """Nothing reaches past the neighbouring landblocks."""
    return floor(clamp(metres, -BLOCK_SIZE_M, 2.0 * BLOCK_SIZE_M - 1.0) / CELL_SIZE_M)


def _corners(low: Vec, high: Vec) -> list[Vec]:
    return [
        (x, y, z) for x in (low[0], high[0]) for y in (low[1], high[1]) for z in (low[2], high[2])
    ]


def _add_once(cells: list[Cell], cell: Cell | None) -> None:
    if cell is not None and cell not in cells:
        cells.append(cell)
