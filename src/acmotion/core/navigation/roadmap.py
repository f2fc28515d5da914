"""The stations of a world and the ways between them, for one physique.

Everything is worked out when a search first asks, and kept. Nothing kept depends on which search
asked, so a path is the same whether the roadmap was cold or warm.

What is kept is acyclic objects and tuples of them, which Python's garbage collector does not track.
Lists would make it pass over the whole heap as the roadmap grew, and hold up every bot.
"""

from math import atan2, floor, pi
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import mypyc_attr

from acmotion.core.collision.geometry import Geometry
from acmotion.core.content.source import Content
from acmotion.core.navigation.doorways import Doorways
from acmotion.core.navigation.leaps import HARMLESS_DROP_M, Jumper, Leap, is_over_brink, reach_of
from acmotion.core.navigation.marks import HURDLE_M
from acmotion.core.navigation.physique import Physique, Spring
from acmotion.core.navigation.plan_view import at_height, distance, level_distance, raised
from acmotion.core.navigation.probe import BLOCKED, Probe
from acmotion.core.navigation.stance import PASSING, Stance
from acmotion.core.navigation.stations import SPACING_M, stations_in
from acmotion.core.navigation.survey import Region, Survey, Vicinity
from acmotion.core.space.vector import Vec, add_scaled, dot, is_zero, lerp, scale, sub

UNTRIED: Final = -2.0  # in place of a length
SECTORS: Final = 12
LINKS_PER_SECTOR: Final = 3
LEAPS_PER_SECTOR: Final = 2
STEEPEST: Final = 1.13  # the rise of the steepest floor, for each level metre
LONGEST_APPROACH_M: Final = 20.0  # to a jump, or on from it
SCOUTING_M: Final = 1.5
SCOUTINGS: Final = 12
BYTES_PER_UNIT: Final = 150  # of `size`, as measured


@final
@mypyc_attr(acyclic=True)
class Links:
    """The ways that may lead on from one stance. `leaps` has those jumps that have worked."""

    def __init__(self, ends: list[Stance], are_leaps: bool) -> None:
        self.ends: Final = tuple(ends)
        self.lengths: Final = vec[float]([UNTRIED] * len(ends))
        self.are_leaps: Final = are_leaps
        self.leaps: dict[int, Leap] | None = None

    def leap(self, index: int) -> Leap | None:
        return None if self.leaps is None else self.leaps.get(index)


@final
@mypyc_attr(acyclic=True)
class Leg:
    """A straight walk, and where it is furthest above or below its chord, if that is far."""

    def __init__(self, length: float, bend: Stance | None) -> None:
        self.length: Final = length
        self.bend: Final = bend


@final
class Roadmap:
    def __init__(self, content: Content, physique: Physique) -> None:
        geometry = Geometry(content)
        survey = Survey(geometry.atlas, physique)
        probe = Probe(survey, physique)
        self.physique: Final = physique
        self.geometry: Final = geometry
        self.survey: Final = survey
        self.probe: Final = probe
        self.jumper: Final = Jumper(geometry, probe, physique)
        self.doorways: Final = Doorways(geometry.atlas, physique)
        self.stations: Final[dict[Region, tuple[Stance, ...]]] = {}
        self.walks: Final[dict[Stance, Links]] = {}
        self.leaps: Final[dict[tuple[float, float, float], dict[Stance, Links]]] = {}
        self.legs: Final[dict[int, Leg]] = {}
        self.cuts: Final[dict[tuple[int, int, int], tuple[Stance, ...]]] = {}
        self.last_id = PASSING
        self.size = 0

    def bytes_held(self) -> int:
        """An estimate, which includes the land and rooms that it has loaded."""
        blocks = 300 * len(self.geometry.atlas.sites)
        rooms = 12 * len(self.doorways.by_room)
        legs = len(self.legs) + len(self.cuts)
        units = self.size + self.last_id + self.survey.size + blocks + rooms + legs
        return units * BYTES_PER_UNIT

    def keep(self, stance: Stance) -> None:
        """Give a stance an id, so that what is learnt about it is kept."""
        if stance.id == PASSING:
            self.last_id += 1
            stance.id = self.last_id

    def vicinity(self, cell: int) -> Vicinity:
        region = self.survey.region(cell)
        return Vicinity([]) if region is None else self.survey.vicinity(region)

    def stations_of(self, region: Region) -> tuple[Stance, ...]:
        stations = self.stations.get(region)
        if stations is None:
            stations = tuple(stations_in(region, self.survey.vicinity(region), self.probe))
            self.stations[region] = stations
            for stance in stations:
                self.keep(stance)
        return stations

    def walks_from(self, start: Stance) -> Links:
        """The nearest few stations in sight in each direction, on its level and off it."""
        links = self.walks.get(start)
        if links is None:
            near = self.vicinity(start.cell)
            physique = self.physique
            taken = [0] * (2 * SECTORS)
            ends = []
            for end in self._nearest_first(start, near):
                rise = abs(end.point[2] - start.point[2])
                if rise > STEEPEST * level_distance(start.point, end.point) + physique.height:
                    continue
                is_off_level = rise > physique.step_up and (end.is_brink or start.is_brink)
                slot = _sector(start.point, end.point) + (SECTORS if is_off_level else 0)
                is_free = taken[slot] < LINKS_PER_SECTOR
                if is_free and near.is_in_sight(start.point, end.point, physique):
                    taken[slot] += 1
                    ends.append(end)
            links = self._remember(self.walks, start, Links(ends, False))
        return links

    def leaps_with(self, spring: Spring) -> dict[Stance, Links]:
        return self.leaps.setdefault((spring.height, spring.walk_speed, spring.run_speed), {})

    def leaps_from(self, start: Stance, spring: Spring, known: dict[Stance, Links]) -> Links:
        """The nearest few stations that a jump may lead to in each direction, below and not."""
        links = known.get(start)
        if links is None:
            near = self._within_a_leap(start)
            taken = [0] * (2 * SECTORS)
            ends = []
            for end in self._nearest_first(start, near, not start.is_brink):
                is_below = end.point[2] < start.point[2] - self.physique.step_up
                slot = _sector(start.point, end.point) + (SECTORS if is_below else 0)
                if taken[slot] < LEAPS_PER_SECTOR and self._may_leap(start, end, spring, near):
                    taken[slot] += 1
                    ends.append(end)
            links = self._remember(known, start, Links(ends, True))
        return links

    def try_link(self, start: Stance, links: Links, index: int, spring: Spring) -> float:
        """The link's length, or BLOCKED."""
        length = links.lengths[index]
        if length == UNTRIED:
            end = links.ends[index]
            if not links.are_leaps:
                length = self.probe.walk_between(start, end)
            else:
                leap = self.find_leap(start, end, spring)
                length = BLOCKED
                if leap is not None:
                    links.leaps = links.leaps or {}
                    links.leaps[index] = leap
                    length = self._adopt(start, leap, end)
            links.lengths[index] = length
        return length

    def find_leap(self, start: Stance, end: Stance, spring: Spring) -> Leap | None:
        return self.jumper.find(start, end, spring, self._within_a_leap(start))

    def leg(self, start: Stance, end: Stance) -> Leg:
        is_kept = start.id != PASSING and end.id != PASSING
        key = start.id << 30 | end.id
        leg = self.legs.get(key) if is_kept else None
        if leg is None:
            length = self.probe.walk_between(start, end)
            leg = Leg(length, None if length == BLOCKED else self.probe.bend)
            if is_kept:
                self.legs[key] = leg
                if leg.bend is not None:
                    self.keep(leg.bend)
        return leg

    def _within_a_leap(self, start: Stance) -> Vicinity:
        """A gap or a shaft may be whole rooms, with the landing in one beyond them."""
        near = self.vicinity(start.cell)
        if is_zero(start.outward):
            return near
        waist = raised(start.point, self.physique.waist)
        near = self.survey.vicinity_along(near, waist, scale(start.outward, SCOUTING_M), SCOUTINGS)
        beyond = add_scaled(waist, start.outward, SCOUTING_M)
        return self.survey.vicinity_along(near, beyond, (0.0, 0.0, -SCOUTING_M), SCOUTINGS)

    def _remember(self, known: dict[Stance, Links], start: Stance, links: Links) -> Links:
        if start.id != PASSING:
            known[start] = links
            self.size += 2 + len(links.ends) // 8
        return links

    def _adopt(self, start: Stance, leap: Leap, end: Stance) -> float:
        if start.id != PASSING:
            self.keep(leap.take_off)
            self.keep(leap.landing)
        flight = distance(leap.take_off.point, leap.landing.point)
        before = distance(start.point, leap.take_off.point)
        return before + flight + distance(leap.landing.point, end.point)

    def _may_leap(self, start: Stance, end: Stance, spring: Spring, near: Vicinity) -> bool:
        rise = end.point[2] - start.point[2]
        span = level_distance(start.point, end.point)
        if not -HARMLESS_DROP_M <= rise < spring.height:
            return False
        if span > reach_of(spring, rise) + LONGEST_APPROACH_M:
            return False
        is_over = is_over_brink(start, end)
        if not is_over:
            faces_it = dot(end.outward, sub(start.point, end.point)) >= 0.0
            if end.is_hurdle or not (end.is_brink and faces_it and rise > self.physique.step_up):
                return False
        if start.is_hurdle and is_over:
            if span < 1.5 * HURDLE_M or abs(rise) > self.physique.step_up:
                return False
            over = start.point[2] + spring.height - self.physique.waist
            return near.is_in_sight(
                at_height(start.point, over), at_height(end.point, over), self.physique
            )
        if rise < -self.physique.step_up:
            return True
        if span < 2.0 * SPACING_M and _is_floored(start.point, end.point, near, self.physique):
            return False
        height = max(start.point[2], end.point[2])
        return near.is_in_sight(
            at_height(start.point, height), at_height(end.point, height), self.physique
        )

    def _nearest_first(
        self, start: Stance, near: Vicinity, only_brinks: bool = False
    ) -> list[Stance]:
        found: list[Stance] = []
        keys = []  # sorting plain integers is several times faster than sorting by a function
        for region in near.regions:
            for stance in self.stations_of(region):
                if stance is not start and (stance.is_brink or not only_brinks):
                    keys.append(int(100.0 * distance(start.point, stance.point)) << 20 | len(found))
                    found.append(stance)
        keys.sort()
        return [found[key & 0xFFFFF] for key in keys]


def _is_floored(start: Vec, end: Vec, near: Vicinity, physique: Physique) -> bool:
    """Whether there seems to be no gap between two points that are close together."""
    return abs(end[2] - start[2]) <= physique.step_up and all(
        near.has_floor(lerp(start, end, share), physique.step_up) for share in [0.25, 0.5, 0.75]
    )


def _sector(start: Vec, end: Vec) -> int:
    angle = atan2(end[1] - start[1], end[0] - start[0])
    return floor(angle * SECTORS / (2.0 * pi) + 0.5) % SECTORS
