"""How far the goal is from anywhere, going by the portals between rooms alone.

It takes every room for empty, so it is cheap enough to work out for a whole dungeon. It only tells
a search where to look first.
"""

from math import inf
from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.collision.broad_phase.atlas import Atlas
from acmotion.core.collision.broad_phase.cell import room_contains
from acmotion.core.content.land import OUTDOORS, Portal, Room
from acmotion.core.navigation.heap import Heap, Ranked
from acmotion.core.navigation.physique import Physique
from acmotion.core.navigation.plan_view import (
    at_height,
    distance,
    furthest,
    level_distance,
    nearest_on,
)
from acmotion.core.navigation.stance import in_block
from acmotion.core.space.cells import is_room, landblock_of, world_point
from acmotion.core.space.scalars import clamp
from acmotion.core.space.vector import Vec, cross, dot, lerp, sub

ALTERNATIVES_M: Final = 20.0  # a room's other ways out are worked out if no longer than this extra


@final
@mypyc_attr(acyclic=True)
class Sill:
    """The line along the bottom of a portal that a body's centre can cross."""

    def __init__(self, beyond: int, start: Vec, end: Vec) -> None:
        self.beyond: Final = beyond
        self.start: Final = start
        self.end: Final = end

    def crossing(self, start: Vec, end: Vec) -> Vec:
        """Where the shortest way between two points that touches the sill does so."""
        along = sub(self.end, self.start)
        before = abs(cross(along, sub(start, self.start))[2])
        after = abs(cross(along, sub(end, self.start))[2])
        if before + after == 0.0:
            return nearest_on(self.start, self.end, start)
        first = dot(along, sub(start, self.start))
        last = dot(along, sub(end, self.start))
        share = (first * after + last * before) / (before + after) / dot(along, along)
        return lerp(self.start, self.end, clamp(share, 0.0, 1.0))


@final
class Doorways:
    def __init__(self, atlas: Atlas, physique: Physique) -> None:
        self.atlas: Final = atlas
        self.physique: Final = physique
        self.by_room: Final[dict[int, tuple[Sill, ...]]] = {}
        self.by_block: Final[dict[int, list[Room]]] = {}

    def sills_of(self, cell: int) -> tuple[Sill, ...]:
        sills = self.by_room.get(cell)
        if sills is None:
            room = self.atlas.room(cell)
            sills = () if room is None else tuple([self._sill(room, each) for each in room.portals])
            self.by_room[cell] = sills
        return sills

    def room_at(self, cell: int, point: Vec) -> Room | None:
        """The room that holds a point on the map, of all those in the landblock of a cell."""
        block = landblock_of(cell)
        rooms = self.by_block.get(block)
        if rooms is None:
            stored = self.atlas.site(block).block
            rooms = self.by_block[block] = [] if stored is None else self.atlas.rooms_of(stored)
        inner = in_block(cell, point)
        for room in rooms:
            if room_contains(room, inner):
                return room
        return None

    def _sill(self, room: Room, portal: Portal) -> Sill:
        corners = [world_point(room.id, room.frame.to_outer(each)) for each in portal.corners]
        start = furthest(corners, corners[0])
        end = furthest(corners, start)
        bottom = min([corner[2] for corner in corners])
        width = level_distance(start, end)
        inset = 0.5 if width <= 2.0 * self.physique.berth else self.physique.berth / width
        return Sill(
            portal.neighbour,
            at_height(lerp(start, end, inset), bottom),
            at_height(lerp(end, start, inset), bottom),
        )


@final
@mypyc_attr(acyclic=True)
class Exit(Ranked):
    """A way out of a room towards the goal. `rank` is the distance left from `point`."""

    def __init__(self, sill: Sill, point: Vec, leads_to: int, onward: Vec, left: float) -> None:
        super().__init__(distance(point, onward) + left)
        self.sill: Final = sill
        self.point: Final = point
        self.leads_to: Final = leads_to
        self.onward: Final = onward  # the way's next point, with `left` to go from there
        self.left: Final = left

    def distance_from(self, point: Vec) -> float:
        crossing = self.sill.crossing(point, self.onward)
        return distance(point, crossing) + distance(crossing, self.onward) + self.left

    def extended(self, sill: Sill) -> "Exit":
        """The way out of the room beyond another of this room's sills."""
        point = nearest_on(sill.start, sill.end, self.point)
        crossing = self.sill.crossing(point, self.onward)
        left = distance(crossing, self.onward) + self.left
        return Exit(sill, point, self.sill.beyond, crossing, left)


@final
class Estimate:
    """Spreads from the goal, only as far as it is asked about."""

    def __init__(self, doorways: Doorways, cell: int, goal: Vec) -> None:
        self.doorways: Final = doorways
        self.goal: Final = goal
        self.waiting: Final[Heap[Exit]] = Heap()
        self.exits: Final[dict[int, tuple[Exit, ...]]] = {}
        if is_room(cell):
            self.waiting.push(Exit(Sill(cell, goal, goal), goal, cell, goal, 0.0))

    def is_settled(self, room: int) -> bool:
        if not self.waiting.items:
            return True
        exits = self.exits.get(room)
        return exits is not None and self.waiting.items[0].rank > exits[0].rank + ALTERNATIVES_M

    def spread(self) -> None:
        way = self.waiting.pop()
        room = way.sill.beyond
        exits = self.exits.get(room, ())
        for other in exits:
            if other.sill is way.sill:
                return
        self.exits[room] = (*exits, way)
        if room == OUTDOORS:
            return
        for sill in self.doorways.sills_of(room):
            if sill.beyond != way.leads_to:
                self.waiting.push(way.extended(sill))

    def exits_of(self, cell: int) -> tuple[Exit, ...]:
        """None are known if the goal is outdoors, or cannot be reached from the cell."""
        room = cell if is_room(cell) else OUTDOORS
        while not self.is_settled(room):
            self.spread()
        return self.exits.get(room) or self.exits.get(OUTDOORS) or ()

    def distance_from(self, cell: int, point: Vec) -> float:
        best = inf
        for way in self.exits_of(cell):
            best = min(best, way.distance_from(point))
        return distance(point, self.goal) if best == inf else best
