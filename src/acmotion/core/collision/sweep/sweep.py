"""Carrying a mover from where it is towards where it wants to be, a foot's radius at a time.

Each sub-step asks for the same offset, bent along the ground and the last wall. It is accepted or
refused whole, and distance lost in one is never made up.
"""

from math import ceil
from typing import Final

from acmotion.core.collision.collider import STALLS_BEFORE_A_FLOOR
from acmotion.core.collision.mover import Mover
from acmotion.core.collision.narrow_phase.trial import OK
from acmotion.core.collision.sweep.open_ground import cross_open_ground
from acmotion.core.collision.sweep.sub_step import insert_move
from acmotion.core.collision.sweep.transition import Transition
from acmotion.core.content.flags import EDGE_SLIDE, GRAVITY, MISSILE
from acmotion.core.space.cells import NOWHERE, block_offset
from acmotion.core.space.rotation import Quat, same_rotation, slerp
from acmotion.core.space.scalars import EPSILON
from acmotion.core.space.vector import (
    Vec,
    add,
    cross,
    dot,
    horizontal,
    is_tiny,
    length,
    nearly_equal,
    reject,
    scale,
    sub,
    unit,
    up,
)

MAX_SUB_STEPS: Final = 4096  # this is 2 km for a human, so an absurd speed fails and cannot hang


def sweep(transition: Transition, mover: Mover, origin: Vec, rotation: Quat) -> None:
    turns_freely = mover.setup.free_rotation
    start_rotation = rotation if turns_freely else mover.rotation
    transition.start(mover, mover.cell, mover.home, mover.origin, start_rotation)
    _seed(transition, mover)
    offset = sub(origin, mover.origin)
    distance = length(offset)
    if not mover.in_real_geometry() or not distance < transition.radius * MAX_SUB_STEPS:
        transition.failed = True
        return
    steps = 1 if distance <= transition.radius else ceil(distance / transition.radius)
    offset = scale(offset, 1.0 / steps)
    turns = rotation != start_rotation

    for step in range(1, steps + 1):
        bent = _bend(transition, offset)
        if is_tiny(bent):
            transition.failed = step == 1
            break
        _lift_off_contact(transition)
        if turns:
            transition.turn(
                rotation if step == steps else slerp(start_rotation, rotation, step / steps)
            )
        transition.is_sliding = False
        transition.contact.is_set = False
        transition.shift(bent)
        accepted = (transition.shortcuts and cross_open_ground(transition)) or insert_move(
            transition
        ) == OK
        _take_stock(transition, _accept(transition) if accepted else _refuse(transition))
        if transition.stall != 0 or (transition.collided and mover.state & MISSILE):
            break
    transition.lost = transition.home is None


def _seed(transition: Transition, mover: Mover) -> None:
    transition.keeps_to_edges = mover.state & EDGE_SLIDE != 0
    transition.is_sliding = mover.is_sliding
    transition.sliding_normal = mover.sliding_normal
    transition.stall = mover.stall
    transition.last.copy(mover.contact)
    if mover.starts_touching():
        transition.contact.copy(mover.contact)
        transition.touching = True
        transition.walkable = mover.on_walkable


def _bend(transition: Transition, offset: Vec) -> Vec:
    if transition.is_sliding and dot(offset, transition.sliding_normal) >= 0.0:
        transition.is_sliding = False
    if not transition.contact.is_set:
        return reject(offset, transition.sliding_normal) if transition.is_sliding else offset
    normal = transition.contact.normal
    if transition.is_sliding:
        crease = unit(cross(normal, transition.sliding_normal))
        return scale(crease, dot(crease, offset))
    if dot(offset, normal) <= 0.0:
        return reject(offset, normal)
    if abs(normal[2]) <= EPSILON:
        return offset
    return offset[0], offset[1], -(offset[0] * normal[0] + offset[1] * normal[1]) / normal[2]


def _lift_off_contact(transition: Transition) -> None:
    """Raise the foot until it is clear of the plane that it stands on."""
    contact = transition.contact
    if not contact.is_set or contact.water or contact.cell == NOWHERE:
        return
    gap = contact.distance(add(transition.foot, block_offset(contact.cell, transition.trial_id)))
    overlap = transition.radius - gap
    if overlap > EPSILON and overlap < transition.radius * abs(contact.normal[2]):
        transition.lift(overlap / contact.normal[2])


def _accept(transition: Transition) -> bool:
    """Accept the trial, and return whether the mover has made progress."""
    stood_still = (
        transition.trial_id == transition.cell
        and nearly_equal(transition.trial_origin, transition.origin)
        and same_rotation(transition.trial_rotation, transition.rotation)
    )
    transition.accept()
    return not stood_still


def _refuse(transition: Transition) -> bool:
    """Refuse the trial. Return whether the mover still has firm ground, which is progress."""
    progress = False
    if transition.last.is_set:
        transition.velocity_killed = True
        if abs(transition.last.distance(transition.accepted_foot)) < transition.radius + EPSILON:
            transition.contact.copy(transition.last)
            progress = transition.walkable
    if not transition.collided:
        transition.collide(up())
    transition.go_back()
    transition.list_cells()
    return progress


def _take_stock(transition: Transition, progress: bool) -> None:
    if transition.collided:
        transition.is_sliding = True
        transition.sliding_normal = unit(horizontal(transition.collision_normal))
    if transition.mover.state & GRAVITY:
        if progress:
            transition.stall = 0
        elif transition.stall < STALLS_BEFORE_A_FLOOR:
            transition.stall += 1
        if transition.stall == STALLS_BEFORE_A_FLOOR:
            _invent_floor(transition)
    transition.last.copy(transition.contact)
    transition.touching = transition.contact.is_set
    transition.walkable = transition.contact.is_walkable()


def _invent_floor(transition: Transition) -> None:
    """A body that cannot fall must be standing on something, such as a creature's head."""
    transition.contact.set(up(), transition.radius - transition.foot[2], transition.trial_id, False)
    if not transition.touching:
        transition.collide(up())
        transition.hit_environment = True
