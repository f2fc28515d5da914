"""One step of one body: the same pipeline for every object."""

from acmotion.core.animation.root_motion import RootMotion
from acmotion.core.body.body import Body
from acmotion.core.body.commit import commit, place, pose_children
from acmotion.core.body.hooks import grow, run_hook, set_ethereal
from acmotion.core.body.integration import integrate
from acmotion.core.body.interpolation import Interpolation
from acmotion.core.content.flags import ALIGN_PATH, HIDDEN, SLEDDING
from acmotion.core.motion import events
from acmotion.core.space.rotation import (
    Quat,
    facing,
    is_identity,
    multiply,
    rotate,
    spin,
    vector_heading,
    with_heading,
)
from acmotion.core.space.scalars import EPSILON
from acmotion.core.space.vector import Vec, add, is_zero, length, nearly_equal, scale, sub, zero


def run_quantum(body: Body, dt: float, end_time: float) -> None:
    """Advance an active body that is in a cell by `dt` seconds, which end at `end_time`."""
    body.stir()
    if body.wants_to_be_solid:
        set_ethereal(body, False)
    delta = body.context.delta
    _take_root_motion(body, delta, dt)
    _apply_corrections(body, delta, dt)
    body.cached_velocity = zero()
    if not _is_idle(body, delta):
        origin, rotation = _candidate(body, delta, dt)
        _run_hooks(body, delta, end_time)
        _resolve(body, origin, rotation, dt, end_time)
    elif body.interpreter is None:
        integrate(body, dt)  # this puts it to sleep
    else:
        body.is_resting = _is_left_alone(body)
    _run_managers(body, end_time)


def rest_through(body: Body, dt: float, end_time: float) -> bool:
    """Do what `run_quantum` would and return True, or change nothing and return False."""
    if not (body.is_resting and body.sequence.mark_time(dt)):
        return False
    if body.tracker is not None:
        body.tracker.step(end_time)
    return True


def _take_root_motion(body: Body, delta: RootMotion, dt: float) -> None:
    delta.reset()
    if not body.state & HIDDEN:
        body.sequence.advance(dt, delta)
        delta.origin = scale(delta.origin, body.scale) if body.on_walkable else zero()


def _apply_corrections(body: Body, delta: RootMotion, dt: float) -> None:
    interpolation = body.interpolation if body.is_steered else None
    if interpolation is not None and interpolation.waypoints and body.contact.is_set:
        max_speed = body.need_interpreter().adjusted_max_speed()
        interpolation.steer(delta, dt, max_speed, body.sticky is not None)
    if body.sticky is not None:
        body.sticky.pull(body, delta, dt, body.need_interpreter().max_speed())
    if not is_zero(delta.origin) and body.leash.armed:
        body.leash.restrain(delta, body.contact.is_set)


def _is_idle(body: Body, delta: RootMotion) -> bool:
    """Whether moving the body, and running its hooks, would do nothing at all."""
    return (
        is_zero(delta.origin)
        and is_identity(delta.rotation)
        and not delta.hooks
        and is_zero(body.velocity)
        and is_zero(body.omega)
        and body.gravity == 0.0
        and body.growth is None
        and body.children is None
    )


def _is_left_alone(body: Body) -> bool:
    """Whether only its animation's steps and hooks could end its idleness."""
    if body.is_steered or body.wants_to_be_solid or body.has_new_requests or body.is_moving_to():
        return False
    return body.sticky is None and body.state & HIDDEN == 0 and not body.sequence.drifts()


def _candidate(body: Body, delta: RootMotion, dt: float) -> tuple[Vec, Quat]:
    """Where the body wants to be: its own step, then whatever its velocity adds."""
    origin = body.origin
    rotation = body.rotation
    if not is_zero(delta.origin):
        origin = add(origin, rotate(rotation, delta.origin))
    if not is_identity(delta.rotation):
        rotation = multiply(rotation, delta.rotation)
    if not body.state & HIDDEN:
        origin = add(origin, integrate(body, dt))
        if not is_zero(body.omega):
            rotation = spin(rotation, scale(body.omega, dt))
    return origin, rotation


def _run_hooks(body: Body, delta: RootMotion, end_time: float) -> None:
    if body.growth is not None:
        grow(body, body.growth, end_time)
    while delta.hooks:
        run_hook(body, delta.hooks.pop(0), end_time)


def _resolve(body: Body, origin: Vec, rotation: Quat, dt: float, end_time: float) -> None:
    if not body.setup.spheres or nearly_equal(origin, body.origin):
        if rotation != body.rotation:
            _remember_pose(body, dt, end_time)
            body.turn_to(rotation)
        if not body.setup.spheres and body.on_walkable and body.interpreter is None:
            body.active = False
    else:
        _remember_pose(body, dt, end_time)
        _travel(body, origin, _facing_travel(body, origin, rotation), dt)
    if body.children is not None:
        pose_children(body)


def _travel(body: Body, origin: Vec, rotation: Quat, dt: float) -> None:
    outcome = body.context.collider.sweep(body, origin, rotation)
    if outcome.failed:
        body.turn_to(rotation)
    else:
        body.cached_velocity = scale(body.offset_to(outcome.cell, outcome.origin), 1.0 / dt)
        commit(body, outcome)


def _facing_travel(body: Body, origin: Vec, rotation: Quat) -> Quat:
    if body.state & ALIGN_PATH:
        return facing(rotation, sub(origin, body.origin))
    x, y, z = body.velocity
    if body.state & SLEDDING and max(max(abs(x), abs(y)), abs(z)) >= EPSILON:
        return with_heading(rotation, vector_heading(body.velocity))
    return rotation


def _remember_pose(body: Body, dt: float, end_time: float) -> None:
    move = body.last_move
    if move is None:
        return
    move.cell = body.cell
    move.origin = body.origin
    move.rotation = body.rotation
    move.duration = dt
    move.end_time = end_time


def _run_managers(body: Body, end_time: float) -> None:
    """Any motion that a manager starts takes effect in the next quantum."""
    if body.tracker is not None:
        body.tracker.step(end_time)
    if body.move_to is not None:
        body.move_to.step()
    if body.has_new_requests and body.interpreter is not None:
        body.has_new_requests = False
        body.interpreter.manager.complete_finished()
    if body.is_steered and body.interpolation is not None and body.interpolation.failures > 0:
        _blip_if_stalled(body, body.interpolation)
    if body.sticky is not None and body.context.now > body.sticky.deadline:
        body.unstick()


def _blip_if_stalled(body: Body, interpolation: Interpolation) -> None:
    target = interpolation.blip_target()
    if target is not None:
        distance = length(body.offset_to(target.cell, target.origin))
        if place(body, target):
            interpolation.stop()
            body.emit(events.BLIPPED, 0, distance)
