"""The commonest sub-step, done directly: bare terrain, with nothing else in reach."""

from acmotion.core.collision.broad_phase.cell import Cell
from acmotion.core.collision.broad_phase.shadow import Shadow
from acmotion.core.collision.broad_phase.statics import statics_in
from acmotion.core.collision.contact import FLOOR_Z
from acmotion.core.collision.narrow_phase.objects import passes_through
from acmotion.core.collision.sweep.transition import Transition
from acmotion.core.content.flags import MISSILE
from acmotion.core.space.cells import world_point
from acmotion.core.space.scalars import EPSILON
from acmotion.core.space.vector import add


def cross_open_ground(transition: Transition) -> bool:
    """Do what `insert_move` would and return True, or change nothing and return False."""
    cell = transition.trial_cell
    if (
        cell is None
        or transition.is_landing
        or transition.has_backface
        or transition.mover.state & MISSILE
    ):
        return False
    ground = cell.ground
    if ground is None or ground.open_sea or not transition.is_well_inside(cell):
        return False
    foot = transition.foot
    sole = add(foot, transition.foot_to_sole)
    plane = ground.triangle(sole)
    rise = plane.normal[2]
    clearance = plane.distance((foot[0], foot[1], foot[2] - transition.radius))
    clearance += ground.water_depth(sole)
    if transition.walkable:
        within_a_step = (
            clearance < transition.probe_depth(transition.step_down_height()) * rise - EPSILON
        )
        is_simple = rise >= FLOOR_Z and within_a_step and transition.support.polygon is None
    else:
        is_simple = not transition.touching and clearance > EPSILON
    if not (is_simple and _is_alone(transition, cell)):
        return False
    if transition.walkable:
        if abs(clearance) > EPSILON:
            transition.lift(-clearance / rise)
        transition.contact.set(plane.normal, plane.d, cell.id, ground.water_corners != 0)
    transition.list_only(cell)
    return True


def _is_alone(transition: Transition, cell: Cell) -> bool:
    east, north, _up = world_point(cell.id, transition.foot)
    return _all_clear(transition, cell.dynamics, east, north) and _all_clear(
        transition, statics_in(cell, transition.atlas), east, north
    )


def _all_clear(transition: Transition, shadows: list[Shadow], east: float, north: float) -> bool:
    reach = transition.reach
    for shadow in shadows:
        if shadow.is_near(east, north, reach) and not passes_through(transition, shadow.owner):
            return False
    return True
