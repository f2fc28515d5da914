"""Paths for one mover: from places as users give them, to waypoints or a reason why not."""

from collections.abc import Generator, Sequence
from itertools import product
from math import dist, inf
from typing import NamedTuple, Self, TypeVar

from acmotion.core.body.body import Body
from acmotion.core.content.commands import RUN_FORWARD
from acmotion.core.content.motion_table import MotionTable
from acmotion.core.content.setup import Setup
from acmotion.core.content.source import Content
from acmotion.core.motion.jumping import TOO_HEAVY_LOAD
from acmotion.core.motion.rates import RUN_SPEED_MPS, WALK_SPEED_MPS, Abilities, jump_height
from acmotion.core.navigation import placing
from acmotion.core.navigation.leaps import Leap
from acmotion.core.navigation.obstructions import Obstruction
from acmotion.core.navigation.physique import Spring
from acmotion.core.navigation.plan import Plan
from acmotion.core.navigation.plan_view import level_distance
from acmotion.core.navigation.roadmap import Roadmap
from acmotion.core.navigation.stance import Stance, in_block
from acmotion.core.navigation.survey import Vicinity
from acmotion.core.navigation.trip import Trip, Waypoint
from acmotion.core.space.cells import (
    CELL_SIZE_M,
    CELLS_PER_MAP_SIDE,
    FIRST_ROOM,
    NOWHERE,
    WHOLE_BLOCK,
    is_room,
    landblock_of,
    normalise_outdoors,
    world_point,
)
from acmotion.core.space.position import Position as CorePosition
from acmotion.core.space.scalars import clamp
from acmotion.core.space.vector import Vec, add, up
from acmotion.errors import NoPathError
from acmotion.navigation.roadmaps import LOCK, roadmap_for
from acmotion.support.places import format_loc, parse_map, parse_place
from acmotion.support.values import hex_id
from acmotion.values.position import Position, core_position, public_position

T = TypeVar("T")
Slices = Generator[None, None, T]

SLICE = 200  # sweeps, or their like
LOOSE_M = 5.0  # A lever is on a wall, and a leader may be in the middle of a jump.
POINT_SLACK_M = 1.5  # A route's point that cannot be stood on counts if it is passed this near.
MAP_SIZE_M = CELLS_PER_MAP_SIDE * CELL_SIZE_M
# A dungeon spreads east and south of its own landblock. The nearest is tried first.
DUNGEON_OFFSETS = sorted(product(range(-1, 4), repeat=2), key=lambda pair: dist(pair, (0, 0.6)))
RIM_M = 0.35
START_SLACK_M = 2.0  # A start that is inside something is moved this far, at most.


class Place(NamedTuple):
    """A point on the map, in or near a cell.

    With `is_ground`, its height is the terrain's. With `is_loose`, it means the floor just below.
    """

    cell: int
    point: Vec
    is_ground: bool = False
    is_loose: bool = False

    @classmethod
    def of(cls, position: CorePosition) -> Self:
        return cls(position.cell, world_point(position.cell, position.origin))

    @classmethod
    def given(cls, place: Position | str) -> Self:
        if not isinstance(place, str):
            return cls.of(core_position(place))
        return cls.of(parse_place(place, 0.0))._replace(is_ground=parse_map(place, 0.0) is not None)

    def position(self) -> CorePosition:
        return CorePosition(self.cell, in_block(self.cell, self.point), (1.0, 0.0, 0.0, 0.0))

    def __str__(self) -> str:
        return format_loc(self.position()).partition("]")[0] + "]"


class Planner:
    def __init__(self, content: Content, setup: Setup, scale: float, spring: Spring) -> None:
        self.content, self.setup, self.scale, self.spring = content, setup, scale, spring

    @classmethod
    def for_body(cls, content: Content, body: Body, jumps: bool = True) -> Self:
        abilities, player = body.need_interpreter().abilities, body.table_player()
        spring = spring_of(abilities, jumps, None if player is None else player.table)
        return cls(content, body.setup, body.scale, spring)

    @property
    def roadmap(self) -> Roadmap:
        return roadmap_for(self.content, self.setup, self.scale)

    def settled(self, place: Place) -> Place:
        """The place in its true cell. One that is under the terrain means the ground above it."""
        with LOCK:
            roadmap, (east, north, height) = self.roadmap, place.point
            point = (east, north, -1e6 if place.is_ground else height)
            cell = placing.cell_at(roadmap, place.cell, point)
            ground = placing.ground_under(roadmap, cell, point)
            is_loose = place.is_loose and not _is_at_a_rim(roadmap.vicinity(cell), point)
            floors = roadmap.vicinity(cell).floors_at(point) if is_loose else []
        below = [each for each in floors if -placing.SAME_FLOOR_M / 2 <= height - each <= LOOSE_M]
        if ground > height or (place.is_ground and ground > -inf):
            height = ground
        elif below:
            height = max(below)
        return Place(cell, (east, north, height))

    def stance_at(self, place: Place) -> Stance:
        """Where a mover that is put at a place comes to stand."""
        place = self.settled(place)
        with LOCK:
            near = self.roadmap.vicinity(place.cell)
            found = placing.stances_near(self.roadmap, near, place.point, START_SLACK_M, inf, [])
        if not found:
            raise NoPathError(f"there is no path from {place}: there is nowhere to stand there")
        return found[0]

    def stance_on_route(self, point: Vec, cell: int = NOWHERE) -> Stance | None:
        """At a point that names no cell. Without a cell near it, any dungeon may hold it."""
        outdoors = self.level_stance(point).cell
        column, row = outdoors >> 24, outdoors >> 16 & 0xFF
        blocks = [
            (column - west << 8 | row + north) << 16 | FIRST_ROOM
            for west, north in DUNGEON_OFFSETS
            if 0 <= column - west < 0xFF and 0 <= row + north < 0xFF
        ]
        with LOCK:
            roadmap = self.roadmap
            dungeons = [
                each for each in blocks if not cell and placing.is_in_dungeon(roadmap, each)
            ]
            for hint in [*dungeons, cell or outdoors]:
                place = self.settled(Place(hint, point, is_loose=True))
                near = roadmap.vicinity(place.cell)
                depth = placing.SAME_FLOOR_M
                if found := placing.stances_near(
                    roadmap, near, place.point, POINT_SLACK_M, depth, []
                ):
                    return found[0]
        return None

    def level_stance(self, point: Vec) -> Stance:
        """Outdoors, whatever is there."""
        east, north = (clamp(each, 0.0, MAP_SIZE_M - 1.0) for each in point[:2])
        cell, _ = normalise_outdoors(WHOLE_BLOCK, (east, north, 0.0))
        return Stance(cell, (east, north, point[2]), up())

    def plan(
        self, start: Stance, goal: Place, near: float, avoid: Sequence[Obstruction] = ()
    ) -> Slices[list[Waypoint]]:
        """Yield between slices of the search, and return the path."""
        goal = self.settled(goal)
        if self._is_on_its_own_floor(start):
            level = (goal.point[0], goal.point[1], start.point[2])
            return [Waypoint(start), Waypoint(Stance(start.cell, level, start.normal))]
        plan = yield from self._search(start, goal, near, avoid)
        if not plan.arrives and len(plan.path) == 1 and (firm := self._firm_ground_by(start)):
            second = yield from self._search(firm, goal, near, avoid)
            if second.arrives:
                return [Waypoint(start), *second.path]
        if not plan.arrives:
            raise _no_path(plan, goal)
        return plan.path

    def _search(
        self, start: Stance, goal: Place, near: float, avoid: Sequence[Obstruction]
    ) -> Slices[Plan]:
        trip = Trip(start, goal.cell, goal.point, near, self.spring, list(avoid))
        plan = Plan(self.roadmap, trip)
        while True:
            with LOCK:
                if plan.advance(SLICE):
                    return plan
            yield

    def _firm_ground_by(self, start: Stance) -> Stance | None:
        """A body that has caught on a rim may be too far out for the probe's short strides."""
        with LOCK:
            roadmap, radius = self.roadmap, self.roadmap.physique.radius
            near = roadmap.vicinity(start.cell)
            found = placing.stances_near(roadmap, near, start.point, 2 * radius, radius, [])
        return found[0] if found and level_distance(found[0].point, start.point) > 0.01 else None

    def try_leap(self, start: Stance, aim: Vec, runs: bool) -> Leap | None:
        with LOCK:
            return self.roadmap.jumper.attempt(start, aim, runs, self.spring)

    def fly(self, start: Stance, velocity: Vec) -> Stance | None:
        """Where a jump lands, unless it only catches on a rim."""
        with LOCK:
            roadmap = self.roadmap
            end = roadmap.jumper.fly(start, velocity)
            return end if end and roadmap.vicinity(end.cell).has_floor(end.point, RIM_M) else None

    def is_straight(self, start: Stance, end: Stance) -> bool:
        with LOCK:
            probe = self.roadmap.probe
            return self._is_on_its_own_floor(start) or probe.walk_between(start, end) >= 0.0

    def _is_on_its_own_floor(self, stance: Stance) -> bool:
        """Where there is no cell, a body walks on a level floor with nothing in its way."""
        return not self.roadmap.geometry.has_cell(stance.position())


def spring_of(
    abilities: Abilities | None, jumps: bool = True, table: MotionTable | None = None
) -> Spring:
    """A jump's level speed comes from constants, but a running one needs a run in the `table`."""
    if not jumps or abilities is None or not abilities.known or abilities.load >= TOO_HEAVY_LOAD:
        return Spring(0.0, 0.0, 0.0)
    can_run = table is None or table.cycle(table.default_style, RUN_FORWARD) is not None
    run_speed = RUN_SPEED_MPS * abilities.run_rate if can_run else WALK_SPEED_MPS
    height = jump_height(abilities.load, 0.0 if abilities.exhausted else abilities.jump_skill, 1.0)
    return Spring(height, min(WALK_SPEED_MPS, run_speed), run_speed)


def at_once(slices: Slices[T]) -> T:
    while True:
        try:
            next(slices)
        except StopIteration as stop:
            result: T = stop.value
            return result


def _is_at_a_rim(near: Vicinity, point: Vec) -> bool:
    """A body can stand with its centre past the edge of its floor."""
    offsets = product((-RIM_M, RIM_M), (-RIM_M, RIM_M), (0.0,))
    return any(near.has_floor(add(point, offset), RIM_M) for offset in offsets)


def _no_path(plan: Plan, goal: Place) -> NoPathError:
    end = plan.path[-1].stance
    gap = dist(end.point, goal.point)
    why = "every way is blocked"
    if plan.roadmap.survey.region(goal.cell) is None:
        why = f"the game files have no cell {hex_id(goal.cell)}"
    elif not plan.has_footing:
        why = "there is nowhere to stand there"
    elif not plan.is_joined:
        why = "no doorway leads there"
    elif plan.gave_up:
        why = "none was found within the search's limits"
    nearest = f"the nearest that can be reached is {Place(end.cell, end.point)}, {gap:,.1f} m away"
    is_apart = landblock_of(end.cell) != landblock_of(goal.cell) and not plan.is_joined
    if is_apart and (is_room(end.cell) or is_room(goal.cell)):
        why += ", so it takes a portal"
    return NoPathError(
        f"there is no path to {goal}: {why}; {nearest}", public_position(end.position()), gap
    )
