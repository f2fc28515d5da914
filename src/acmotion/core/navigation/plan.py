"""One path from question to answer, in steps small enough to take between frames."""

from math import inf
from typing import Final, final

from acmotion.core.content.land import OUTDOORS
from acmotion.core.navigation.doorways import Estimate
from acmotion.core.navigation.groping import Groping
from acmotion.core.navigation.placing import SAME_FLOOR_M, stances_near
from acmotion.core.navigation.plan_view import at_height, distance, level_distance, raised
from acmotion.core.navigation.pocket import Pocket
from acmotion.core.navigation.probe import BLOCKED
from acmotion.core.navigation.roadmap import Roadmap
from acmotion.core.navigation.search import Search
from acmotion.core.navigation.stance import Stance
from acmotion.core.navigation.stations import MERGING_M
from acmotion.core.navigation.straightening import LONGEST_LEG_M, Straightening
from acmotion.core.navigation.trip import Trip, Waypoint
from acmotion.core.space.cells import is_room

MOST_STATIONS: Final = 60_000  # a search that has reached this many gives up
# These two count the stations that have been reached since one was nearer to the goal than any.
STATIONS_BEFORE_DOUBT: Final = 400
STATIONS_WITHOUT_HOPE: Final = 1200  # enough to say how near one can get to what cannot be reached
STATIONS_AFTER_GROPING: Final = 100
STATIONS_PER_POCKET_STATION: Final = 3
NEAREST_TRIED: Final = 6
NEAREST_SPOT_M: Final = 4.0
EYES: Final = 0.9  # of the height. A goal is reached across a counter, but not through a wall.


@final
class Plan:
    """Call `advance` until it returns True.

    `path` then leads to the goal if `arrives`, and otherwise to the nearest place that was found.
    """

    def __init__(self, roadmap: Roadmap, trip: Trip) -> None:
        self.roadmap: Final = roadmap
        self.trip: Final = trip
        self.goals: list[Stance] = []
        self.estimate: Estimate | None = None
        self.way_out: Estimate | None = None
        self.search: Search | None = None
        self.pocket: Pocket | None = None
        self.groping: Groping | None = None
        self.go_on_until = 0  # stations
        self.straightening: Straightening | None = None
        self.path: list[Waypoint] = []
        self.has_footing = True  # whether the goal is somewhere to stand
        self.is_joined = True  # whether portals or open land lead from the start to the goal
        self.gave_up = False  # whether a limit ended the search
        self.arrives = False

    def advance(self, work: int) -> bool:
        """Take about so many steps and sweeps. Return whether it is over."""
        probe = self.roadmap.probe
        end = probe.sweeps + work
        while not self.path and probe.sweeps < end:
            end -= self._step()
        return len(self.path) > 0

    def _step(self) -> int:
        """Return what the step cost besides its sweeps, in sweeps."""
        straightening = self.straightening
        search = self.search
        estimate = self.estimate
        if straightening is not None:
            straightening.step()
            if straightening.is_over():
                self.path = straightening.path
        elif search is not None:
            return self._search(search)
        elif estimate is not None:
            return self._look_at_portals(estimate)
        else:
            self._begin()
        return 1

    def _search(self, search: Search) -> int:
        """While it gets no nearer, the search takes turns with one backwards from the goal."""
        count = len(search.reached)
        idle = count - search.last_gain
        is_possible = self.has_footing and self.is_joined
        pocket = self.pocket
        is_hopeless = not is_possible or (pocket is not None and pocket.is_shut())
        has_had_enough = is_hopeless and idle > STATIONS_WITHOUT_HOPE and count >= self.go_on_until
        if search.arrival is not None or count >= MOST_STATIONS:
            self._finish(search, is_hopeless)
        elif search.is_over() or has_had_enough:
            groping = self.groping = self.groping or Groping(search)
            if not is_possible or groping.is_over():
                self._finish(search, is_hopeless)
            elif groping.step():
                self.go_on_until = len(search.reached) + STATIONS_AFTER_GROPING
            return 5
        elif is_hopeless or idle <= STATIONS_BEFORE_DOUBT:
            search.step()
        elif pocket is None:
            self.pocket = Pocket(search)
        elif pocket.is_open or STATIONS_PER_POCKET_STATION * len(pocket.inside) > idle:
            search.step()
        else:
            pocket.step()
            return 5
        return 1

    def _begin(self) -> None:
        trip = self.trip
        roadmap = self.roadmap
        near = roadmap.vicinity(trip.goal_cell)
        goals = stances_near(roadmap, near, trip.goal, trip.near, SAME_FLOOR_M, trip.avoid)
        if not goals:
            self.has_footing = False
            goals = stances_near(roadmap, near, trip.goal, NEAREST_SPOT_M, inf, trip.avoid)
        self.goals = goals
        self.estimate = Estimate(roadmap.doorways, trip.goal_cell, trip.goal)
        if self.has_footing and len(goals) == 1 and self._is_straight(trip.start, goals[0]):
            self.arrives = True
            self._straighten([Waypoint(trip.start), Waypoint(goals[0])])

    def _is_straight(self, start: Stance, end: Stance) -> bool:
        return (
            level_distance(start.point, end.point) <= LONGEST_LEG_M
            and self.trip.is_clear(start.point, end.point)
            and self.roadmap.leg(start, end).length != BLOCKED
            and self.roadmap.probe.here().cell >> 16 == end.cell >> 16  # dungeons overlap the map
        )

    def _look_at_portals(self, estimate: Estimate) -> int:
        start = self.trip.start
        room = start.cell if is_room(start.cell) else OUTDOORS
        spreading = estimate if not estimate.is_settled(room) else None
        if spreading is None and room != OUTDOORS and room not in estimate.exits:
            way_out = self.way_out or Estimate(self.roadmap.doorways, room, start.point)
            self.way_out = way_out
            spreading = None if way_out.is_settled(OUTDOORS) else way_out
            self.is_joined = OUTDOORS in way_out.exits
        if spreading is not None:
            known = len(self.roadmap.doorways.by_room)
            spreading.spread()
            return 1 + 30 * (len(self.roadmap.doorways.by_room) - known)
        if is_room(self.trip.goal_cell) and not estimate.exits_of(start.cell):
            self.is_joined = False
        search = Search(self.roadmap, self.trip, estimate, self.goals, self.goals + self._detours())
        self.search = search
        search.begin()
        return 1

    def _detours(self) -> list[Stance]:
        """Stances around what must be avoided."""
        found: list[Stance] = []
        for obstruction in self.trip.avoid:
            near = self.roadmap.vicinity(obstruction.cell)
            for mark in obstruction.marks:
                for height in near.floors_at(mark.point):
                    point = at_height(mark.point, height)
                    is_new = all(distance(each.point, point) > MERGING_M for each in found)
                    if is_new and 0.0 <= height - mark.point[2] <= mark.rise:
                        found += stances_near(
                            self.roadmap, near, point, 0.0, SAME_FLOOR_M, self.trip.avoid
                        )
        return found

    def _finish(self, search: Search, is_hopeless: bool) -> None:
        arrival = search.arrival
        if arrival is not None and self.has_footing:
            self.arrives = True
            self._straighten(search.path_to(arrival))
            return
        self.gave_up = not is_hopeless and (search.has_strayed or not search.is_over())
        path = self._nearest(search)
        end = path[-1].stance.point
        goal = self.trip.goal
        near = self.roadmap.vicinity(self.trip.goal_cell)
        eyes = EYES * self.roadmap.physique.height
        self.arrives = (
            self.is_joined
            and level_distance(end, goal) <= self.trip.near
            and abs(end[2] - goal[2]) <= SAME_FLOOR_M
            and near.wall_between(raised(goal, eyes), raised(end, eyes)) is None
        )
        self._straighten(path)

    def _nearest(self, search: Search) -> list[Waypoint]:
        """From each of the stations nearest to the goal, walk on towards it until stopped."""
        goal = self.trip.goal
        probe = self.roadmap.probe
        nearest = [(inf, 0)] * NEAREST_TRIED
        for visit in search.reached:
            gap = distance(visit.stance.point, goal)
            if gap < nearest[-1][0]:
                nearest[-1] = gap, visit.index
                nearest.sort()
        best = search.reached[nearest[0][1]]
        end = best.stance
        for gap, index in nearest:
            visit = search.reached[index]
            if gap <= LONGEST_LEG_M:
                probe.walk(visit.stance, goal)
                is_nearer = distance(probe.point, goal) < distance(end.point, goal)
                if is_nearer and self.trip.is_clear(visit.stance.point, probe.point):
                    best = visit
                    end = probe.here()
        return search.path_to(best) + ([] if end is best.stance else [Waypoint(end)])

    def _straighten(self, path: list[Waypoint]) -> None:
        self.straightening = Straightening(self.roadmap, self.trip, path)
        self.search = None
        self.pocket = None
        self.groping = None
