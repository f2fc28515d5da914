"""The trial against another object: whether the two collide at all, and by which shapes."""

from mypy_extensions import i64

from acmotion.core.collision.narrow_phase.cylinders import meet_cylinder
from acmotion.core.collision.narrow_phase.spheres import meet_sphere
from acmotion.core.collision.narrow_phase.trees import TreeTest
from acmotion.core.collision.narrow_phase.trial import FIT, FLOOR, OK, Trial
from acmotion.core.collision.obstacle import (
    CREATURE,
    IMPENETRABLE,
    PLAYER,
    PLAYER_KILLER,
    PLAYER_KILLER_LITE,
    Obstacle,
)
from acmotion.core.content.flags import (
    ETHEREAL,
    HAS_PHYSICS_BSP,
    IGNORE_COLLISIONS,
    MISSILE,
    REPORT_AS_ENVIRONMENT,
    STATIC,
)
from acmotion.core.space.cells import block_offset
from acmotion.core.space.vector import Vec, add


def passes_through(trial: Trial, obstacle: Obstacle) -> bool:
    mover = trial.mover
    state = obstacle.state
    if obstacle is mover or state & MISSILE:
        return True
    if _is_ethereal(trial, state) and (
        state & IGNORE_COLLISIONS or (mover.state & MISSILE and obstacle.id != 0)
    ):
        return True
    return _are_peaceful_players(mover, obstacle)


def ignores(walker: Obstacle, obstacle: Obstacle) -> bool:
    """Whether an object can never stop one that is not a missile."""
    is_ghost = walker.state & ETHEREAL != 0 and not obstacle.state & STATIC
    if obstacle is walker or is_ghost or obstacle.state & (MISSILE | ETHEREAL):
        return True
    return _are_peaceful_players(walker, obstacle)


def _are_peaceful_players(mover: Obstacle, obstacle: Obstacle) -> bool:
    shared = mover.traits & obstacle.traits
    return (
        shared & PLAYER != 0
        and shared & (PLAYER_KILLER | PLAYER_KILLER_LITE) == 0
        and (mover.traits | obstacle.traits) & IMPENETRABLE == 0
    )


def meet_object(trial: Trial, trees: TreeTest, obstacle: Obstacle, mode: int) -> int:
    if passes_through(trial, obstacle):
        return OK
    state = obstacle.state
    is_static = state & STATIC != 0
    mover_is_ethereal = trial.as_ethereal or trial.mover.state & ETHEREAL != 0
    is_ghost = _is_ethereal(trial, state) or (mover_is_ethereal and not is_static)
    if is_ghost and mode == FLOOR:
        return OK
    answer = _meet_shapes(trial, trees, obstacle, FIT if is_ghost else mode)
    if answer == OK or mode == FLOOR:
        return answer
    if is_static:
        trial.hit_environment = trial.hit_environment or not trial.touching
        return answer
    if state & REPORT_AS_ENVIRONMENT or not state & IGNORE_COLLISIONS:
        trial.hit_stopping_object = True
    if is_ghost:
        trial.collided = False
        return OK
    return answer


def _is_ethereal(trial: Trial, obstacle_state: i64) -> bool:
    return obstacle_state & ETHEREAL != 0 and not trial.others_as_solid


def _meet_shapes(trial: Trial, trees: TreeTest, obstacle: Obstacle, mode: int) -> int:
    if obstacle.state & HAS_PHYSICS_BSP:
        return _meet_parts(trial, trees, obstacle, mode)
    setup = obstacle.setup
    size = obstacle.scale
    if setup.cylinders:
        for cylinder in setup.cylinders:
            base = _in_trial_block(trial, obstacle, cylinder.base)
            answer = meet_cylinder(
                trial, base, cylinder.radius * size, cylinder.height * size, obstacle.rotation, mode
            )
            if answer != OK:
                return answer
        return OK
    is_creature = obstacle.traits & CREATURE != 0
    for sphere in setup.spheres:
        centre = _in_trial_block(trial, obstacle, sphere.centre)
        answer = meet_sphere(trial, centre, sphere.radius * size, is_creature, mode)
        if answer != OK:
            return answer
    return OK


def _meet_parts(trial: Trial, trees: TreeTest, obstacle: Obstacle, mode: int) -> int:
    for index, part in enumerate(obstacle.setup.parts):
        model = part.model
        root = None if model is None else model.tree
        size = obstacle.scale * part.scale[2]
        if root is None or size <= 0.0:
            continue
        trees.carry(trial, obstacle.cell, obstacle.part_frame(index), size)
        if trees.is_near(root):
            answer = trees.meet(trial, root, mode, True)
            if answer != OK:
                return answer
    return OK


def _in_trial_block(trial: Trial, obstacle: Obstacle, setup_point: Vec) -> Vec:
    return add(obstacle.to_block(setup_point), block_offset(trial.trial_id, obstacle.cell))
