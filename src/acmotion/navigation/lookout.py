"""Watching the path ahead for creatures and objects, which the roadmap knows nothing of."""

from collections.abc import Callable
from math import dist

from acmotion.core.body.body import Body
from acmotion.core.collision.narrow_phase.objects import ignores
from acmotion.core.collision.obstacle import CREATURE
from acmotion.core.navigation.obstructions import Obstruction, obstruction_by
from acmotion.core.navigation.outline import Post
from acmotion.core.space.cells import world_point
from acmotion.core.space.vector import Vec, length
from acmotion.navigation.pilot import Pilot
from acmotion.navigation.planner import Planner
from acmotion.navigation.roadmaps import LOCK
from acmotion.support.values import hex_id

OBJECTS_AHEAD_M = 30.0
CREATURES_AHEAD_S = 1.5  # A creature that is further off may well have gone by then.
LARGEST_OBJECT_M = 15.0  # from its origin to its furthest wall
MOVED_M = 0.5
SUSPECT_RADIUS_M = 0.4


class Lookout:
    """Only what has been in the way is planned round, so a crowd costs a search nothing."""

    def __init__(self, planner: Planner, body: Body) -> None:
        self._planner, self._body = planner, body
        self._in_the_way: dict[Body, Vec] = {}  # with where each was when last planned round
        self._suspects: list[Obstruction] = []
        self._outlines: dict[Body, tuple[Vec, Obstruction]] = {}
        self.beside: list[Obstruction] = []  # what was near at the last look, but not in the way
        self.may_be_opened: Callable[[Body], bool] = lambda other: False

    def in_the_way(self, pilot: Pilot) -> list[Body]:
        body = self._body
        for_creatures = CREATURES_AHEAD_S * pilot.legs.speed(True)
        found = []
        self.beside = []
        self._outlines = {each: kept for each, kept in self._outlines.items() if each.in_cell}
        for other in body.others.values():
            is_creature = other.traits & CREATURE
            ahead = for_creatures if is_creature else OBJECTS_AHEAD_M
            size = other.radius() + body.radius() if is_creature else LARGEST_OBJECT_M
            is_near = length(body.offset_to(other.cell, other.origin)) <= ahead + size
            if is_near and self._is_solid(other):
                if self.blocks(other, pilot, ahead):
                    found.append(other)
                else:
                    self.beside.append(self._outline(other))
        return found

    def blocks(self, other: Body, pilot: Pilot, metres: float) -> bool:
        outline = self._outline(other)
        return any(outline.blocks(*line) for line in pilot.stretch(metres))

    def note(self, in_the_way: list[Body]) -> bool:
        """Return whether any of them is not where the path was planned round it."""
        is_news = False
        for other in in_the_way:
            before = self._in_the_way.get(other)
            has_moved = before is None or dist(before, _point(other)) > MOVED_M
            if has_moved and not self.may_be_opened(other):
                self._in_the_way[other] = _point(other)
                is_news = True
        return is_news

    def obstructions(self) -> list[Obstruction]:
        """What to plan round, where it is now."""
        here = _point(self._body)
        self._in_the_way = {
            other: _point(other)
            for other in self._in_the_way
            if self._is_solid(other) and dist(here, _point(other)) < 4 * OBJECTS_AHEAD_M
        }
        return [*map(self._outline, self._in_the_way), *self._suspects]

    def suspect(self, point: Vec) -> None:
        """Keep away from a place where only the server knows of anything."""
        physique = self._planner.roadmap.physique
        post = Post(point, SUSPECT_RADIUS_M, physique.height)
        self._suspects.append(Obstruction(self._body.cell, (), (post,), physique))

    def forget_suspicions(self) -> None:
        self._suspects.clear()

    def culprits(self) -> str:
        ids = ", ".join(hex_id(other.id) for other in self._in_the_way)
        return f" by object {ids}" if ids else ""

    def _is_solid(self, other: Body) -> bool:
        return other.in_cell and other.parent is None and not ignores(self._body, other)

    def _outline(self, other: Body) -> Obstruction:
        kept = self._outlines.get(other)
        if kept is None or kept[0] != other.origin:
            with LOCK:
                kept = other.origin, obstruction_by(other, self._planner.roadmap.survey)
            self._outlines[other] = kept
        return kept[1]


def _point(body: Body) -> Vec:
    return world_point(body.cell, body.origin)
