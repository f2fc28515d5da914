"""Getting somewhere with nothing but the keys and the mouse, so that observers see it happen.

Only animations move a body, and they come in whole frames, with a link at each start and stop. So
a trip is: turn on the spot, run, drop to a walk for the last few metres, and let go when the
stopping link will end on the goal. If that misses, it is done again from there.

It is given a step for each pass of physics, however late the event loop's frames come.
"""

from collections.abc import Callable
from math import copysign, cos, inf, radians

from acmotion.core.body.body import Body
from acmotion.core.content.commands import (
    READY,
    TURN_LEFT,
    TURN_RIGHT,
    WALK_BACKWARDS,
    WALK_FORWARD,
)
from acmotion.core.motion.rates import WALK_SPEED_MPS
from acmotion.core.player.controller import MOUSE_DEAD_ZONE, Controller
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import bearing, rotate, shorter_turn
from acmotion.core.space.vector import dot
from acmotion.core.world.clock import PASS_INTERVAL_S
from acmotion.errors import BlockedError, MoveRefusedError
from acmotion.live.client.task import Frames
from acmotion.navigation.stopping import shortest_walk, stopping_distance
from acmotion.support.places import format_loc
from acmotion.values.checks import check

ARRIVAL_M = 0.15  # The player can surely stop this near, as a frame of walking is about 0.1 m.
MAX_TRIES = 6
SETTLING_S = 30.0  # We wait no longer than this for a fall or an animation to end.

FACING_DEGREES = 1.5  # This is half a frame of the turning animation.
SLOW_TURN_DEGREES = 12.0
ON_COURSE_DEGREES = 0.4
OFF_COURSE_M = 0.08  # A course that would miss the goal by more than this is corrected.
# If the goal is further off than this, the player stops and turns on the spot.
PASSED_DEGREES = 70.0
NO_STEERING_M = 0.8
SQUARE_ON = cos(radians(5.0))
MOUSE_PER_RADIAN = 4.0  # This takes out most of the heading's error in one frame.
FULL_MOUSE = 0.5  # This much mouse turns as fast as a turn key.

WALK_UP_M = 2.0
SLOWING_S = 0.25  # A runner is allowed this long to slow to a walk.

Goal = Callable[[], Position]


class Steering:
    def __init__(self, controller: Controller) -> None:
        self.controller = controller
        self.body: Body = controller.body
        self._is_correcting = False

    @property
    def now(self) -> float:
        return self.body.context.now

    def let_go(self) -> None:
        if self.controller.charge():
            self.controller.lose_focus()  # Letting go of the key would jump.
        self.centre_mouse()
        if self.controller.auto_run:
            self.controller.toggle_auto_run()
        self.controller.hold_only([])

    def stand(self) -> Frames:
        """Let go of everything, get up if need be, and come to rest."""
        self.let_go()
        self.controller.take_control()
        if self.controller.interpreter.state.forward.command != READY:
            check(self.controller.perform(READY), "standing up")
        yield from self.settle()

    def settle(self) -> Frames:
        deadline = self.now + SETTLING_S
        while self.controller.interpreter.pending or not self.body.is_grounded():
            if self.now > deadline:
                raise BlockedError(f"the player cannot come to rest at {self._here()}")
            yield

    def face(self, heading: Callable[[], float]) -> Frames:
        """Turn on the spot, to the nearest frame of the animation."""
        yield from self._aim(heading)
        error = abs(self._turn_needed(heading()))
        if error > FACING_DEGREES:
            raise BlockedError(f"the player cannot turn nearer than {error:.1f} degrees")

    def go_to(self, goal: Goal, distance: float, run: bool, most_tries: int = MAX_TRIES) -> Frames:
        """Come to rest within `distance` of a goal, measured on the level."""
        gap = distance - ARRIVAL_M
        tries = 0
        while (before := self.distance_to(goal())) > distance:
            if tries == most_tries:
                raise self._blocked(goal())
            start = goal()
            yield from self._aim(lambda: self._bearing_of(goal()))
            would_overshoot = shortest_walk(self.body) > before + distance  # even with a tap
            if would_overshoot or self._is_square_against_a_wall():
                yield from self.step_back()
            yield from self._stride(goal, gap, run)
            yield from self.settle()
            tries = 0 if goal().distance_to(start) > ARRIVAL_M else tries + 1

    def charge_jump(self, extent: float) -> Frames:
        controller = self.controller
        controller.take_control()
        check(controller.press_jump(), "the jump")
        try:
            while 0.0 < controller.charge() < extent:
                yield
        except GeneratorExit:
            controller.lose_focus()  # This is the only way to drop a jump's charge.
            raise
        if controller.charge() == 0.0:
            raise MoveRefusedError("the jump was refused: the server took control")

    def distance_to(self, place: Position) -> float:
        return self.body.position().level_distance_to(place)

    def _aim(self, heading: Callable[[], float]) -> Frames:
        for _ in range(MAX_TRIES):
            error = self._turn_needed(heading())
            if abs(error) <= FACING_DEGREES:
                return
            yield from self._turn(heading, copysign(1.0, error))

    def _turn(self, heading: Callable[[], float], direction: float) -> Frames:
        key = TURN_RIGHT if direction > 0.0 else TURN_LEFT
        last, deadline = self.body.heading(), self.now + PATIENCE_S
        while (left := direction * self._turn_needed(heading())) > FACING_DEGREES:
            self.set_pace(run=left > SLOW_TURN_DEGREES)
            check(self.controller.press(key), "turning")
            yield
            if self.body.heading() != last:
                last, deadline = self.body.heading(), self.now + PATIENCE_S
            elif self.now > deadline:
                raise BlockedError(f"the player cannot turn at {self._here()}")
        self.controller.release(key)
        yield from self.settle()

    def _is_square_against_a_wall(self) -> bool:
        """A body remembers the wall until it moves some other way, even a door that has opened."""
        ahead = rotate(self.body.rotation, (0.0, 1.0, 0.0))
        return self.body.is_sliding and dot(ahead, self.body.sliding_normal) < -SQUARE_ON

    def step_back(self) -> Frames:
        self.set_pace(run=False)
        check(self.controller.press(WALK_BACKWARDS), "stepping back")
        yield
        self.controller.release(WALK_BACKWARDS)
        yield from self.settle()

    def _stride(self, goal: Goal, gap: float, run: bool) -> Frames:
        """Hold the forward key until the stopping animation would end `gap` short of the goal."""
        walk_up = WALK_UP_M + SLOWING_S * self.controller.interpreter.max_speed()
        progress = Progress()
        is_running = False
        while True:
            place = goal()
            distance, error = self.distance_to(place), self._turn_needed(self._bearing_of(place))
            left = distance - gap
            if abs(error) > PASSED_DEGREES or (left < walk_up and self._should_stop(left)):
                break
            if not progress.is_made(self.body.position(), place, self.now):
                raise self._blocked(place)
            is_running = run and left > (walk_up if is_running else walk_up + WALK_UP_M)
            self.set_pace(is_running)
            check(self.controller.press(WALK_FORWARD), "moving")
            self.steer(error, distance)
            yield
        self.centre_mouse()
        self.controller.release(WALK_FORWARD)

    def _should_stop(self, left: float) -> bool:
        is_under_way = WALK_FORWARD in self.controller.held_keys()
        return (
            is_under_way
            and left - stopping_distance(self.body) <= WALK_SPEED_MPS * PASS_INTERVAL_S / 2
        )

    def steer(self, error: float, distance: float, most: float = FULL_MOUSE) -> None:
        miss = distance * abs(radians(error))
        is_off = abs(error) > ON_COURSE_DEGREES and (self._is_correcting or miss > OFF_COURSE_M)
        if not is_off or distance < NO_STEERING_M:
            self.centre_mouse()
            return
        amount = min(most, max(MOUSE_DEAD_ZONE, MOUSE_PER_RADIAN * abs(radians(error))))
        self.controller.turn_by_mouse(copysign(amount, error))
        self._is_correcting = True

    def centre_mouse(self) -> None:
        if self._is_correcting:
            self._is_correcting = False
            self.controller.turn_by_mouse(0.0)
            # Otherwise observers would see the turn go on until the next report.
            self.controller.report()

    def set_pace(self, run: bool) -> None:
        self.controller.set_run_key(run != self.controller.run_by_default)

    def _bearing_of(self, place: Position) -> float:
        return bearing(self.body.offset_to(place.cell, place.origin))

    def _turn_needed(self, heading: float) -> float:
        return shorter_turn(heading - self.body.heading())

    def _blocked(self, place: Position) -> BlockedError:
        left = self.distance_to(place)
        return BlockedError(f"the player is blocked at {self._here()}, {left:.1f} m from its goal")

    def _here(self) -> str:
        return format_loc(self.body.position())


PATIENCE_S = 2.0
LEAST_PROGRESS_M = 0.3  # A move must gain this much within PATIENCE_S.
MAX_SETBACKS = 8


class Progress:
    """Judges by the ground gained towards where the goal was, since a goal may be running away."""

    def __init__(self) -> None:
        self._mark: Position | None = None
        self._distance = inf
        self._deadline = inf
        self._setbacks = 0

    def is_made(self, here: Position, goal: Position, now: float) -> bool:
        gain = inf if self._mark is None else self._distance - here.level_distance_to(self._mark)
        # A rubber band or a slide has set it back, and may do so again and again.
        if gain < -LEAST_PROGRESS_M:
            self._setbacks += 1
        if abs(gain) > LEAST_PROGRESS_M:
            self._mark, self._distance = goal, here.level_distance_to(goal)
            self._deadline = now + PATIENCE_S
        return now <= self._deadline and self._setbacks <= MAX_SETBACKS
