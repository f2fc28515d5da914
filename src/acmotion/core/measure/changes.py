"""Telling which bodies look different from a tick ago, so that a page need only note those."""

from abc import abstractmethod
from collections.abc import MutableSequence
from math import floor
from typing import Final, TypeVar, final

from mypy_extensions import i64, mypyc_attr

from acmotion.core.body.body import Body
from acmotion.core.measure.tick_logs import PLACE_NUMBERS, FrameLog, PlaceLog
from acmotion.core.motion.state import Axis, MotionState
from acmotion.core.replay.observer import Observer
from acmotion.core.replay.selection import Selection
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.core.space.cells import NOWHERE, CellId
from acmotion.core.space.rotation import identity
from acmotion.core.space.vector import zero

Thing = TypeVar("Thing")


@mypyc_attr(allow_interpreted_subclasses=True)
class ChangeListener:
    """A body is known by a number of the caller's choosing."""

    @abstractmethod
    def on_new_footing(self, body: Body) -> None:
        """It has moved to another square metre or height, or has landed or been let go."""

    @abstractmethod
    def on_new_state(self, number: int, body: Body, tick: int) -> None: ...

    @abstractmethod
    def on_full(self, time: float) -> None: ...


@final
class LastSeen:
    """One body as it was last seen."""

    def __init__(self, number: i64) -> None:
        self.number: Final = number
        self.tick: i64 = 0
        self.body: Body | None = None
        self.stirs: i64 = 0
        self.appearance = b""
        self.placement: object = None
        self.cell: CellId = NOWHERE
        self.origin = zero()
        self.rotation = identity()
        self.speed = 0.0
        self.footing = zero()
        self.footing_cell: CellId = NOWHERE
        self.stands = False
        self.frame: i64 = 0
        self.frames: Final = FrameLog()
        self.places: Final = PlaceLog()
        self.motion: Final = MotionState()
        self.state: i64 = 0
        self.scale = 0.0
        self.on_walkable = False
        self.parent: object = None
        self.sticky: object = None
        self.move_to: object = None
        self.nodes: list[object] = []
        self.pending: list[object] = []
        self.waypoints: list[object] = []

    def has_moved(self, body: Body, speed: float) -> bool:
        is_same = self.cell == body.cell and self.origin == body.origin
        if is_same and self.rotation == body.rotation and self.speed == speed:
            return False
        self.cell = body.cell
        self.origin = body.origin
        self.rotation = body.rotation
        self.speed = speed
        return True

    def has_new_footing(self, body: Body) -> bool:
        footing = float(floor(body.origin[0])), float(floor(body.origin[1])), body.origin[2]
        stands = body.on_walkable and body.parent is None
        if footing == self.footing and body.cell == self.footing_cell and stands == self.stands:
            return False
        self.footing, self.footing_cell, self.stands = footing, body.cell, stands
        return True

    def has_new_state(self, body: Body) -> bool:
        """Whether anything but its place and frame has changed."""
        # Its dress and its flags can change without stirring it.
        if body is self.body and body.state == self.state and self._is_dressed_as(body):
            if body.stirs == self.stirs:
                return False
            self.stirs = body.stirs
            if self._is_held_as(body) and self._moves_as(body):
                return False
        self._remember(body)
        return True

    def _is_dressed_as(self, body: Body) -> bool:
        return body.appearance is self.appearance and body.placement is self.placement

    def _is_held_as(self, body: Body) -> bool:
        is_same = body.parent is self.parent and body.sticky is self.sticky
        return is_same and body.on_walkable == self.on_walkable and body.scale == self.scale

    def _moves_as(self, body: Body) -> bool:
        interpreter, interpolation = body.interpreter, body.interpolation
        if interpreter is not None and not (
            _same_motion(self.motion, interpreter.state)
            and _are_same(interpreter.pending, self.pending)
        ):
            return False
        if interpolation is None:
            is_same = not self.waypoints
        else:
            is_same = _are_same(interpolation.waypoints, self.waypoints)
        is_same = is_same and _active_move(body) is self.move_to
        return is_same and _are_same(body.sequence.nodes, self.nodes)

    def _remember(self, body: Body) -> None:
        self.body = body
        self.stirs = body.stirs
        self.state = body.state
        self.appearance = body.appearance
        self.placement = body.placement
        self.parent = body.parent
        self.sticky = body.sticky
        self.on_walkable = body.on_walkable
        self.scale = body.scale
        self.move_to = _active_move(body)
        self.nodes = list(body.sequence.nodes)
        self.waypoints = [] if body.interpolation is None else list(body.interpolation.waypoints)
        if body.interpreter is not None:
            self.motion.copy_movement(body.interpreter.state)
            self.pending = list(body.interpreter.pending)


@final
class ChangeDetector:
    """For each tick, `look` at the bodies that are somewhere, and then call `end_tick`.

    `times` gains each tick's time, from the first that has a body.
    """

    def __init__(
        self,
        listener: ChangeListener,
        times: MutableSequence[float],
        most_numbers: int,
        most_ticks: int,
    ) -> None:
        self._listener: Final = listener
        self._times: Final = times
        self._numbers_left: i64 = most_numbers
        self._most_ticks: Final = most_ticks
        self._tick: i64 = 0
        self._by_number: Final[dict[int, LastSeen]] = {}
        # Bodies come in the same order each tick, so this list spares a search for each.
        self._in_order: Final[list[LastSeen]] = []
        self._looks: i64 = 0

    def look(self, number: i64, body: Body, speed: float) -> None:
        seen = self._next(number)
        tick = seen.tick = self._tick
        if body.sequence.frame != seen.frame:
            seen.frame = body.sequence.frame
            seen.frames.add(tick, seen.frame)
            self._numbers_left -= 1
        if seen.has_moved(body, speed):
            seen.places.add(tick, body.cell, body.origin, body.rotation, speed)
            self._numbers_left -= PLACE_NUMBERS
            if seen.has_new_footing(body):
                self._listener.on_new_footing(body)
        if seen.has_new_state(body):
            self._listener.on_new_state(number, body, tick)

    def end_tick(self, time: float) -> None:
        if not self._by_number:
            return
        while len(self._in_order) > self._looks:
            seen = self._in_order.pop()
            if seen.tick != self._tick:
                seen.cell = NOWHERE
                seen.places.add(self._tick, NOWHERE, zero(), (0.0, 0.0, 0.0, 0.0), 0.0)
        self._times.append(time)
        self._looks = 0
        self._tick += 1
        if self._numbers_left < 0 or self._tick > self._most_ticks:
            self._listener.on_full(time)

    def frames_of(self, number: int) -> FrameLog:
        return self._by_number[number].frames

    def places_of(self, number: int) -> PlaceLog:
        return self._by_number[number].places

    def _next(self, number: i64) -> LastSeen:
        at = self._looks
        self._looks += 1
        if at < len(self._in_order):
            expected = self._in_order[at]
            if expected.number == number:
                return expected
        seen = self._by_number.get(number)
        if seen is None:
            seen = self._by_number[number] = LastSeen(number)
        self._in_order.insert(at, seen)
        return seen


@final
class ChangeObserver(Observer):
    """Shows a detector the chosen objects of a replay, each by its index."""

    def __init__(self, detector: ChangeDetector, selection: Selection) -> None:
        super().__init__(1)
        self._detector: Final = detector
        self._selection: Final = selection

    def on_tick(self, tick: int, time: float, tracked_objects: list[TrackedObject]) -> None:
        if not self._selection.covers(time):
            return
        for tracked in tracked_objects:
            if tracked.is_chosen:
                speed = tracked.odometer.recent.speed() if tracked.odometer.is_busy else 0.0
                self._detector.look(tracked.index, tracked.body, speed)
        self._detector.end_tick(time)


def _active_move(body: Body) -> object:
    return body.move_to if body.is_moving_to() else None


def _are_same(things: list[Thing], earlier: list[object]) -> bool:
    """By identity."""
    if len(things) != len(earlier):
        return False
    for thing, other in zip(things, earlier):
        if thing is not other:
            return False
    return True


def _same_motion(a: MotionState, b: MotionState) -> bool:
    return (
        a.style == b.style
        and _same_axis(a.forward, b.forward)
        and _same_axis(a.sidestep, b.sidestep)
        and _same_axis(a.turn, b.turn)
    )


def _same_axis(a: Axis, b: Axis) -> bool:
    return a.command == b.command and a.speed == b.speed
