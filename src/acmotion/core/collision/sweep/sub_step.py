"""One sub-step: can the mover be at the trial, and if not, where nearby?"""

from typing import Final

from acmotion.core.collision.contact import LANDING_Z
from acmotion.core.collision.narrow_phase.polygons import crossed_edge
from acmotion.core.collision.narrow_phase.trial import (
    ADJUSTED,
    COLLIDED,
    FIT,
    MOVE,
    OK,
    SLID,
    TIE,
    Spot,
)
from acmotion.core.collision.sweep.transition import SMALL_STEP_M, Transition
from acmotion.core.content.flags import MISSILE
from acmotion.core.space.cells import offset_between
from acmotion.core.space.rotation import rotate, unrotate
from acmotion.core.space.vector import Vec, cross, dot, is_zero, negate, scale, sub, unit, up

TRIES: Final = 3


def insert_move(trial: Transition) -> int:
    answer = OK
    if trial.trial_cell is None:
        return answer
    for _ in range(TRIES):
        answer = trial.run_pass(MOVE, TRIES)
        if answer == COLLIDED:
            break
        if answer != OK:
            continue
        if trial.is_landing:
            return _resolve_landing(trial)
        if trial.has_backface:
            answer = _turn_from_backface(trial)
            continue
        if not _needs_ground(trial):
            break
        answer, is_final = _keep_to_ground(trial)
        if is_final:
            break
    return answer


def _needs_ground(trial: Transition) -> bool:
    return (
        trial.touching
        and not trial.contact.is_set
        and trial.trial_cell is not None
        and not trial.mover.state & MISSILE
    )


def _resolve_landing(trial: Transition) -> int:
    trial.is_landing = False
    holds = trial.contact.is_set and trial.is_supported(LANDING_Z)
    holds = holds and trial.insert(FIT, TRIES) == OK
    trial.support.polygon = None
    if holds:
        return OK
    if trial.last.is_set:
        trial.velocity_killed = True
        trial.last.is_set = False
    else:
        trial.collide(trial.landing_normal)
    trial.contact.is_set = False
    return COLLIDED


def _turn_from_backface(trial: Transition) -> int:
    trial.has_backface = False
    if trial.backface_is_foot:
        return trial.step_up(trial.backface_normal)
    answer = trial.slide(trial.backface_normal, trial.foot_motion())
    if answer == SLID:
        trial.contact.is_set = False
    return answer


def _keep_to_ground(trial: Transition) -> tuple[int, bool]:
    """Step down, or deal with the edge that prevents it. Also say whether the answer is final."""
    height = trial.step_down_height() if trial.walkable else SMALL_STEP_M
    footing = trial.footing()
    before = trial.save()
    if trial.descend(height, footing):
        return OK, True

    found_ground = trial.contact.is_set
    found_normal = trial.contact.normal
    if not (trial.walkable and trial.keeps_to_edges):
        trial.support.polygon = None
        _give_up_descent(trial, before)
        return OK, True
    if found_ground and found_normal[2] < footing:
        trial.support.polygon = None
        _give_up_descent(trial, before)
        return _slide_along_cliff(trial, found_normal), False
    if trial.support.polygon is None and not found_ground:
        _look_back(trial, before, trial.probe_depth(height), footing)
    _give_up_descent(trial, before)
    if trial.support.polygon is None:
        return (OK if found_ground else COLLIDED), True
    answer = _slide_along_precipice(trial)
    return answer, answer == COLLIDED


def _give_up_descent(trial: Transition, before: Spot) -> None:
    trial.restore(before)
    trial.contact.is_set = False


def _look_back(trial: Transition, before: Spot, depth: float, footing: float) -> None:
    """Find the polygon that the mover has just walked off."""
    trial.shift(sub(trial.accepted_foot, trial.foot))
    trial.probe_floor(depth, footing, True)
    trial.restore(before)
    support = trial.support
    offset = offset_between(support.cell, support.origin, trial.trial_id, trial.foot)
    support.centre = scale(unrotate(support.rotation, offset), 1.0 / support.scale)


def _slide_along_cliff(trial: Transition, steep: Vec) -> int:
    crease = cross(steep, trial.last.normal)
    across = unit((-crease[1], crease[0], 0.0))
    if is_zero(across):
        return OK
    # Quirk: at the foot of a rise this doubles the motion into it, so the sub-step is refused.
    amount = dot(across, trial.foot_motion())
    trial.shift(scale(across, -abs(amount)))
    trial.collide(across if amount <= 0.0 else negate(across))
    return ADJUSTED


def _slide_along_precipice(trial: Transition) -> int:
    support = trial.support
    polygon = support.polygon
    support.polygon = None
    vertical = unrotate(support.rotation, up())
    edge = None if polygon is None else crossed_edge(polygon, support.centre, vertical)
    if edge is None:
        return COLLIDED
    normal = rotate(support.rotation, unit(edge.inward))
    motion = trial.foot_motion()
    return trial.slide(negate(normal) if dot(normal, motion) >= TIE else normal, motion)
