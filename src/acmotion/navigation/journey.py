"""Getting to one place after another: planning ahead, looking out, and planning again."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from math import dist, inf

from acmotion.core.body.body import Body
from acmotion.core.navigation.leaps import stance_of
from acmotion.core.navigation.plan_view import level_distance
from acmotion.core.navigation.trip import Waypoint
from acmotion.core.space.cells import world_point
from acmotion.errors import BlockedError, NoPathError, TargetLostError
from acmotion.navigation.getting_free import FREE_M, get_free
from acmotion.navigation.legs import Frames, Legs
from acmotion.navigation.lookout import Lookout
from acmotion.navigation.pilot import Pilot, SetbackError
from acmotion.navigation.planner import Place, Planner, Slices, at_once
from acmotion.support.values import hex_id

PLAN_AHEAD_M = 30.0
PLAN_AHEAD_STOPS = 64
LOOK_EVERY_S = 0.2
MOST_SETBACKS = 6  # without getting any nearer
WEDGED_SETBACKS = 3  # Up to this many, a want of any path is put down to being wedged.
GAIN_M = 1.5
WAIT_S = 1.0  # for what is in the only way to move
STOPPING_SLACK_M = 0.3
TARGET_MOVED_M = 0.5
TARGET_MOVED_SHARE = 0.15  # of the way that is left
CAREFUL_S = 1.5  # After being stuck it walks for this long, which takes other strides.


@dataclass(eq=False)
class Stop:
    """Somewhere to come within `near` of. A route's point is found from the cell before it."""

    target: Place | Body
    near: float
    label: str = ""
    stops_short: bool = False  # whether it is enough to be near, even if it could be reached

    def place(self, from_cell: int) -> Place:
        target = self.target
        if isinstance(target, Place):
            return target if target.cell else target._replace(cell=from_cell)
        if not target.in_cell:
            raise TargetLostError(f"object {hex_id(target.id)} has left")
        return Place(target.cell, world_point(target.cell, target.origin), is_loose=True)


class Journey:
    """Subclasses may spread the planning over frames, and deal with what is in the way."""

    def __init__(self, planner: Planner, legs: Legs, runs: bool = True) -> None:
        self.planner, self.legs, self.body, self.runs = planner, legs, legs.body, runs
        self.lookout = Lookout(planner, legs.body)
        self.pilot = Pilot(legs, planner, runs)
        self.waiting: deque[Stop] = deque()
        self.on_reached: Callable[[Stop], None] = lambda stop: None
        self._stops: Iterator[Stop] = iter(())
        self._ends: deque[int] = deque()  # the pilot's count of legs at each planned stop
        self._planning: Slices[list[Waypoint]] | None = None
        self._failure: NoPathError | None = None
        self._goal = Place(0, (0.0, 0.0, 0.0))  # of the latest plan
        self._setbacks = 0
        self._least_left = inf
        self._careful_until = -inf
        self._stuck_at = (inf, inf, inf)

    @property
    def now(self) -> float:
        return self.body.context.now

    def through(self, stops: Iterable[Stop], path: list[Waypoint] | None = None) -> Frames:
        """Pass each stop, and come to rest at the last. `path` may lead to the first already."""
        self._stops = iter(stops)
        while True:
            try:
                if (yield from self._attempt(path)):
                    return
            except SetbackError as setback:
                yield from self._recover(setback)
            path = None

    def take_turn(self, planning: Slices[list[Waypoint]]) -> list[Waypoint] | None:
        """Do this frame's share of a search, and return the path once there is one."""
        return at_once(planning)

    def clear_way(self, in_the_way: list[Body]) -> Frames | None:
        """What to do before going on, if anything."""
        return None

    def _attempt(self, path: list[Waypoint] | None) -> Slices[bool]:
        """Return whether it has arrived, and not just found a reason to plan again."""
        if not self.body.is_grounded():
            yield from self.legs.settle()
        pilot = self._start_afresh()
        if path is not None and (stop := self._next_stop()) is not None:
            self._goal = stop.place(pilot.last.cell)
            self._adopt(stop, path)
        frames, next_look = pilot.frames(), -inf
        while True:
            self._plan_ahead()
            if self.now >= next_look and pilot.ahead and not pilot.is_jumping:
                next_look = self.now + LOOK_EVERY_S
                in_the_way = self.lookout.in_the_way(pilot)
                pilot.avoid = self.lookout.beside
                if (errand := self.clear_way(in_the_way)) is not None:
                    self.legs.drop_charge()
                    yield from errand
                    return False
                targets = [stop.target for stop in self.waiting]
                if (
                    self.lookout.note([each for each in in_the_way if each not in targets])
                    or self._target_has_moved()
                ):
                    return False
            pilot.may_run = self.runs and self.now >= self._careful_until
            next(frames)
            while self._ends and self._ends[0] <= pilot.passed and self._has_more():
                self._reach()
            if not (pilot.ahead or pilot.is_jumping):
                self.legs.halt()
                if self._failure is not None:
                    yield from self._wait_or_give_up(self._failure)
                    return False
                if not self._has_more() and len(self._ends) == len(self.waiting):
                    return (yield from self._arrive())
            yield

    def _start_afresh(self) -> Pilot:
        self._ends.clear()
        self.legs.drop_charge()
        self._planning = self._failure = None
        self.pilot = Pilot(self.legs, self.planner, self.runs)
        return self.pilot

    def _next_stop(self) -> Stop | None:
        """The first that has no path yet."""
        if len(self._ends) == len(self.waiting):
            stop = next(self._stops, None)
            if stop is None:
                return None
            self.waiting.append(stop)
        return self.waiting[len(self._ends)]

    def _has_more(self) -> bool:
        self._next_stop()
        return len(self.waiting) > 1

    def _plan_ahead(self) -> None:
        pilot = self.pilot
        while self._failure is None and len(self._ends) < PLAN_AHEAD_STOPS:
            stop = self._next_stop()
            if stop is None or pilot.left() > PLAN_AHEAD_M:
                return
            if self._planning is None:
                self._goal = stop.place(pilot.last.cell)
                avoid = self.lookout.obstructions()
                self._planning = self.planner.plan(pilot.last, self._goal, stop.near, avoid)
            try:
                path = self.take_turn(self._planning)
            except NoPathError as error:
                self._failure = NoPathError(f"{stop.label}{error}", error.nearest, error.distance_m)
                return
            if path is None:
                return
            self._planning = None
            self._adopt(stop, path)

    def _adopt(self, stop: Stop, path: list[Waypoint]) -> None:
        pilot = self.pilot
        pilot.extend(path)
        short = level_distance(pilot.last.point, self._goal.point)
        pilot.gap = max(0.0, stop.near - short - STOPPING_SLACK_M) if stop.stops_short else 0.0
        self._ends.append(pilot.planned)

    def _reach(self) -> None:
        self._ends.popleft()
        self._setbacks, self._least_left = 0, inf
        self.on_reached(self.waiting.popleft())

    def _target_has_moved(self) -> bool:
        target = self.waiting[0].target
        if not isinstance(target, Body) or not self._ends:
            return False
        moved = dist(self.waiting[0].place(0).point, self._goal.point)
        if moved <= max(TARGET_MOVED_M, TARGET_MOVED_SHARE * self.pilot.left()):
            return False
        self._setbacks, self._least_left = 0, inf
        return True

    def _arrive(self) -> Slices[bool]:
        yield from self.legs.come_to_rest()
        if not self.waiting:
            return True
        stop, pilot = self.waiting[0], self.pilot
        if self._target_has_moved():
            yield
            return False
        within = pilot.gap + STOPPING_SLACK_M if pilot.gap else self.legs.accuracy(stop.near)
        if abs(pilot.here()[2] - pilot.last.point[2]) <= self.body.height() + pilot.gap:
            # With something between, a new path is quicker than pushing at it, unless that failed.
            if self._setbacks or self.planner.is_straight(stance_of(self.body), pilot.last):
                yield from self.legs.close_in(pilot.last.position(), within)
            is_there = level_distance(pilot.here(), pilot.last.point) <= within
            if is_there or level_distance(pilot.here(), self._goal.point) <= stop.near:
                self._reach()
                return True
        raise SetbackError(pilot.last.point, False)

    def _count_setback(self, why: str) -> None:
        left = self.pilot.left() or dist(self.pilot.here(), self._goal.point)
        if left < self._least_left - GAIN_M:
            self._setbacks, self._least_left = 0, left
        self._setbacks += 1
        if self._setbacks > MOST_SETBACKS:
            here = Place.of(self.body.position())
            raise BlockedError(f"{self.waiting[0].label}the way on from {here} is blocked{why}")

    def _recover(self, setback: SetbackError) -> Frames:
        self._count_setback("")
        self.legs.drop_charge()
        self.legs.halt()
        self._careful_until = self.now + CAREFUL_S
        if self._setbacks > 2:
            self.lookout.suspect(setback.ahead)
        if setback.is_stuck:
            before, self._stuck_at = self._stuck_at, self.pilot.here()
            if dist(before, self._stuck_at) < FREE_M:
                yield from get_free(self.legs, self._setbacks - 2, self.planner.spring.height > 0.0)
            else:
                yield from self.legs.back_off()
        yield from self.legs.come_to_rest()
        yield

    def _wait_or_give_up(self, failure: NoPathError) -> Frames:
        yield from self.legs.settle()
        if self.body.is_sliding and 0 < self._setbacks <= WEDGED_SETBACKS:
            raise SetbackError(self.pilot.here(), True)  # No path leads out of a wedge.
        if not self.lookout.obstructions():
            raise failure
        self._count_setback(self.lookout.culprits())
        end = self.now + WAIT_S
        while self.now < end:
            yield
        self.lookout.forget_suspicions()
