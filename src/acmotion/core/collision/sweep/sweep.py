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

MAX_SUB_STEPS: Final = 4096  # 2 km for a human: an absurd speed fails instead of hanging


def sweep(trial: Transition, mover: Mover, origin: Vec, rotation: Quat) -> None:
    turns_freely = mover.setup.free_rotation
    start_rotation = rotation if turns_freely else mover.rotation
    trial.start(mover, mover.cell, mover.home, mover.origin, start_rotation)
    _seed(trial, mover)
    offset = sub(origin, mover.origin)
    distance = length(offset)
    if not mover.in_real_geometry() or not distance < trial.radius * MAX_SUB_STEPS:
        trial.failed = True
        return
    steps = 1 if distance <= trial.radius else ceil(distance / trial.radius)
    offset = scale(offset, 1.0 / steps)
    turns = rotation != start_rotation

    for step in range(1, steps + 1):
        bent = _bend(trial, offset)
        if is_tiny(bent):
            trial.failed = step == 1
            break
        _lift_off_contact(trial)
        if turns:
            trial.turn(rotation if step == steps else slerp(start_rotation, rotation, step / steps))
        trial.is_sliding = False
        trial.contact.is_set = False
        trial.shift(bent)
        accepted = (trial.shortcuts and cross_open_ground(trial)) or insert_move(trial) == OK
        _take_stock(trial, _accept(trial) if accepted else _refuse(trial))
        if trial.stall != 0 or (trial.collided and mover.state & MISSILE):
            break
    trial.lost = trial.home is None


def _seed(trial: Transition, mover: Mover) -> None:
    trial.keeps_to_edges = mover.state & EDGE_SLIDE != 0
    trial.is_sliding = mover.is_sliding
    trial.sliding_normal = mover.sliding_normal
    trial.stall = mover.stall
    trial.last.copy(mover.contact)
    if mover.starts_touching():
        trial.contact.copy(mover.contact)
        trial.touching = True
        trial.walkable = mover.on_walkable


def _bend(trial: Transition, offset: Vec) -> Vec:
    if trial.is_sliding and dot(offset, trial.sliding_normal) >= 0.0:
        trial.is_sliding = False
    if not trial.contact.is_set:
        return reject(offset, trial.sliding_normal) if trial.is_sliding else offset
    normal = trial.contact.normal
    if trial.is_sliding:
        crease = unit(cross(normal, trial.sliding_normal))
        return scale(crease, dot(crease, offset))
    if dot(offset, normal) <= 0.0:
        return reject(offset, normal)
    if abs(normal[2]) <= EPSILON:
        return offset
    return offset[0], offset[1], -(offset[0] * normal[0] + offset[1] * normal[1]) / normal[2]


def _lift_off_contact(trial: Transition) -> None:
    """Raise the foot until it is clear of the plane that it stands on."""
    contact = trial.contact
    if not contact.is_set or contact.water or contact.cell == NOWHERE:
        return
    gap = contact.distance(add(trial.foot, block_offset(contact.cell, trial.trial_id)))
    overlap = trial.radius - gap
    if overlap > EPSILON and overlap < trial.radius * abs(contact.normal[2]):
        trial.lift(overlap / contact.normal[2])


def _accept(trial: Transition) -> bool:
    """Return whether that was progress."""
    stood_still = (
        trial.trial_id == trial.cell
        and nearly_equal(trial.trial_origin, trial.origin)
        and same_rotation(trial.trial_rotation, trial.rotation)
    )
    trial.accept()
    return not stood_still


def _refuse(trial: Transition) -> bool:
    """Return whether the mover still has firm ground, which counts as progress."""
    progress = False
    if trial.last.is_set:
        trial.velocity_killed = True
        if abs(trial.last.distance(trial.accepted_foot)) < trial.radius + EPSILON:
            trial.contact.copy(trial.last)
            progress = trial.walkable
    if not trial.collided:
        trial.collide(up())
    trial.go_back()
    trial.list_cells()
    return progress


def _take_stock(trial: Transition, progress: bool) -> None:
    if trial.collided:
        trial.is_sliding = True
        trial.sliding_normal = unit(horizontal(trial.collision_normal))
    if trial.mover.state & GRAVITY:
        trial.stall = 0 if progress else min(trial.stall + 1, STALLS_BEFORE_A_FLOOR)
        if trial.stall == STALLS_BEFORE_A_FLOOR:
            _invent_floor(trial)
    trial.last.copy(trial.contact)
    trial.touching = trial.contact.is_set
    trial.walkable = trial.contact.is_walkable()


def _invent_floor(trial: Transition) -> None:
    """A body that cannot fall must be standing on something, such as a creature's head."""
    trial.contact.set(up(), trial.radius - trial.foot[2], trial.trial_id, False)
    if not trial.touching:
        trial.collide(up())
        trial.hit_environment = True
