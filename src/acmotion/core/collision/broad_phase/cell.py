"""A loaded cell: its fixed geometry, and the objects listed in it."""

from typing import Final, final

from acmotion.core.collision.broad_phase.shadow import Shadow
from acmotion.core.collision.broad_phase.terrain import Square
from acmotion.core.content.land import Building, Room
from acmotion.core.content.shapes import Plane, TreeNode
from acmotion.core.space.cells import CellId
from acmotion.core.space.rotation import unrotate
from acmotion.core.space.scalars import EPSILON
from acmotion.core.space.vector import Vec, sub

ROOM_REACH_MARGIN_M: Final = 0.01


@final
class Cell:
    """An outdoor cell has `ground` and perhaps a building; an indoor one has `room`."""

    def __init__(self, id: CellId, ground: Square | None, room: Room | None) -> None:
        self.id: Final = id
        self.ground: Final = ground
        self.room: Final = room
        self.building: Building | None = None
        self.building_tree: TreeNode | None = None
        # Statics and neighbours are gathered when a mover first needs them.
        self.statics: list[Shadow] | None = None
        self.neighbours: list[Cell | None] | None = None  # one for each portal or doorway
        self.dynamics: Final[list[Shadow]] = []
        self.last_wall: Plane | None = None  # It kept the last sphere out, so it is tried first.


def room_contains(room: Room, point: Vec) -> bool:
    inner = unrotate(room.frame.rotation, sub(point, room.frame.origin))
    for plane in room.bounds:
        if plane.distance(inner) < -EPSILON:
            return False
    return len(room.portals) > 0


def sphere_reaches(cell: Cell, room: Room, centre: Vec, radius: float) -> bool:
    inner = unrotate(room.frame.rotation, sub(centre, room.frame.origin))
    too_far = -(radius + ROOM_REACH_MARGIN_M)
    if cell.last_wall is not None and cell.last_wall.distance(inner) <= too_far:
        return False
    for plane in room.bounds:
        if plane.distance(inner) <= too_far:
            cell.last_wall = plane
            return False
    return True
