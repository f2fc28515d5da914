"""Collision where there is no geometry: each object has a level floor of its own, and no walls."""

from math import inf
from typing import Final, final

from acmotion.core.collision.collider import Collider, Outcome
from acmotion.core.collision.mover import Mover
from acmotion.core.content.flags import MISSILE
from acmotion.core.space.cells import NOWHERE, CellId, is_room, landblock_of, normalise_outdoors
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import Quat
from acmotion.core.space.vector import Vec, up

RESTING_GAP_M: Final = 0.01  # an object placed this close to its floor is on it


@final
class LevelFloor(Collider):
    def __init__(self) -> None:
        self.outcome: Final = Outcome()

    def sweep(self, mover: Mover, origin: Vec, rotation: Quat) -> Outcome:
        # Rooms have no shape here, so an object is in the one where it last stood.
        same_block = landblock_of(mover.floor_cell) == landblock_of(mover.cell)
        cell = mover.floor_cell if same_block else mover.cell
        keeps_footing = mover.starts_touching() and mover.floor_z > -inf
        return self._finish(
            mover, cell, origin, rotation, keeps_footing or origin[2] <= mover.floor_z
        )

    def place(
        self, mover: Mover, position: Position, slide: bool, as_ethereal: bool = False
    ) -> Outcome:
        height = position.origin[2]
        if not mover.state & MISSILE and (mover.floor_cell == NOWHERE or height < mover.floor_z):
            _set_floor(mover, position)
        resting = height - mover.floor_z <= RESTING_GAP_M
        return self._finish(mover, position.cell, position.origin, position.rotation, resting)

    def note_report(self, mover: Mover, position: Position, contact: bool) -> None:
        if contact:
            _set_floor(mover, position)
        elif position.origin[2] < mover.floor_z - RESTING_GAP_M:
            mover.floor_z = -inf  # it falls from its next move, until it is given a floor again

    def _finish(
        self, mover: Mover, cell: CellId, origin: Vec, rotation: Quat, on_floor: bool
    ) -> Outcome:
        if on_floor:
            origin = (origin[0], origin[1], mover.floor_z)
        if not is_room(cell):
            cell, origin = normalise_outdoors(cell, origin)
        outcome = self.outcome
        outcome.begin(cell, origin, rotation)
        outcome.failed = cell == NOWHERE
        if on_floor:
            outcome.contact.set(up(), -mover.floor_z, cell, False)
        return outcome


def _set_floor(mover: Mover, stood_at: Position) -> None:
    mover.floor_cell = stood_at.cell
    mover.floor_z = stood_at.origin[2]
