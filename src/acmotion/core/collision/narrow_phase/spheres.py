"""The trial against a sphere. `centre` is in the trial's landblock."""

from math import sqrt

from acmotion.core.collision.narrow_phase.trial import (
    ADJUSTED,
    COLLIDED,
    FLOOR,
    LAND,
    MOVE,
    OK,
    Trial,
)
from acmotion.core.content.flags import MISSILE
from acmotion.core.space.scalars import EPSILON
from acmotion.core.space.vector import (
    Vec,
    add_scaled,
    dot,
    is_zero,
    length_squared,
    negate,
    scale,
    sub,
    unit,
)


def meet_sphere(trial: Trial, centre: Vec, radius: float, is_creature: bool, mode: int) -> int:
    reach = radius + trial.radius  # the foot's radius serves for the head too
    limit = (reach - EPSILON) * (reach - EPSILON)
    foot_touches = length_squared(sub(trial.foot, centre)) <= limit
    if not (foot_touches or (trial.has_head and length_squared(sub(trial.head, centre)) <= limit)):
        return OK
    if mode == MOVE:
        return _foot_meets(trial, centre, reach) if foot_touches else _head_meets(trial, centre)
    if mode != FLOOR and mode != LAND:
        return COLLIDED
    if is_creature or reach <= 0.0:  # a scale can be negative
        return OK
    return _rise_onto(trial, centre, radius) if mode == FLOOR else _land_on(trial, centre, reach)


def _foot_meets(trial: Trial, centre: Vec, reach: float) -> int:
    offset = sub(trial.foot, centre)
    outward = sub(trial.accepted_foot, centre)
    mover = trial.mover
    if trial.touching and trial.step_up_height() >= reach - offset[2]:
        return trial.step_up(outward)
    normal = unit(outward)
    if is_zero(normal):
        return COLLIDED
    if trial.touching:
        is_below = dot(trial.ground_normal(), offset) < 0.0
        return trial.slide_along_crease(normal, trial.foot_motion(), is_below)
    return trial.stop(normal) if mover.state & MISSILE else trial.begin_landing(normal)


def _head_meets(trial: Trial, centre: Vec) -> int:
    if not trial.touching and trial.mover.state & MISSILE:
        return OK
    normal = unit(sub(trial.accepted_head, centre))
    if is_zero(normal):
        return COLLIDED
    return trial.slide(normal, trial.head_motion()) if trial.touching else trial.stop(normal)


def _rise_onto(trial: Trial, centre: Vec, radius: float) -> int:
    reach = radius + trial.radius
    x, y, z = sub(trial.foot, centre)
    height_squared = reach * reach - x * x - y * y
    if abs(trial.depth * trial.budget) < EPSILON or height_squared < 0.0:
        return COLLIDED
    rise = sqrt(height_squared) - z
    budget = trial.budget_after(rise)
    if not trial.affords(budget):
        return COLLIDED
    normal = scale((x, y, z + rise), 1.0 / reach)
    if normal[2] <= trial.allowance:
        return OK
    trial.budget = budget
    trial.lift(rise)
    rest_on(trial, normal, add_scaled(centre, normal, radius))
    return ADJUSTED


def _land_on(trial: Trial, centre: Vec, reach: float) -> int:
    offset = sub(trial.foot, centre)
    back = negate(trial.foot_motion())
    a = length_squared(back)
    b = -dot(back, offset)
    discriminant = b * b - a * (length_squared(offset) - reach * reach)
    if a < EPSILON or discriminant < 0.0:
        return COLLIDED
    root = b + sqrt(discriminant)
    fraction = (2.0 * b - root if root > 1.0 else root) / a
    budget = (1.0 - fraction) * trial.budget
    if not trial.affords(budget):
        return COLLIDED
    normal = scale(add_scaled(offset, back, fraction), 1.0 / reach)
    if normal[2] <= trial.allowance:
        return OK
    trial.budget = budget
    # Quirk: the contact plane is taken from where the foot is before the shift.
    rest_on(trial, normal, add_scaled(trial.foot, normal, -trial.radius))
    trial.shift(scale(back, fraction))
    return ADJUSTED


def rest_on(trial: Trial, normal: Vec, point: Vec) -> None:
    # Quirk: contact with a sphere or a cylinder is flagged as water, so the sweep does not
    # lift the foot off it.
    trial.contact.set(normal, -dot(normal, point), trial.trial_id, True)
