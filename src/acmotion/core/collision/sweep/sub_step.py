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


def insert_move(transition: Transition) -> int:
    answer = OK
    if transition.trial_cell is None:
        return answer
    for _try in range(TRIES):
        answer = transition.run_pass(MOVE, TRIES)
        if answer == COLLIDED:
            break
        if answer != OK:
            continue
        if transition.is_landing:
            return _resolve_landing(transition)
        if transition.has_backface:
            answer = _turn_from_backface(transition)
            continue
        if not _needs_ground(transition):
            break
        answer, is_final = _keep_to_ground(transition)
        if is_final:
            break
    return answer


def _needs_ground(transition: Transition) -> bool:
    return (
        transition.touching
        and not transition.contact.is_set
        and transition.trial_cell is not None
        and not transition.mover.state & MISSILE
    )


def _resolve_landing(transition: Transition) -> int:
    transition.is_landing = False
    holds = transition.contact.is_set and transition.is_supported(LANDING_Z)
    holds = holds and transition.insert(FIT, TRIES) == OK
    transition.support.polygon = None
    if holds:
        return OK
    if transition.last.is_set:
        transition.velocity_killed = True
        transition.last.is_set = False
    else:
        transition.collide(transition.landing_normal)
    transition.contact.is_set = False
    return COLLIDED


def _turn_from_backface(transition: Transition) -> int:
    transition.has_backface = False
    if transition.backface_is_foot:
        return transition.step_up(transition.backface_normal)
    answer = transition.slide(transition.backface_normal, transition.foot_motion())
    if answer == SLID:
        transition.contact.is_set = False
    return answer


def _keep_to_ground(transition: Transition) -> tuple[int, bool]:
    """Step down, or deal with the edge that prevents it. Also say whether the answer is final."""
    height = transition.step_down_height() if transition.walkable else SMALL_STEP_M
    footing = transition.footing()
    before = transition.save()
    if transition.descend(height, footing):
        return OK, True

    found_ground = transition.contact.is_set
    found_normal = transition.contact.normal
    if not (transition.walkable and transition.keeps_to_edges):
        transition.support.polygon = None
        _give_up_descent(transition, before)
        return OK, True
    if found_ground and found_normal[2] < footing:
        transition.support.polygon = None
        _give_up_descent(transition, before)
        return _slide_along_cliff(transition, found_normal), False
    if transition.support.polygon is None and not found_ground:
        _look_back(transition, before, transition.probe_depth(height), footing)
    _give_up_descent(transition, before)
    if transition.support.polygon is None:
        return (OK if found_ground else COLLIDED), True
    answer = _slide_along_precipice(transition)
    return answer, answer == COLLIDED


def _give_up_descent(transition: Transition, before: Spot) -> None:
    transition.restore(before)
    transition.contact.is_set = False


def _look_back(transition: Transition, before: Spot, depth: float, footing: float) -> None:
    """Find the polygon that the mover has just walked off."""
    transition.shift(sub(transition.accepted_foot, transition.foot))
    transition.probe_floor(depth, footing, True)
    transition.restore(before)
    support = transition.support
    offset = offset_between(support.cell, support.origin, transition.trial_id, transition.foot)
    support.centre = scale(unrotate(support.rotation, offset), 1.0 / support.scale)


def _slide_along_cliff(transition: Transition, steep: Vec) -> int:
    crease = cross(steep, transition.last.normal)
    across = unit((-crease[1], crease[0], 0.0))
    if is_zero(across):
        return OK
    # Quirk: at the foot of a rise this doubles the motion into it, so the sub-step is refused.
    amount = dot(across, transition.foot_motion())
    transition.shift(scale(across, -abs(amount)))
    transition.collide(across if amount <= 0.0 else negate(across))
    return ADJUSTED


def _slide_along_precipice(transition: Transition) -> int:
    support = transition.support
    polygon = support.polygon
    support.polygon = None
    vertical = unrotate(support.rotation, up())
    edge = None if polygon is None else crossed_edge(polygon, support.centre, vertical)
    if edge is None:
        return COLLIDED
    normal = rotate(support.rotation, unit(edge.inward))
    motion = transition.foot_motion()
    return transition.slide(negate(normal) if dot(normal, motion) >= TIE else normal, motion)
