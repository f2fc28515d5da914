"""Collision with the real world: terrain, buildings, rooms, scenery and other objects."""

from typing import Final, final

from mypy_extensions import i64

from acmotion.core.collision.broad_phase.atlas import Atlas
from acmotion.core.collision.broad_phase.box_cells import BoxCells
from acmotion.core.collision.broad_phase.cell import Cell
from acmotion.core.collision.broad_phase.shadow import Shadow
from acmotion.core.collision.broad_phase.statics import cells_around, statics_in
from acmotion.core.collision.collider import Collider, Outcome
from acmotion.core.collision.level_floor import LevelFloor
from acmotion.core.collision.mover import Mover
from acmotion.core.collision.narrow_phase.objects import meet_object
from acmotion.core.collision.narrow_phase.trial import FIT, OK
from acmotion.core.collision.obstacle import PLACED_UNCHECKED
from acmotion.core.collision.sweep.placement import place
from acmotion.core.collision.sweep.sweep import sweep
from acmotion.core.collision.sweep.transition import Transition
from acmotion.core.content.flags import HAS_PHYSICS_BSP, STATIC
from acmotion.core.content.source import Content
from acmotion.core.space.cells import NOWHERE, is_room, landblock_of, normalise_outdoors
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import Quat
from acmotion.core.space.vector import Vec


@final
class Geometry(Collider):
    """The geometry of one world. Many worlds may share the content behind it.

    With `floor_where_missing`, an object placed in a cell that the content lacks walks on a level
    floor instead of being lost. `shortcuts` turns on the fast paths, which change no result.
    """

    def __init__(
        self, content: Content, *, floor_where_missing: bool = False, shortcuts: bool = True
    ) -> None:
        self.atlas: Final = Atlas(content)
        self.level_floor: Final = LevelFloor() if floor_where_missing else None
        self.shortcuts: Final = shortcuts
        self.transition: Transition | None = None  # one is reused for every question

    def has_cell(self, position: Position) -> bool:
        id = position.cell
        if not is_room(id):
            id, _origin = normalise_outdoors(id, position.origin)
        return id != NOWHERE and self.atlas.cell(id) is not None

    def sweep(self, mover: Mover, origin: Vec, rotation: Quat) -> Outcome:
        if not mover.in_real_geometry() and self.level_floor is not None:
            return self.level_floor.sweep(mover, origin, rotation)
        transition = self._transition(mover)
        sweep(transition, mover, origin, rotation)
        return transition

    def place(
        self, mover: Mover, position: Position, slide: bool, as_ethereal: bool = False
    ) -> Outcome:
        if self.level_floor is not None and not self.has_cell(position):
            return self.level_floor.place(mover, position, slide)
        transition = self._transition(mover)
        place(transition, mover, position, slide, as_ethereal)
        if transition.home is not None:
            statics_in(transition.home, self.atlas)  # load now, not in the middle of its first step
        return transition

    def note_report(self, mover: Mover, position: Position, contact: bool) -> None:
        if self.level_floor is not None:
            self.level_floor.note_report(mover, position, contact)

    def register(self, mover: Mover, outcome: Outcome) -> None:
        if not isinstance(outcome, Transition):  # the level floor has no cells to list it in
            self.withdraw(mover)
            return
        mover.home = outcome.home
        shadow = mover.shadow
        if shadow is None:
            shadow = mover.shadow = Shadow(mover)
            shadow.measure_owner()
        shadow.follow_owner()
        if mover.state & HAS_PHYSICS_BSP:
            _list_in(shadow, BoxCells(self.atlas, mover).build())
        elif outcome.cells:
            _list_in(shadow, outcome.cells)
        elif mover.traits & PLACED_UNCHECKED:
            _list_in(shadow, cells_around(mover, self.atlas))

    def withdraw(self, mover: Mover) -> None:
        if mover.shadow is not None:
            mover.shadow.leave_all()
        mover.shadow = None
        mover.home = None

    def is_overlapped(self, mover: Mover) -> bool:
        shadow = mover.shadow
        if shadow is None:
            return False
        return any(self._blocks(mover, other) for shadows in shadow.lists() for other in shadows)

    def unload_unused(self) -> None:
        self.atlas.keep_only_around(
            {
                landblock_of(cell.id)
                for site in self.atlas.sites.values()
                for cell in [*site.outdoors, *site.rooms.values()]
                if cell is not None and cell.dynamics
            }
        )

    def _transition(self, mover: Mover) -> Transition:
        transition = self.transition
        if transition is None:
            transition = self.transition = Transition(mover, self.atlas, self.shortcuts)
        return transition

    def _blocks(self, solid: Mover, shadow: Shadow) -> bool:
        other = shadow.owner
        if other.state & STATIC or not isinstance(other, Mover):
            return False
        transition = self._transition(other)
        transition.start(other, other.cell, other.home, other.origin, other.rotation)
        transition.others_as_solid = True
        return meet_object(transition, transition.trees, solid, FIT) != OK


def _list_in(shadow: Shadow, cells: list[Cell]) -> None:
    """Every commit sends a body to the back of its lists, which reorders the others."""
    if _is_listed_in(shadow, cells):
        for cell in cells:
            shadow.move_to_back(cell.dynamics)
        return
    shadow.leave_all()
    for cell in cells:
        shadow.join(cell.dynamics)


def _is_listed_in(shadow: Shadow, cells: list[Cell]) -> bool:
    others = shadow.other_lists
    count: i64 = 1 if others is None else 1 + len(others)
    if len(cells) != count or shadow.first_list is not cells[0].dynamics:
        return False
    index: i64 = 1
    while others is not None and index < count and others[index - 1] is cells[index].dynamics:
        index += 1
    return index == count
