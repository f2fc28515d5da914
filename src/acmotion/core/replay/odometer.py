"""How far and how fast an object goes over the ground. Being placed somewhere is not travel."""

from math import inf
from typing import Final, final

from mypy_extensions import i64

from acmotion.core.body.body import Body
from acmotion.core.content.commands import NO_COMMAND, RUN_FORWARD, WALK_FORWARD
from acmotion.core.space.cells import NOWHERE
from acmotion.core.space.rotation import identity
from acmotion.core.space.vector import horizontal, length, zero
from acmotion.core.world.clock import TICKS_PER_SECOND

# Animations move a body in whole frames, so a single tick says little about its speed.
SPEED_WINDOW_TICKS: Final = 10
TOP_SPEED_WINDOW_TICKS: Final = 30


@final
class Window:
    """The mean speed over the latest ticks."""

    def __init__(self, size: int) -> None:
        self.size: Final = size
        self.steps: Final[list[float]] = []
        self.total = 0.0

    def add(self, metres: float) -> None:
        if self.is_full():
            self.total -= self.steps.pop(0)
        self.steps.append(metres)
        self.total += metres

    def is_full(self) -> bool:
        return len(self.steps) == self.size

    def speed(self) -> float:
        return max(0.0, self.total) * TICKS_PER_SECOND / len(self.steps) if self.steps else 0.0

    def clear(self) -> None:
        self.steps.clear()
        self.total = 0.0


@final
class Odometer:
    def __init__(self) -> None:
        self.distance = 0.0
        self.is_busy = False  # It did more than idle in the latest tick.
        self.was_busy = False  # It did more than idle in the tick before that.
        self.running_since = inf  # It has run freely on the ground since this time.
        self.recent: Final = Window(SPEED_WINDOW_TICKS)
        self._unaided: Final = Window(TOP_SPEED_WINDOW_TICKS)
        self._top_speed = 0.0
        self._cell = NOWHERE
        self._origin = zero()
        self._rotation = identity()
        self._travel = 0.0  # It has gone this many metres since the latest tick.
        self._has_moved = False
        self._is_pulled = False
        self._stirs: i64 = -1  # This was the body's count at the latest tick.

    def top_speed(self) -> float:
        """Its fastest second under its own power: catching up and sticking are left out."""
        return self._top_speed if self._unaided.is_full() else self._unaided.speed()

    def follow(self, body: Body) -> None:
        """Count the way from where the body last was."""
        if body.origin != self._origin or body.rotation != self._rotation:
            self._travel += length(horizontal(body.offset_to(self._cell, self._origin)))
            self.skip_to(body)

    def skip_to(self, body: Body) -> None:
        """Take note of a body that may have been placed."""
        if body.origin != self._origin or body.rotation != self._rotation:
            self._has_moved = self._cell != NOWHERE
        self._cell = body.cell
        self._origin = body.origin
        self._rotation = body.rotation

    def discount(self, body: Body) -> None:
        """The body has been placed in the middle of a tick."""
        self.skip_to(body)
        self._travel = 0.0

    def forget_place(self) -> None:
        self._cell = NOWHERE
        self._stirs = -1
        self._travel = 0.0
        self._has_moved = self.is_busy = self.was_busy = False
        self.running_since = inf
        self.recent.clear()

    def tick(self, body: Body, now: float, counts: bool) -> None:
        """`counts` says whether this tick goes into the totals."""
        if body.stirs != self._stirs or self.is_busy or self.was_busy or self._has_moved:
            self._stirs = body.stirs
            self._examine(body, now, counts)

    def _examine(self, body: Body, now: float, counts: bool) -> None:
        if body.active or self.is_busy:
            self.follow(body)
        self.was_busy = self.is_busy
        self.is_busy = self._has_moved or (body.active and _is_acting(body))
        if self.is_busy:
            self._add_tick(body, now, counts)
        elif self.was_busy:
            self.recent.clear()
            self.running_since = inf

    def _add_tick(self, body: Body, now: float, counts: bool) -> None:
        interpolation = body.interpolation
        was_pulled = self._is_pulled
        self._is_pulled = body.sticky is not None or (
            interpolation is not None and len(interpolation.waypoints) > 0
        )
        self.recent.add(self._travel)
        self.running_since = min(self.running_since, now) if _is_running(body) else inf
        if counts:
            self.distance += self._travel
            if not (was_pulled or self._is_pulled):
                self._unaided.add(self._travel)
                if self._unaided.is_full():
                    self._top_speed = max(self._top_speed, self._unaided.speed())
        self._travel = 0.0
        self._has_moved = False

    def expect_pull(self) -> None:
        """Note a new waypoint now, because the body may reach it before the next tick."""
        self._is_pulled = True


def _is_acting(body: Body) -> bool:
    interpreter = body.interpreter
    if interpreter is None:
        return False
    state = interpreter.state
    return (
        len(body.sequence.nodes) > 1
        or state.forward.command == RUN_FORWARD
        or state.forward.command == WALK_FORWARD
        or state.sidestep.command != NO_COMMAND
        or state.turn.command != NO_COMMAND
    )


def _is_running(body: Body) -> bool:
    interpreter = body.interpreter
    return (
        interpreter is not None
        and interpreter.state.forward.command == RUN_FORWARD
        and interpreter.state.sidestep.command == NO_COMMAND
        and body.on_walkable
        and body.sticky is None
    )
