"""Everywhere that the goal can be reached from, found by going backwards from it.

A search that is shut out of a small place would go on over all the rest of the world. This comes to
an end first, and so shows that it need not.
"""

from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.navigation.plan_view import boxes_meet
from acmotion.core.navigation.probe import BLOCKED
from acmotion.core.navigation.roadmap import SCOUTING_M, SCOUTINGS, UNTRIED, Links
from acmotion.core.navigation.search import Search
from acmotion.core.navigation.stance import Stance
from acmotion.core.navigation.survey import NEARBY_M, Region

LEAP_RANGE_M: Final = SCOUTINGS * SCOUTING_M + NEARBY_M  # no jump comes from a room further off


@final
@mypyc_attr(acyclic=True)
class Inlet:
    """A link, as seen from its end."""

    def __init__(self, start: Stance, links: Links, index: int) -> None:
        self.start: Final = start
        self.links: Final = links
        self.index: Final = index


@final
class Pocket:
    """`is_open` once it has met the search."""

    def __init__(self, search: Search) -> None:
        self.search: Final = search
        self.inside: Final[set[Stance]] = set()
        self.inlets: Final[dict[Stance, tuple[Inlet, ...]]] = {}
        self.untried: Final[list[Inlet]] = []
        self.centres: Final[set[Region]] = set()
        self.listed: Final[set[Region]] = set()
        self.regions: Final[list[Region]] = []
        self.regions_read = 0
        self.unread: Final = [search.trip.start]
        self.is_open = False
        for goal in search.goals:
            self._admit(goal)

    def is_shut(self) -> bool:
        is_all_read = self.regions_read == len(self.regions) and not self.unread
        return is_all_read and not self.untried and not self.is_open

    def step(self) -> None:
        if self.untried:
            inlet = self.untried.pop()
            if inlet.start not in self.inside and self._works(inlet):
                self._admit(inlet.start)
        elif self.unread:
            self._read(self.unread.pop())
        else:
            self.unread.extend(self.search.roadmap.stations_of(self.regions[self.regions_read]))
            self.regions_read += 1

    def _read(self, start: Stance) -> None:
        search = self.search
        roadmap = search.roadmap
        kinds = [roadmap.walks_from(start), search.links_to_extras(start)]
        if search.trip.spring.height > 0.0:
            kinds.append(roadmap.leaps_from(start, search.trip.spring, search.leaps))
        for links in kinds:
            for index, end in enumerate(links.ends):
                inlet = Inlet(start, links, index)
                if end in self.inside:
                    self.untried.append(inlet)
                else:
                    self.inlets[end] = (*self.inlets.get(end, ()), inlet)

    def _works(self, inlet: Inlet) -> bool:
        """A jump is not kept, since the search keeps only those that cannot be walked round."""
        roadmap = self.search.roadmap
        spring = self.search.trip.spring
        links = inlet.links
        if links.are_leaps and links.lengths[inlet.index] == UNTRIED:
            return roadmap.find_leap(inlet.start, links.ends[inlet.index], spring) is not None
        return roadmap.try_link(inlet.start, links, inlet.index, spring) != BLOCKED

    def _admit(self, stance: Stance) -> None:
        self.inside.add(stance)
        self.is_open = self.is_open or self.search.has_reached(stance)
        self.untried.extend(self.inlets.pop(stance, ()))
        survey = self.search.roadmap.survey
        centre = survey.region(stance.cell)
        if centre is None or centre in self.centres:
            return
        self.centres.add(centre)
        around = self._feeders_of(centre)
        self.regions.extend([region for region in around if region not in self.listed])
        self.listed.update(around)

    def _feeders_of(self, centre: Region) -> list[Region]:
        """The regions whose stations may have links into one."""
        survey = self.search.roadmap.survey
        found = list(survey.vicinity(centre).regions)
        done = 1
        while done < len(found) and self.search.trip.spring.height > 0.0:
            region = found[done]
            done += 1
            if region.cell.room is None:
                continue
            for other in survey.vicinity(region).regions:
                is_near = boxes_meet(centre.low, centre.high, other.low, other.high, LEAP_RANGE_M)
                if is_near and other not in found:
                    found.append(other)
        return found
