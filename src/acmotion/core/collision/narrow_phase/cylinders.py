"""The trial against an upright cylinder with square rims. `base` is in the trial's landblock."""

from acmotion.core.collision.narrow_phase.spheres import rest_on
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
from acmotion.core.space.rotation import Quat, rotate
from acmotion.core.space.scalars import EPSILON
from acmotion.core.space.vector import Vec, add_scaled, horizontal, negate, scale, sub, unit, up


def meet_cylinder(
    trial: Trial, base: Vec, radius: float, height: float, rotation: Quat, mode: int
) -> int:
    reach = radius + trial.radius - EPSILON
    foot = sub(trial.foot, base)
    head = sub(trial.head, base)
    foot_touches = _touches(foot, trial.radius, reach, height)
    if not (foot_touches or (trial.has_head and _touches(head, trial.head_radius, reach, height))):
        return OK
    rise = height + trial.radius - foot[2]
    if mode == FLOOR:
        return _rise_onto(trial, rise)
    if mode == LAND:
        return _land_on(trial, foot, rise, reach)
    if mode != MOVE:
        return COLLIDED

    mover = trial.mover
    if foot_touches:
        normal = _normal(sub(trial.accepted_foot, base), foot, reach)
        if not trial.touching:
            return trial.stop(normal) if mover.state & MISSILE else trial.begin_landing(normal)
        if trial.step_up_height() < rise:
            return trial.slide(normal, trial.foot_motion())
        # Quirk: the normal is rotated, although it is in the landblock's axes already.
        return trial.step_up(rotate(rotation, normal))
    normal = _normal(sub(trial.accepted_head, base), head, reach)
    if trial.touching:
        return trial.slide(normal, trial.head_motion())
    return OK if mover.state & MISSILE else trial.stop(normal)


def _is_within(offset: Vec, reach: float) -> bool:
    return offset[0] * offset[0] + offset[1] * offset[1] <= reach * reach


def _touches(offset: Vec, radius: float, reach: float, height: float) -> bool:
    half = 0.5 * height
    return _is_within(offset, reach) and abs(offset[2] - half) <= half + radius - EPSILON


def _normal(before: Vec, after: Vec, reach: float) -> Vec:
    if not _is_within(before, reach):
        return unit(horizontal(before))
    return up() if after[2] <= before[2] else negate(up())


def _rise_onto(trial: Trial, rise: float) -> int:
    if abs(trial.depth * trial.budget) < EPSILON:
        return COLLIDED
    return _rest_on_top(trial, (0.0, 0.0, rise), trial.budget_after(rise))


def _land_on(trial: Trial, foot: Vec, rise: float, reach: float) -> int:
    back = negate(trial.foot_motion())
    if abs(back[2]) < EPSILON:
        return COLLIDED
    fraction = rise / back[2]
    if not _is_within(add_scaled(foot, back, fraction), reach):
        return OK
    return _rest_on_top(trial, scale(back, fraction), (1.0 - fraction) * trial.budget)


def _rest_on_top(trial: Trial, shift: Vec, budget: float) -> int:
    if not trial.affords(budget):
        return COLLIDED
    trial.budget = budget
    trial.shift(shift)
    rest_on(trial, up(), add_scaled(trial.foot, up(), -trial.radius))
    return ADJUSTED
