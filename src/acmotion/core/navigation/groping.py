"""The last resort of a search that has run out of stations: feeling along walls and steps.

It walks between the points of a fine lattice, from the reached places that are nearest to the goal.
It finds such ways as a heap of objects leaves, which no one outline suggests.
"""

from math import floor
from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.navigation.heap import Heap, Ranked
from acmotion.core.navigation.plan_view import distance
from acmotion.core.navigation.probe import BLOCKED
from acmotion.core.navigation.search import Search, Visit
from acmotion.core.navigation.stance import PASSING, Stance
from acmotion.core.space.vector import Vec

PITCH: Final = 0.3  # of the body's radius
MOST_FOOTHOLDS: Final = 6000
RANGE_M: Final = 20.0  # from the goal, unless the search itself is shut in
SHUT_IN_STATIONS: Final = 300
JOINING_PITCHES: Final = 5.0
SEEDS_PER_STEP: Final = 200


@final
@mypyc_attr(acyclic=True)
class Foothold(Ranked):
    def __init__(self, rank: float, visit: Visit) -> None:
        super().__init__(rank)
        self.visit: Final = visit


@final
class Groping:
    def __init__(self, search: Search) -> None:
        self.search: Final = search
        self.pitch: Final = PITCH * search.roadmap.physique.radius
        self.is_shut_in: Final = len(search.reached) < SHUT_IN_STATIONS
        self.waiting: Final[Heap[Foothold]] = Heap()
        self.known: Final[set[int]] = set()
        self.seeded = 0
        self.tried = 0

    def is_over(self) -> bool:
        is_spent = not self.waiting.items and self.seeded == len(self.search.reached)
        return is_spent or self.tried == MOST_FOOTHOLDS

    def step(self) -> bool:
        """Return whether it has come to a station that the search had not."""
        search = self.search
        for visit in search.reached[self.seeded : self.seeded + SEEDS_PER_STEP]:
            self.seeded += 1
            gap = distance(visit.stance.point, search.trip.goal)
            if gap <= RANGE_M or self.is_shut_in:
                self.waiting.push(Foothold(gap, visit))
        if self.seeded < len(search.reached) or not self.waiting.items:
            return False
        self.tried += 1
        visit = self.waiting.pop().visit
        self._spread(visit)
        return self._join(visit)

    def _spread(self, visit: Visit) -> None:
        """Open floor leads nowhere new, so it is left."""
        search = self.search
        probe = search.roadmap.probe
        here = visit.stance.point
        column = floor(here[0] / self.pitch + 0.5)
        row = floor(here[1] / self.pitch + 0.5)
        is_rough = visit.stance.id != PASSING or visit.previous < 0
        found: list[Stance] = []
        for index in range(9):
            east = (column + index // 3 - 1) * self.pitch
            aim = (east, (row + index % 3 - 1) * self.pitch, here[2])
            if self._key(aim) in self.known:
                continue
            if not search.trip.is_clear(here, aim) or probe.walk(visit.stance, aim) == BLOCKED:
                is_rough = True
            else:
                is_rough = is_rough or abs(probe.point[2] - here[2]) > 0.01
                found.append(probe.here())
        if is_rough:
            for stance in found:
                if self._key(stance.point) not in self.known:
                    self.known.add(self._key(stance.point))
                    search.reach(stance, visit, distance(here, stance.point))

    def _join(self, visit: Visit) -> bool:
        search = self.search
        roadmap = search.roadmap
        start = visit.stance
        ends = list(search.goals)
        for region in roadmap.vicinity(start.cell).regions:
            ends.extend(roadmap.stations_of(region))
        for end in ends:
            gap = distance(start.point, end.point)
            is_new = gap <= JOINING_PITCHES * self.pitch and not search.has_reached(end)
            if is_new and search.trip.is_clear(start.point, end.point):
                length = roadmap.probe.walk_between(start, end)
                if length != BLOCKED:
                    search.go_on_from(search.reach(end, visit, length))
                    return True
        return False

    def _key(self, point: Vec) -> int:
        column = floor(point[0] / self.pitch + 0.5) & 0xFFFF
        row = floor(point[1] / self.pitch + 0.5) & 0xFFFF
        return (floor(point[2] / self.pitch) & 0xFFFF) << 32 | column << 16 | row
