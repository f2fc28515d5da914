"""The trial against terrain, which sees one point of a mover: the bottom of its foot."""

from acmotion.core.collision.broad_phase.terrain import Square
from acmotion.core.collision.contact import FLOOR_Z
from acmotion.core.collision.narrow_phase.trial import ADJUSTED, COLLIDED, FLOOR, OK, SUPPORT, Trial
from acmotion.core.content.flags import MISSILE
from acmotion.core.space.cells import CellId, block_offset
from acmotion.core.space.scalars import EPSILON
from acmotion.core.space.vector import add


def meet_ground(trial: Trial, ground: Square, cell: CellId, mode: int) -> int:
    foot = add(trial.foot, block_offset(cell, trial.trial_id))
    sole = add(foot, trial.foot_to_sole)
    if not ground.covers(sole):
        return OK
    if ground.open_sea and not trial.mover.state & MISSILE:
        return COLLIDED
    plane = ground.triangle(sole)
    lowest = (foot[0], foot[1], foot[2] - trial.radius)
    clearance = plane.distance(lowest) + ground.water_depth(sole)
    if clearance > EPSILON:
        return OK
    buried = clearance < -EPSILON
    if buried and mode == SUPPORT:
        return COLLIDED

    answer = OK
    if mode == FLOOR or not trial.walkable or plane.normal[2] >= FLOOR_Z:
        trial.contact.set(plane.normal, plane.d, cell, ground.water_corners != 0)
        if buried:
            rise = -clearance / plane.normal[2]
            if mode == FLOOR:
                budget = trial.budget_after(rise)
                if not trial.affords(budget):
                    return COLLIDED
                trial.budget = budget
            trial.lift(rise)
            answer = ADJUSTED
    if not trial.touching and mode != FLOOR:
        trial.collide(plane.normal)
        trial.hit_environment = True
    return answer
