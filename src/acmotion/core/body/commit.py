"""The only code that changes a body's cell and origin: commit, placement, and being held."""

from math import inf
from typing import Final

from acmotion.core.body.body import Body
from acmotion.core.collision.collider import Outcome
from acmotion.core.content.flags import ALIGN_PATH, INELASTIC, MISSILE, PATH_CLIPPED, SLEDDING
from acmotion.core.space.cells import NOWHERE
from acmotion.core.space.position import Frame, Position
from acmotion.core.space.vector import add_scaled, dot, zero

STALLS_BEFORE_STOPPING: Final = 2  # sub-steps in a row without progress


def commit(body: Body, outcome: Outcome) -> None:
    """Make the outcome of a sweep or a placement the body's own."""
    was_on_walkable = body.on_walkable
    body.cell = outcome.cell
    body.origin = outcome.origin
    body.turn_to(outcome.rotation)
    if outcome.velocity_killed:
        body.velocity = zero()
    if outcome.lost:
        _leave_cell(body)
        body.active = False
        body.lost_at = body.context.now
        return
    body.in_cell = True
    body.lost_at = inf
    body.context.collider.register(body, outcome)
    body.contact.copy(outcome.contact)
    body.refresh_acceleration()
    body.set_on_walkable(body.contact.is_walkable())
    body.is_sliding = outcome.is_sliding
    body.sliding_normal = outcome.sliding_normal
    _respond(body, outcome, was_on_walkable)


def place(body: Body, position: Position, slide: bool = True, as_ethereal: bool = False) -> bool:
    """Put a body at or near a position, with no travel. Being lost there counts as success."""
    if not body.in_cell:
        body.active = False
        body.activate()
    _forget_last_move(body)
    outcome = body.context.collider.place(body, position, slide, as_ethereal)
    if outcome.failed:
        _respond(body, outcome, False)
        return False
    commit(body, outcome)
    pose_children(body)
    return True


def enter_world(body: Body, position: Position) -> bool:
    if body.parent is not None:
        return False
    body.cell = position.cell
    body.origin = position.origin
    body.turn_to(position.rotation)
    body.update_time = body.context.now
    if not place(body, position):
        return False
    if body.interpreter is not None:
        body.interpreter.manager.flush()
    return True


def leave_world(body: Body) -> None:
    _leave_cell(body)
    if body.cell != NOWHERE:
        _forget_last_move(body)
        body.last_cell = body.cell
    body.cell = NOWHERE
    body.lost_at = inf
    wipe_transients(body)
    pose_children(body)


def wipe_transients(body: Body) -> None:
    body.contact.is_set = False
    body.contact.water = False
    body.set_on_walkable(False)
    body.is_sliding = False
    body.stall = 0
    body.active = False
    body.wants_to_be_solid = False


def pose_children(parent: Body) -> None:
    """Put what a body holds, and whatever that holds, in its hands."""
    if parent.children is None:
        return
    for child in parent.children:
        holding = child.holding
        if holding is None:
            continue
        has_part = 0 <= holding.part < len(parent.setup.parts)
        holder = (
            parent.part_frame(holding.part) if has_part else Frame(parent.origin, parent.rotation)
        )
        frame = holder.compose(holding.frame)
        child.cell = parent.cell
        child.in_cell = parent.in_cell
        child.origin = frame.origin
        child.rotation = frame.rotation
        pose_children(child)


def _forget_last_move(body: Body) -> None:
    if body.last_move is not None:
        body.last_move.forget()


def _leave_cell(body: Body) -> None:
    body.in_cell = False
    body.context.collider.withdraw(body)


def _respond(body: Body, outcome: Outcome, was_on_walkable: bool) -> None:
    """What a collision does to a missile's flight, to the velocity and to the stall count."""
    landed = body.on_walkable and not was_on_walkable
    if body.state & MISSILE and (landed or outcome.hit_environment or outcome.hit_stopping_object):
        body.state &= ~(MISSILE | ALIGN_PATH | PATH_CLIPPED)

    stayed_on_ground = was_on_walkable and body.on_walkable and not body.state & SLEDDING
    if outcome.stall >= STALLS_BEFORE_STOPPING:
        body.velocity = zero()
    elif outcome.collided and not stayed_on_ground:
        into = dot(body.velocity, outcome.collision_normal)
        if body.state & INELASTIC:
            body.velocity = zero()
        elif into < 0.0:
            rebound = -(1.0 + body.elasticity) * into
            body.velocity = add_scaled(body.velocity, outcome.collision_normal, rebound)

    if not outcome.is_stalling():
        body.stall = 0
    elif outcome.stall > body.stall:
        body.stall = outcome.stall
