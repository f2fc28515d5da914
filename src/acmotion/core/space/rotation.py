"""Unit quaternions (w, x, y, z) and compass headings (degrees: 0 north, 90 east)."""

from math import acos, atan2, cos, sin, sqrt
from typing import Final

from acmotion.core.space.scalars import EPSILON, clamp
from acmotion.core.space.vector import Vec, is_tiny, length

Quat = tuple[float, float, float, float]

RADIANS_PER_DEGREE: Final = 0.017453292519943295
DEGREES_PER_RADIAN: Final = 57.29577951308232
_ATAN2: Final = atan2  # Compiled code would otherwise look it up by name at each call.


def identity() -> Quat:
    return 1.0, 0.0, 0.0, 0.0


def is_identity(q: Quat) -> bool:
    return q[1] == 0.0 and q[2] == 0.0 and q[3] == 0.0


def is_tilted(q: Quat) -> bool:
    """Whether it is more than a turn about the vertical."""
    return q[1] != 0.0 or q[2] != 0.0


def conjugate(q: Quat) -> Quat:
    return q[0], -q[1], -q[2], -q[3]


def inner(a: Quat, b: Quat) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]


def normalised(q: Quat) -> Quat:
    """Scale to unit length. A quaternion with no usable length becomes the identity."""
    squared = inner(q, q)
    if not 1e-30 < squared < 1e300:
        return identity()
    k = 1.0 / sqrt(squared)
    return q[0] * k, q[1] * k, q[2] * k, q[3] * k


def multiply(a: Quat, b: Quat) -> Quat:
    """The rotation `b` followed by `a`, renormalised."""
    aw, ax, ay, az = a
    bw, bx, by, bz = b
    return normalised(
        (
            aw * bw - ax * bx - ay * by - az * bz,
            aw * bx + ax * bw + ay * bz - az * by,
            aw * by - ax * bz + ay * bw + az * bx,
            aw * bz + ax * by - ay * bx + az * bw,
        )
    )


def rotate(q: Quat, v: Vec) -> Vec:
    w, x, y, z = q
    tx = 2.0 * (y * v[2] - z * v[1])
    ty = 2.0 * (z * v[0] - x * v[2])
    tz = 2.0 * (x * v[1] - y * v[0])
    return (
        v[0] + w * tx + (y * tz - z * ty),
        v[1] + w * ty + (z * tx - x * tz),
        v[2] + w * tz + (x * ty - y * tx),
    )


def unrotate(q: Quat, v: Vec) -> Vec:
    return rotate(conjugate(q), v)


def spin(q: Quat, turn: Vec) -> Quat:
    """Turn about a world axis by its length in radians. A tiny turn does nothing."""
    if is_tiny(turn):
        return q
    angle = length(turn)
    k = sin(0.5 * angle) / angle
    return multiply((cos(0.5 * angle), turn[0] * k, turn[1] * k, turn[2] * k), q)


def same_rotation(a: Quat, b: Quat) -> bool:
    """Whether they are within the tolerance in each component."""
    return (
        abs(a[0] - b[0]) <= EPSILON
        and abs(a[1] - b[1]) <= EPSILON
        and abs(a[2] - b[2]) <= EPSILON
        and abs(a[3] - b[3]) <= EPSILON
    )


def slerp(a: Quat, b: Quat, t: float) -> Quat:
    """Blend along the shorter arc."""
    cosine = inner(a, b)
    from_a = 1.0 - t
    from_b = t
    if 1.0 - abs(cosine) > EPSILON and 0.0 < t < 1.0:
        angle = acos(abs(cosine))
        from_a = sin(from_a * angle) / sin(angle)
        from_b = sin(from_b * angle) / sin(angle)
    if cosine < 0.0:
        from_b = -from_b
    return normalised(
        (
            a[0] * from_a + b[0] * from_b,
            a[1] * from_a + b[1] * from_b,
            a[2] * from_a + b[2] * from_b,
            a[3] * from_a + b[3] * from_b,
        )
    )


def vector_heading(v: Vec) -> float:
    return (450.0 - _ATAN2(v[1], v[0]) * DEGREES_PER_RADIAN) % 360.0


def bearing(offset: Vec) -> float:
    """The heading of an offset, or 0 if it has no horizontal part to speak of."""
    return 0.0 if is_tiny((offset[0], offset[1], 0.0)) else vector_heading(offset)


def shorter_turn(degrees: float) -> float:
    """The same turn as one of -180 up to 180 degrees, positive to the right."""
    return (degrees + 180.0) % 360.0 - 180.0


def forward_axis(q: Quat) -> Vec:
    return rotate(q, (0.0, 1.0, 0.0))


def heading_of(q: Quat) -> float:
    return vector_heading(forward_axis(q))


def upright(heading: float) -> Quat:
    half = 0.5 * heading * RADIANS_PER_DEGREE
    return cos(half), 0.0, 0.0, -sin(half)


def facing(q: Quat, direction: Vec) -> Quat:
    """Point the forward axis along `direction`, with no roll. A tiny direction leaves `q`."""
    if is_tiny(direction):
        return q
    return _pitched(vector_heading(direction), direction[2] / length(direction))


def with_heading(q: Quat, heading: float) -> Quat:
    """Turn to a heading. This drops roll and keeps some of the pitch, as the client does."""
    rise = forward_axis(q)[2]
    if rise == 0.0:
        return upright(heading % 360.0)
    return _pitched(heading % 360.0, rise / sqrt(1.0 + rise * rise))


def _pitched(heading: float, pitch_sine: float) -> Quat:
    sine = clamp(pitch_sine, -1.0, 1.0)
    cosine = sqrt(1.0 - sine * sine)
    # The second factor is the pitch as a quaternion, which `multiply` scales to unit length.
    return multiply(upright(heading), (1.0 + cosine, sine, 0.0, 0.0))
