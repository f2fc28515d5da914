"""Finding a free spot for a body that arrives without travelling."""

from math import ceil, cos, pi, sin
from typing import Final

from acmotion.core.collision.broad_phase.atlas import Atlas
from acmotion.core.collision.broad_phase.cell import Cell, room_contains
from acmotion.core.collision.contact import LANDING_Z
from acmotion.core.collision.mover import Mover
from acmotion.core.collision.narrow_phase.trial import ADJUSTED, EJECT, FIT, OK
from acmotion.core.collision.obstacle import PLACED_UNCHECKED
from acmotion.core.collision.sweep.transition import Transition
from acmotion.core.content.flags import MISSILE
from acmotion.core.space.cells import NOWHERE, is_room, normalise_outdoors
from acmotion.core.space.position import Position
from acmotion.core.space.vector import Vec

TRIES: Final = 3
MAX_PUSH_WITHOUT_SLIDING_M: Final = 0.05
SMALL_MOVER_RADIUS_M: Final = 0.125
SMALL_MOVER_SEARCH_M: Final = 2.0
SEARCH_M: Final = 4.0
LEAST_RING_SPACING_M: Final = 0.48
FINEST_RING_SPACING_M: Final = 0.02  # this keeps a tiny mover from trying millions of spots
CLIENT_PI: Final = 3.1416


def place(
    transition: Transition, mover: Mover, position: Position, slide: bool, as_ethereal: bool
) -> None:
    transition.start(mover, position.cell, None, position.origin, position.rotation)
    transition.as_ethereal = as_ethereal
    transition.keeps_to_edges = False
    transition.cells.clear()
    cell, origin = _find_cell(transition.atlas, position, transition.foot)
    if cell is None:
        transition.lost = True
        return
    transition.restore((cell.id, cell, origin))
    transition.accept()
    if mover.traits & PLACED_UNCHECKED:
        transition.contact.copy(mover.contact)
        return
    placed = _eject(transition) and (_fits(transition) or (slide and _search_rings(transition)))
    placed = placed and (mover.state & MISSILE != 0 or _settle(transition))
    if placed and not slide:
        # Quirk: the differences are signed, so any push west or south passes.
        push = max(transition.origin[0] - origin[0], transition.origin[1] - origin[1])
        placed = transition.home is cell and push < MAX_PUSH_WITHOUT_SLIDING_M
    transition.failed = not placed


def _find_cell(atlas: Atlas, position: Position, foot: Vec) -> tuple[Cell | None, Vec]:
    if is_room(position.cell):
        room = atlas.room(position.cell)
        if room is None:
            return None, position.origin
        for id in [room.id, *room.visible]:
            candidate = atlas.room(id)
            if candidate is not None and room_contains(candidate, foot):
                return atlas.cell(id), position.origin
        if not room.seen_from_outside:
            return None, position.origin
    id, origin = normalise_outdoors(position.cell, position.origin)
    return (None if id == NOWHERE else atlas.cell(id)), origin


def _accept_if(transition: Transition, is_clear: bool) -> bool:
    if not is_clear or transition.trial_cell is None:
        return False
    transition.accept()
    return True


def _eject(transition: Transition) -> bool:
    answer = transition.run_pass(EJECT, TRIES)
    if answer == ADJUSTED:
        answer = transition.run_pass(EJECT, TRIES)
    return _accept_if(transition, answer == OK)


def _fits(transition: Transition) -> bool:
    transition.contact.is_set = False
    return _accept_if(transition, transition.insert(FIT, TRIES) == OK)


def _search_rings(transition: Transition) -> bool:
    """Try spots on widening rings, clockwise from north. A wall in between does not matter."""
    is_small = transition.radius < SMALL_MOVER_RADIUS_M
    reach = SMALL_MOVER_SEARCH_M if is_small else SEARCH_M
    spacing = max(transition.radius, FINEST_RING_SPACING_M if is_small else LEAST_RING_SPACING_M)
    if not reach > spacing:
        return False
    rings = ceil(reach / spacing)
    for ring in range(1, rings + 1):
        distance = ring * (reach / rings)
        spots = 2 * ceil(CLIENT_PI * distance / spacing)
        for spot in range(spots):
            angle = 2.0 * pi * spot / spots
            transition.forget_touches()
            transition.go_back()
            transition.shift((distance * sin(angle), distance * cos(angle), 0.0))
            if _fits(transition):
                return True
    transition.forget_touches()
    return False


def _settle(transition: Transition) -> bool:
    before = transition.save()
    if not transition.descend(transition.step_down_height(), LANDING_Z):
        transition.restore(before)
        transition.contact.is_set = False
    return _accept_if(transition, True)
