"""Vectors as tuples of floats, which compile to C structs. +x is east, +y north, +z up."""

from math import sqrt

from acmotion.core.space.scalars import EPSILON, is_finite

Vec = tuple[float, float, float]


def zero() -> Vec:
    return 0.0, 0.0, 0.0


def up() -> Vec:
    return 0.0, 0.0, 1.0


def add(a: Vec, b: Vec) -> Vec:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def sub(a: Vec, b: Vec) -> Vec:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def scale(v: Vec, k: float) -> Vec:
    return v[0] * k, v[1] * k, v[2] * k


def add_scaled(a: Vec, b: Vec, k: float) -> Vec:
    return a[0] + b[0] * k, a[1] + b[1] * k, a[2] + b[2] * k


def negate(v: Vec) -> Vec:
    return -v[0], -v[1], -v[2]


def lerp(a: Vec, b: Vec, t: float) -> Vec:
    return add_scaled(a, sub(b, a), t)


def dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vec, b: Vec) -> Vec:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def length_squared(v: Vec) -> float:
    return dot(v, v)


def length(v: Vec) -> float:
    return sqrt(dot(v, v))


def horizontal(v: Vec) -> Vec:
    return v[0], v[1], 0.0


def reject(v: Vec, normal: Vec) -> Vec:
    """Remove the part of `v` that lies along a unit normal."""
    return add_scaled(v, normal, -dot(v, normal))


def is_zero(v: Vec) -> bool:
    return v[0] == 0.0 and v[1] == 0.0 and v[2] == 0.0


def is_tiny(v: Vec) -> bool:
    return dot(v, v) < EPSILON * EPSILON


def is_finite_vector(v: Vec) -> bool:
    return is_finite(v[0] + v[1] + v[2])


def nearly_equal(a: Vec, b: Vec) -> bool:
    """Whether they are within the tolerance on each axis."""
    return (
        abs(a[0] - b[0]) <= EPSILON and abs(a[1] - b[1]) <= EPSILON and abs(a[2] - b[2]) <= EPSILON
    )


def unit(v: Vec) -> Vec:
    """Normalise; a tiny vector becomes zero."""
    size = length(v)
    if size < EPSILON:
        return zero()
    return v[0] / size, v[1] / size, v[2] / size


def shortened(v: Vec, limit: float) -> Vec:
    """Scale down to `limit` if longer. Zero stays zero, whatever the limit."""
    size = length(v)
    return scale(v, limit / size) if size > limit and size > 0.0 else v
