"""Freeing a body that is stuck in the same place again."""

from acmotion.core.navigation.course import Course
from acmotion.core.navigation.leaps import stance_of
from acmotion.core.navigation.plan_view import level_distance
from acmotion.core.space.rotation import bearing, rotate, upright
from acmotion.core.space.vector import add, zero
from acmotion.navigation.legs import Frames, Legs

FREE_M = 0.02  # A body that has moved this far is not wedged.
BOLT_M = 2.0
BOLT_S = 1.0
SWERVES_DEGREES = (0.0, 70.0, -70.0)


def get_free(legs: Legs, tries: int, may_jump: bool) -> Frames:
    """Step back, or else run, or else hop: a body can be wedged where no short stride moves it."""
    body = legs.body
    yield from legs.settle()
    start = stance_of(body).point

    def is_free() -> bool:
        return level_distance(start, stance_of(body).point) >= FREE_M

    yield from legs.back_off()
    yield from legs.settle()
    if is_free():
        return
    away = bearing(body.sliding_normal) if body.is_sliding else body.heading() + 180.0
    heading = away + SWERVES_DEGREES[tries % len(SWERVES_DEGREES)]
    yield from legs.face(heading)
    course = Course([start, add(start, rotate(upright(heading), (0.0, BOLT_M, 0.0)))], zero())
    end = body.context.now + BOLT_S
    while body.context.now < end and not is_free():
        yield from legs.pursue(course, True, [])
    legs.halt()
    if may_jump and not is_free():
        yield from legs.settle()
        yield from legs.hop()
