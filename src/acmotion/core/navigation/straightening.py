"""Pulling a path taut: leaving out the stations that it can do without, then cutting corners.

Every new leg is swept. The path's ends and its jumps stay as they are.
"""

from typing import Final, final

from acmotion.core.navigation.plan_view import level_direction, level_distance
from acmotion.core.navigation.probe import BLOCKED
from acmotion.core.navigation.roadmap import Roadmap
from acmotion.core.navigation.stance import PASSING, Stance
from acmotion.core.navigation.trip import Trip, Waypoint
from acmotion.core.space.vector import add_scaled, dot

LONGEST_LEG_M: Final = 120.0  # a longer sweep would not fit in a slice
FAILED_SKIPS: Final = 2  # a station that is out of sight may have one in sight behind it
SHARP: Final = 0.9  # the cosine of the least turn that is worth cutting
LONGEST_CUT_M: Final = 12.0
SHORTEST_CUT_M: Final = 0.25
CUT_RATIO: Final = 0.45  # of the shorter leg, at most
FIRST_CUT: Final = 0.85  # of the body's radius, which just clears a square corner

SKIPPING: Final = 0
CUTTING: Final = 1
BENDING: Final = 2
DONE: Final = 3


@final
class Straightening:
    """Three passes from `path` into `made`, a waypoint at a time."""

    def __init__(self, roadmap: Roadmap, trip: Trip, path: list[Waypoint]) -> None:
        self.roadmap: Final = roadmap
        self.trip: Final = trip
        self.path = path
        self.made = [path[0]]
        self.next = 1
        self.stage = SKIPPING

    def is_over(self) -> bool:
        return self.stage == DONE

    def step(self) -> None:
        if self.next == len(self.path):
            self.path = self.made
            self.made = [self.path[0]]
            self.next = 1
            self.stage += 1
            return
        last = self.made[-1]
        if last.leap is not None:
            self.made.append(self.path[self.next])
        elif self.stage == SKIPPING:
            self.next = self._furthest_in_reach(last.stance)
            self.made.append(self.path[self.next])
        elif self.stage == CUTTING:
            self._cut()
        else:
            self._add_bends(last.stance, self.path[self.next].stance)
            self.made.append(self.path[self.next])
        self.next += 1

    def _furthest_in_reach(self, start: Stance) -> int:
        path = self.path
        best = index = self.next
        while index + 1 < len(path) and path[index].leap is None and index - best < FAILED_SKIPS:
            index += 1
            if level_distance(start.point, path[index].stance.point) > LONGEST_LEG_M:
                break
            if self._is_open(start, path[index].stance):
                best = index
        return best

    def _is_open(self, start: Stance, end: Stance) -> bool:
        is_clear = self.trip.is_clear(start.point, end.point)
        return is_clear and self.roadmap.leg(start, end).length != BLOCKED

    def _cut(self) -> None:
        here = self.path[self.next]
        before = self.path[self.next - 1].stance
        cut: tuple[Stance, ...] = ()
        if here.leap is None and self.next + 1 < len(self.path):
            after = self.path[self.next + 1].stance
            key = (before.id, here.stance.id, after.id)
            known = self.roadmap.cuts.get(key)
            cut = self._find_cut(before, here.stance, after) if known is None else known
            if known is None and min(key) != PASSING:
                self.roadmap.cuts[key] = cut
                for stance in cut:
                    self.roadmap.keep(stance)
        if cut and self.trip.is_clear(cut[0].point, cut[1].point):
            self.made += [Waypoint(stance) for stance in cut]
        else:
            self.made.append(here)

    def _find_cut(self, before: Stance, corner: Stance, after: Stance) -> tuple[Stance, ...]:
        """Two stances on the legs at a corner, with a clear walk between them; or none."""
        back = level_direction(corner.point, before.point)
        on = level_direction(corner.point, after.point)
        if -dot(back, on) > SHARP:
            return ()
        probe = self.roadmap.probe
        shorter = min(
            level_distance(corner.point, before.point), level_distance(corner.point, after.point)
        )
        best: tuple[Stance, ...] = ()
        size = min(FIRST_CUT * self.roadmap.physique.radius, CUT_RATIO * shorter)
        while SHORTEST_CUT_M <= size <= min(LONGEST_CUT_M, CUT_RATIO * shorter):
            if probe.walk(corner, add_scaled(corner.point, back, size)) == BLOCKED:
                break
            first = probe.here()
            if probe.walk(corner, add_scaled(corner.point, on, size)) == BLOCKED:
                break
            second = probe.here()
            if probe.walk_between(first, second) == BLOCKED:
                break
            best = (first, second)
            size *= 2.0
        return best

    def _add_bends(self, start: Stance, end: Stance) -> None:
        """Add the crests and hollows along a leg, so that the path keeps near the ground."""
        bend = self.roadmap.leg(start, end).bend
        if bend is None:
            return
        ends = min(level_distance(start.point, bend.point), level_distance(bend.point, end.point))
        if ends > self.roadmap.physique.radius:
            self._add_bends(start, bend)
            self.made.append(Waypoint(bend))
            self._add_bends(bend, end)
