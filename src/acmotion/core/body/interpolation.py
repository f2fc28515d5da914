"""Steering a body through the positions that the server has reported.

While a waypoint is ahead, the step towards it replaces root motion. Every five quanta the progress
is judged; a waypoint that cannot be reached is dropped, and too many of those end in a blip.
"""

from typing import Final, final

from acmotion.core.animation.root_motion import RootMotion
from acmotion.core.motion.actor import Actor
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import conjugate, multiply, unrotate, with_heading
from acmotion.core.space.scalars import EPSILON
from acmotion.core.space.vector import length, shortened

ARRIVED_M: Final = 0.05
CLOSE_ENOUGH_M: Final = 0.2  # a stall this near counts as arrival
MAX_WAYPOINTS: Final = 20
WINDOW_QUANTA: Final = 5
LEAST_PROGRESS: Final = 0.3  # as a fraction of the catch-up speed
MAX_FAILURES: Final = 3
NO_BASELINE_M: Final = 999999.0
CATCH_UP_FACTOR: Final = 2.0
DEFAULT_CATCH_UP_MPS: Final = 7.5


@final
class Interpolation:
    def __init__(self, actor: Actor) -> None:
        self.actor: Final = actor
        self.waypoints: Final[list[Position]] = []
        self.keep_heading = False
        self.window_quanta = 0
        self.window_time = 0.0
        self.baseline = NO_BASELINE_M  # the distance when the window began
        self.failures = 0
        self.missed: Position | None = None

    def add(self, position: Position, keep_heading: bool, blip_distance: float) -> None:
        actor = self.actor
        waypoints = self.waypoints
        distance = self._distance_to(position)
        if (waypoints[-1].distance_to(position) if waypoints else distance) > blip_distance:
            self.failures = MAX_FAILURES + 1
        elif distance <= ARRIVED_M:
            if not keep_heading:
                actor.set_heading(position.heading())
            self.stop()
            return
        else:
            while waypoints and waypoints[-1].distance_to(position) < ARRIVED_M:
                waypoints.pop()
            self.keep_heading = keep_heading
        while len(waypoints) >= MAX_WAYPOINTS:
            waypoints.pop(0)
        if self.keep_heading:
            rotation = with_heading(position.rotation, actor.heading())
            position = Position(position.cell, position.origin, rotation)
        waypoints.append(position)
        actor.is_steered = True
        actor.activate()

    def stop(self) -> None:
        self.waypoints.clear()
        self._begin_window(NO_BASELINE_M)
        self.failures = 0
        self.actor.is_steered = False
        self.actor.stir()

    def steer(self, delta: RootMotion, dt: float, max_speed: float, is_stuck: bool) -> None:
        actor = self.actor
        waypoint = self.waypoints[0]
        offset = actor.offset_to(waypoint.cell, waypoint.origin)
        distance = length(offset)
        if distance < ARRIVED_M:
            self._finish(True)
            return
        speed = CATCH_UP_FACTOR * max_speed
        if speed < EPSILON:
            speed = DEFAULT_CATCH_UP_MPS
        self.window_quanta += 1
        self.window_time += dt
        if self.window_quanta >= WINDOW_QUANTA:
            gain = self.baseline - distance
            if not (is_stuck or gain >= max(EPSILON, LEAST_PROGRESS * speed * self.window_time)):
                self._finish(distance < CLOSE_ENOUGH_M)
                return
            self._begin_window(distance)
        delta.origin = shortened(unrotate(actor.rotation, offset), speed * dt)
        delta.rotation = multiply(conjugate(actor.rotation), waypoint.rotation)
        if self.keep_heading:
            delta.rotation = with_heading(delta.rotation, 0.0)
        if distance <= ARRIVED_M:
            self._finish(True)

    def blip_target(self) -> Position | None:
        """Where to put the body, if steering it has failed."""
        if self.waypoints:
            return self.waypoints[-1] if self.failures > MAX_FAILURES else None
        return self.missed if self.failures > 0 else None

    def _finish(self, reached: bool) -> None:
        waypoint = self.waypoints.pop(0)
        if not reached:
            self.failures += 1
        if self.waypoints:
            self._begin_window(self._distance_to(self.waypoints[0]))
        elif reached:
            self.stop()
        else:
            self._begin_window(NO_BASELINE_M)
            self.missed = waypoint

    def _begin_window(self, baseline: float) -> None:
        self.window_quanta = 0
        self.window_time = 0.0
        self.baseline = baseline

    def _distance_to(self, position: Position) -> float:
        return length(self.actor.offset_to(position.cell, position.origin))
