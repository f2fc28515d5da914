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
FINEST_RING_SPACING_M: Final = 0.02  # so that a speck does not try millions of spots
CLIENT_PI: Final = 3.1416


def place(
    trial: Transition, mover: Mover, position: Position, slide: bool, as_ethereal: bool
) -> None:
    trial.start(mover, position.cell, None, position.origin, position.rotation)
    trial.as_ethereal = as_ethereal
    trial.keeps_to_edges = False
    trial.cells.clear()
    cell, origin = _find_cell(trial.atlas, position, trial.foot)
    if cell is None:
        trial.lost = True
        return
    trial.restore((cell.id, cell, origin))
    trial.accept()
    if mover.traits & PLACED_UNCHECKED:
        trial.contact.copy(mover.contact)
        return
    placed = _eject(trial) and (_fits(trial) or (slide and _search_rings(trial)))
    placed = placed and (mover.state & MISSILE != 0 or _settle(trial))
    if placed and not slide:
        # Quirk: the differences are signed, so any push west or south passes.
        push = max(trial.origin[0] - origin[0], trial.origin[1] - origin[1])
        placed = trial.home is cell and push < MAX_PUSH_WITHOUT_SLIDING_M
    trial.failed = not placed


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


def _accept_if(trial: Transition, is_clear: bool) -> bool:
    if not is_clear or trial.trial_cell is None:
        return False
    trial.accept()
    return True


def _eject(trial: Transition) -> bool:
    answer = trial.run_pass(EJECT, TRIES)
    if answer == ADJUSTED:
        answer = trial.run_pass(EJECT, TRIES)
    return _accept_if(trial, answer == OK)


def _fits(trial: Transition) -> bool:
    trial.contact.is_set = False
    return _accept_if(trial, trial.insert(FIT, TRIES) == OK)


def _search_rings(trial: Transition) -> bool:
    """Try spots on widening rings, north first and then clockwise, walls between or not."""
    is_small = trial.radius < SMALL_MOVER_RADIUS_M
    reach = SMALL_MOVER_SEARCH_M if is_small else SEARCH_M
    spacing = max(trial.radius, FINEST_RING_SPACING_M if is_small else LEAST_RING_SPACING_M)
    if not reach > spacing:
        return False
    rings = ceil(reach / spacing)
    for ring in range(1, rings + 1):
        distance = ring * (reach / rings)
        spots = 2 * ceil(CLIENT_PI * distance / spacing)
        for spot in range(spots):
            angle = 2.0 * pi * spot / spots
            trial.forget_touches()
            trial.go_back()
            trial.shift((distance * sin(angle), distance * cos(angle), 0.0))
            if _fits(trial):
                return True
    trial.forget_touches()
    return False


def _settle(trial: Transition) -> bool:
    before = trial.save()
    if not trial.descend(trial.step_down_height(), LANDING_Z):
        trial.restore(before)
        trial.contact.is_set = False
    return _accept_if(trial, True)
