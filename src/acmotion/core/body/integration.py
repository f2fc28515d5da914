"""Ballistic motion: jumps, falls, missiles, and the skid after a landing."""

from typing import Final

from acmotion.core.body.body import Body
from acmotion.core.content.flags import SLEDDING
from acmotion.core.motion.actor import MAX_SPEED_MPS
from acmotion.core.space.scalars import EPSILON
from acmotion.core.space.vector import Vec, dot, length_squared, reject, scale, shortened, zero

STOP_SPEED_SQUARED: Final = 0.0625  # 0.25 m/s
LIFT_OFF_MPS: Final = 0.25  # leaving the ground faster than this escapes friction
SLED_STOP_SPEED_SQUARED: Final = 1.5625
SLED_GLIDE_SPEED_SQUARED: Final = 6.25
SLED_GLIDE_SLOPE_Z: Final = 0.984807753  # cos 10°
SLED_GLIDE_FRICTION: Final = 0.2


def integrate(body: Body, dt: float) -> Vec:
    """Advance the velocity, and return the distance that it covers in world axes."""
    velocity = body.velocity
    travel = zero()
    speed_squared = length_squared(velocity)
    if speed_squared > 0.0:
        speed_squared = min(speed_squared, MAX_SPEED_MPS * MAX_SPEED_MPS)
        velocity = _after_friction(body, shortened(velocity, MAX_SPEED_MPS), speed_squared, dt)
        if speed_squared < STOP_SPEED_SQUARED + EPSILON:
            velocity = zero()  # this also happens in the air, at the top of a vertical jump
        fall = 0.5 * body.gravity * dt * dt
        travel = (velocity[0] * dt, velocity[1] * dt, velocity[2] * dt + fall)
    elif body.interpreter is None and body.on_walkable:
        body.active = False
    body.velocity = (velocity[0], velocity[1], velocity[2] + body.gravity * dt)
    return travel


def _after_friction(body: Body, velocity: Vec, speed_squared: float, dt: float) -> Vec:
    normal = body.contact.normal
    if not body.on_walkable or dot(velocity, normal) >= LIFT_OFF_MPS:
        return velocity
    friction = body.friction
    if body.state & SLEDDING:
        if speed_squared < SLED_STOP_SPEED_SQUARED:
            friction = 1.0
        elif speed_squared >= SLED_GLIDE_SPEED_SQUARED and normal[2] < SLED_GLIDE_SLOPE_Z:
            friction = SLED_GLIDE_FRICTION
    return scale(reject(velocity, normal), (1.0 - friction) ** dt)
