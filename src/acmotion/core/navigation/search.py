"""A* over the roadmap. A link is swept only when it becomes the best way to somewhere new."""

from math import inf
from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.navigation.doorways import Estimate
from acmotion.core.navigation.heap import Heap, Ranked
from acmotion.core.navigation.leaps import Leap
from acmotion.core.navigation.physique import Spring
from acmotion.core.navigation.plan_view import distance, level_distance
from acmotion.core.navigation.probe import BLOCKED
from acmotion.core.navigation.roadmap import UNTRIED, Links, Roadmap
from acmotion.core.navigation.stance import Stance
from acmotion.core.navigation.trip import Trip, Waypoint
from acmotion.core.space.cells import NOWHERE

# The estimate is stretched, so that the search follows one good way and not all that are as good.
# One that goes by portals is nearly right, and can be trusted further.
GREED: Final = 1.05
GREED_BY_PORTALS: Final = 1.18
RELUCTANCE_M: Final = 4.0  # a jump is tried after every walk that is this much longer
WALK_ROUND_M: Final = 20.0  # there is no jump where walking round is only this much longer
JUMP_COST_M: Final = 1.0
DETOUR_M: Final = 1000.0  # with the trip's own span, the most that a way outdoors may stray
LOOK_FOR_LEAPS: Final = -1  # in place of a link's index


@final
@mypyc_attr(acyclic=True)
class Visit:
    """What one search knows of a stance. It has been reached once `cost` is finite.

    `previous` is an index, because freeing a long chain of acyclic objects overflows the stack.
    """

    def __init__(self, stance: Stance, estimate: float) -> None:
        self.stance: Final = stance
        self.estimate: Final = estimate
        self.cost = inf
        self.sure_cost = inf  # by the best waiting link that is known to work
        self.previous = -1
        self.index = -1  # in the order of reaching
        self.leap: Leap | None = None


@final
@mypyc_attr(acyclic=True)
class Offer(Ranked):
    def __init__(self, rank: float, start: Visit, links: Links, index: int, end: Visit) -> None:
        super().__init__(rank)
        self.start: Final = start
        self.links: Final = links
        self.index: Final = index
        self.end: Final = end


@final
class Search:
    """`extras` are stances of this trip alone, `goals` among them."""

    def __init__(
        self,
        roadmap: Roadmap,
        trip: Trip,
        estimate: Estimate,
        goals: list[Stance],
        extras: list[Stance],
    ) -> None:
        self.roadmap: Final = roadmap
        self.trip: Final = trip
        self.estimate: Final = estimate
        self.goals: Final = goals
        self.extras: Final = extras
        self.leaps: Final = roadmap.leaps_with(trip.spring)
        self.no_links: Final = Links([], False)
        self.visits: Final[dict[Stance, Visit]] = {}
        self.waiting: Final[Heap[Offer]] = Heap()
        self.reached: Final[list[Visit]] = []
        self.arrival: Visit | None = None
        self.has_strayed = False
        self.least_estimate = inf
        self.last_gain = 0  # how many stances had been reached when that last fell
        self.greed: Final = GREED_BY_PORTALS if trip.start.cell in estimate.exits else GREED
        self.leash: Final = 2.0 * level_distance(trip.start.point, trip.goal) + DETOUR_M
        self.extra_cells: Final = {
            region.cell.id for stance in extras for region in roadmap.vicinity(stance.cell).regions
        }

    def begin(self) -> None:
        self.go_on_from(self.reach(self.trip.start, None, 0.0))

    def has_reached(self, stance: Stance) -> bool:
        visit = self.visits.get(stance)
        return visit is not None and visit.cost < inf

    def reach(self, stance: Stance, before: Visit | None, length: float) -> Visit:
        visit = self._visit(stance)
        visit.cost = length if before is None else before.cost + length
        visit.previous = -1 if before is None else before.index
        visit.index = len(self.reached)
        self.reached.append(visit)
        return visit

    def links_to_extras(self, start: Stance) -> Links:
        if start.cell not in self.extra_cells:
            return self.no_links
        near = self.roadmap.vicinity(start.cell)
        physique = self.roadmap.physique
        ends = [end for end in self.extras if near.is_in_sight(start.point, end.point, physique)]
        return Links(ends, False)

    def is_over(self) -> bool:
        return self.arrival is not None or not self.waiting.items

    def step(self) -> None:
        offer = self.waiting.pop()
        start = offer.start
        end = offer.end
        roadmap = self.roadmap
        if offer.index == LOOK_FOR_LEAPS:
            self._offer(start, roadmap.leaps_from(start.stance, self.trip.spring, self.leaps))
            return
        if end.cost < inf:
            return
        links = offer.links
        is_new_leap = links.are_leaps and links.lengths[offer.index] == UNTRIED
        if is_new_leap and self._can_walk_round(start.stance, end.stance):
            links.lengths[offer.index] = BLOCKED
        length = roadmap.try_link(start.stance, links, offer.index, self.trip.spring)
        if length == BLOCKED:
            return
        leap = links.leap(offer.index)
        if leap is not None and self._meets_something(start.stance, leap, end.stance):
            return
        end.leap = leap
        self.go_on_from(self.reach(end.stance, start, length + (JUMP_COST_M if leap else 0.0)))

    def path_to(self, visit: Visit) -> list[Waypoint]:
        path: list[Waypoint] = []
        while True:
            if not path or path[-1].stance is not visit.stance:  # a take-off may be a station
                path.append(Waypoint(visit.stance))
            leap = visit.leap
            if leap is not None:
                path += [Waypoint(leap.landing), Waypoint(leap.take_off, leap)]
            if visit.previous < 0:
                return path[::-1]
            visit = self.reached[visit.previous]

    def _can_walk_round(self, start: Stance, end: Stance) -> bool:
        roadmap = self.roadmap
        trip = Trip(start, end.cell, end.point, 0.0, Spring(0.0, 0.0, 0.0), [])
        search = Search(roadmap, trip, Estimate(roadmap.doorways, NOWHERE, end.point), [end], [])
        longest = distance(start.point, end.point) + WALK_ROUND_M
        search.begin()
        while not search.is_over() and search.waiting.items[0].rank <= longest:
            search.step()
        return search.arrival is not None

    def go_on_from(self, visit: Visit) -> None:
        stance = visit.stance
        trip = self.trip
        if visit.estimate < self.least_estimate:
            self.least_estimate = visit.estimate
            self.last_gain = len(self.reached)
        if stance in self.goals:
            self.arrival = visit
            return
        strayed = level_distance(trip.start.point, stance.point)
        if strayed + level_distance(stance.point, trip.goal) > self.leash:
            self.has_strayed = True
            return
        links = self.roadmap.walks_from(stance)
        self._offer(visit, links)
        self._offer(visit, self.links_to_extras(stance))
        if trip.spring.height > 0.0:
            known = self.leaps.get(stance)
            if known is None or known.ends:
                rank = visit.cost + visit.estimate + RELUCTANCE_M
                self.waiting.push(Offer(rank, visit, links, LOOK_FOR_LEAPS, visit))

    def _offer(self, start: Visit, links: Links) -> None:
        here = start.stance.point
        is_walk = not links.are_leaps
        for index, stance in enumerate(links.ends):
            length = links.lengths[index]
            if length == BLOCKED:
                continue
            end = self._visit(stance)
            cost = start.cost + distance(here, stance.point)
            if end.cost < inf or cost >= end.sure_cost:
                continue
            if is_walk and not self.trip.is_clear(here, stance.point):
                continue
            if is_walk and length != UNTRIED:
                end.sure_cost = cost
            rank = cost + end.estimate + (0.0 if is_walk else RELUCTANCE_M)
            self.waiting.push(Offer(rank, start, links, index, end))

    def _meets_something(self, start: Stance, leap: Leap, end: Stance) -> bool:
        trip = self.trip
        return not (
            trip.is_clear(start.point, leap.take_off.point)
            and trip.is_clear(leap.take_off.point, leap.landing.point)
            and trip.is_clear(leap.landing.point, end.point)
        )

    def _visit(self, stance: Stance) -> Visit:
        visit = self.visits.get(stance)
        if visit is None:
            left = self.estimate.distance_from(stance.cell, stance.point)
            visit = self.visits[stance] = Visit(stance, self.greed * left)
        return visit
