"""Choosing a player's keys for the next moment, by trying a few choices on the engine's sweep.

A player runs too fast for its turning circle to fit most corners. It can turn early and brush the
wall, sidestep, drop to a walk, or stop. Which is best depends on the walls, so each is played for a
moment, with plain steering after it, and the one that gets furthest along the course is taken.
"""

from math import cos, inf, sin
from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.collision.mover import Mover
from acmotion.core.collision.sweep.sweep import sweep
from acmotion.core.navigation.course import Course, heading_for
from acmotion.core.navigation.obstructions import Obstruction
from acmotion.core.navigation.plan_view import level_distance
from acmotion.core.navigation.probe import Probe
from acmotion.core.navigation.stance import Stance
from acmotion.core.space.cells import world_point
from acmotion.core.space.rotation import RADIANS_PER_DEGREE, bearing, identity, shorter_turn
from acmotion.core.space.scalars import clamp
from acmotion.core.space.vector import Vec, add, add_scaled, horizontal, is_zero, scale
from acmotion.core.world.clock import PASS_INTERVAL_S

STAND: Final = 0
WALK: Final = 1
RUN: Final = 2

BEAT_S: Final = 2.0 * PASS_INTERVAL_S  # a choice holds for this long
TRIAL_BEATS: Final = 3
# Every trial goes as far as a runner would in this long. If it ended by the clock instead, dawdling
# would hide the trouble ahead.
HORIZON_S: Final = 0.45
MOST_BEATS: Final = 18
SLOWING_BEATS: Final = 3
STARTING_BEATS: Final = 2
SKID_KEPT: Final = 0.82  # of a skid's speed, after a beat

LOOK_AHEAD_S: Final = 0.13
SLIDING_LOOK_AHEAD_S: Final = 0.08  # a point that is further on may be behind the wall
LEAST_LOOK_AHEAD_M: Final = 0.5
SIDESTEP_DEGREES: Final = 18.0  # plain steering sidesteps when it is this far off course,
WALK_DEGREES: Final = 75.0  # walks at this,
STAND_DEGREES: Final = 100.0  # and stands at this
WORTH_STANDING_DEGREES: Final = 30.0
HARD_OVER_DEGREES: Final = 90.0

GOOD_ENOUGH_S: Final = 0.02  # plain steering that loses no more is not bettered
BEATEN_S: Final = 0.03  # a trial that is this far behind the best is given up
SIDESTEP_COST_S: Final = 0.015  # every change of key is a message to the server
PACE_COST_S: Final = 0.045
FALL_COST_S: Final = 2.0
WIDE_M: Final = 1.0  # further from the course than this is straying
OFF_LEVEL_WEIGHT: Final = 4.0
TURNING_WEIGHT: Final = 1.5
AIMING_WEIGHT: Final = 2.0


@final
class Gait:
    """Metres a second forwards and sideways at each pace, and degrees a second."""

    def __init__(self, forward: list[float], sideways: list[float], turn_rate: float) -> None:
        self.forward: Final = forward
        self.sideways: Final = sideways
        self.turn_rate: Final = turn_rate


@final
@mypyc_attr(acyclic=True)
class Order:
    """Turn towards `heading`. `side` is 1 to sidestep right, and -1 to sidestep left."""

    def __init__(self, pace: int, side: int, heading: float) -> None:
        self.pace: Final = pace
        self.side: Final = side
        self.heading: Final = heading


def beats_to_change(pace: int, next_pace: int) -> int:
    """The animation between two paces goes at about a walk, for about this long."""
    if pace == next_pace or (pace == WALK and next_pace == RUN):
        return 0
    return STARTING_BEATS if pace == STAND else SLOWING_BEATS


@final
class Helm:
    """One choice. `last` is the order in force, and `slow_beats` how long until it can run."""

    def __init__(
        self,
        probe: Probe,
        body: Mover,
        heading: float,
        course: Course,
        gait: Gait,
        last: Order,
        slow_beats: int,
        fastest: int,
        avoid: list[Obstruction],
    ) -> None:
        normal = body.contact.normal if body.is_grounded() else (0.0, 0.0, 1.0)
        self.probe: Final = probe
        self.body: Final = body
        self.start: Final = Stance(body.cell, world_point(body.cell, body.origin), normal)
        self.heading: Final = heading
        self.course: Final = course
        self.gait: Final = gait
        self.last: Final = last
        self.slow_beats: Final = slow_beats
        self.fastest: Final = fastest
        self.avoid: Final = avoid

    def choose(self) -> Order:
        heading = self.heading
        self._go_back()
        best = self._plain(1, heading, self.last.pace)
        least = self._seconds(best, 0, inf) + self._keys(best)
        ideal = self.course.left(self.start.point, 1) / self.gait.forward[self.fastest]
        if least <= ideal + GOOD_ENOUGH_S:
            return best
        is_off = abs(shorter_turn(best.heading - heading)) > WORTH_STANDING_DEGREES
        paces = range(STAND if is_off else WALK, self.fastest + 1)
        orders = [Order(pace, 0, best.heading) for pace in paces]
        for turn in range(-1, 2):
            aim = heading + HARD_OVER_DEGREES * turn
            orders += [Order(self.fastest, side, aim) for side in range(-1, 2)]
            if self.fastest == RUN and turn != 0:
                orders.append(Order(WALK, 0, aim))
        for order in orders:
            seconds = self._seconds(order, TRIAL_BEATS, least + BEATEN_S) + self._keys(order)
            if seconds < least:
                best = order
                least = seconds
        return best

    def _go_back(self) -> None:
        self.probe.take(self.start)
        self.probe.dummy.is_sliding = self.body.is_sliding
        self.probe.dummy.sliding_normal = self.body.sliding_normal

    def _keys(self, order: Order) -> float:
        last = self.last
        sidesteps = SIDESTEP_COST_S * abs(order.side - last.side)
        return sidesteps if order.pace == last.pace else sidesteps + PACE_COST_S

    def _plain(self, leg: int, heading: float, pace: int) -> Order:
        """Make for a point a little way along the course."""
        here = self.probe.point
        dummy = self.probe.dummy
        seconds = SLIDING_LOOK_AHEAD_S if dummy.is_sliding else LOOK_AHEAD_S
        reach = seconds * self.gait.forward[pace]
        point = self.course.point_ahead(here, leg, max(LEAST_LOOK_AHEAD_M, reach))
        aim = heading_for(point, here, dummy.contact.normal)
        error = shorter_turn(aim - heading)
        if abs(error) > STAND_DEGREES:
            return Order(STAND, 0, aim)
        if abs(error) > WALK_DEGREES:
            return Order(WALK, 0, aim)
        side = 1 if error > 0.0 else -1
        return Order(self.fastest, side if abs(error) > SIDESTEP_DEGREES else 0, aim)

    def _seconds(self, order: Order, held: int, limit: float) -> float:
        """About how long the course will take, if an order is held for so many beats."""
        course = self.course
        gait = self.gait
        probe = self.probe
        self._go_back()
        heading = self.heading
        skid = horizontal(self.body.velocity)
        pace = self.last.pace
        slow_until = self.slow_beats
        most = BEAT_S * gait.turn_rate
        top_speed = gait.forward[self.fastest]
        leg = 1
        spent = 0.0
        far_enough = course.left(probe.point, 1) - HORIZON_S * top_speed
        for beat in range(MOST_BEATS):
            before = probe.point
            if beat >= held:
                order = self._plain(leg, heading, pace)
            side = order.side if order.pace == pace else 0
            slow_until = max(slow_until, beat + beats_to_change(pace, order.pace))
            pace = order.pace
            going = WALK if beat < slow_until else pace
            turn = clamp(shorter_turn(order.heading - heading), -most, most)
            angle = (heading + 0.5 * turn) * RADIANS_PER_DEGREE
            heading += turn
            skid = scale(skid, SKID_KEPT)
            velocity = add_scaled(skid, (sin(angle), cos(angle), 0.0), gait.forward[going])
            if side != 0:
                right = (cos(angle), -sin(angle), 0.0)
                velocity = add_scaled(velocity, right, side * gait.sideways[pace])
            if not self._move(scale(velocity, BEAT_S)):
                spent += FALL_COST_S
                break
            here = probe.point
            leg = course.leg_at(here, leg)
            spent += BEAT_S + self._straying(before, here, leg) / top_speed
            if leg == course.last and course.past_end(here) >= 0.0:
                return spent + self._finish(here, heading)
            left = course.left(here, leg)
            if left <= far_enough or spent + left / top_speed > limit:
                break
        here = probe.point
        aim = self._plain(leg, heading, self.fastest).heading
        error = abs(shorter_turn(aim - heading)) * RADIANS_PER_DEGREE
        spent += TURNING_WEIGHT * (error - sin(error)) / (gait.turn_rate * RADIANS_PER_DEGREE)
        spent += 0.5 * BEAT_S * max(0, slow_until - beat - 1)
        return spent + course.left(here, leg) / top_speed

    def _straying(self, before: Vec, here: Vec, leg: int) -> float:
        """In metres: beside the course, above or below it, or into something."""
        nearest = self.course.nearest(here, leg)
        aside = level_distance(here, nearest)
        rise = abs(here[2] - nearest[2]) - self.probe.physique.step_up
        metres = max(0.0, aside - WIDE_M) + OFF_LEVEL_WEIGHT * max(0.0, rise - 0.5 * aside)
        for obstruction in self.avoid:
            if obstruction.blocks(before, here):
                metres += level_distance(before, here)
        return metres

    def _finish(self, here: Vec, heading: float) -> float:
        """The seconds that are gained by being past the end, or lost by being badly placed."""
        course = self.course
        past = course.past_end(here)
        end = course.points[course.last]
        miss = max(0.0, level_distance(here, end) - past)
        seconds = miss / self.gait.forward[WALK] - past / self.gait.forward[self.fastest]
        if is_zero(course.onward):
            return seconds
        error = abs(shorter_turn(bearing(course.onward) - heading))
        return seconds + AIMING_WEIGHT * error / self.gait.turn_rate

    def _move(self, offset: Vec) -> bool:
        """Return False if it loses its footing."""
        probe = self.probe
        dummy = probe.dummy
        transition = probe.transition
        if dummy.home is None:  # It is on a level floor of its own.
            probe.point = add(probe.point, offset)
            return True
        sweep(transition, dummy, add(dummy.origin, offset), identity())
        if transition.failed:
            return True
        if transition.lost or not transition.contact.is_walkable():
            return False
        probe.follow_sweep()
        dummy.is_sliding = transition.is_sliding
        dummy.sliding_normal = transition.sliding_normal
        return True
