"""Walking one lap of a route in a world of its own, to see what a bot would meet."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from math import dist

from acmotion.core.body.commit import place
from acmotion.core.content.setup import HUMAN_MOTION_TABLE, HUMAN_SETUP
from acmotion.core.motion.rates import Abilities
from acmotion.core.navigation.leaps import stance_of
from acmotion.core.navigation.stance import Stance
from acmotion.core.space.cells import world_point
from acmotion.core.world.clock import PASS_INTERVAL_S
from acmotion.core.world.script import Script
from acmotion.core.world.spawn import spawn_creature
from acmotion.errors import BlockedError, InputError, MoveError
from acmotion.gamedata.game_data import GameData
from acmotion.gamedata.lookup import DATS_HINT
from acmotion.gamedata.nominal.content import HUMANOID_SETUP, HUMANOID_TABLE
from acmotion.navigation import itinerary
from acmotion.navigation.creature_legs import CreatureLegs
from acmotion.navigation.itinerary import Entry
from acmotion.navigation.journey import Journey
from acmotion.navigation.legs import Frames
from acmotion.navigation.planner import LOOSE_M, POINT_SLACK_M, Planner, spring_of
from acmotion.routes.nodes import RouteKind, RouteNode, RouteNodeKind, teleports
from acmotion.routes.route import Route

LONGEST_PLAYED_PAUSE_S = 10.0
CLEAR, DETOUR, IMPASSABLE, TELEPORT = "clear", "detour", "impassable", "teleport"


@dataclass(frozen=True)
class LegResult:
    """From one node to another, by their numbers. A `detour` is blocked, but has a way round."""

    start: int
    end: int
    status: str
    straight_m: float = 0.0
    walked_m: float = 0.0
    problem: str | None = None


class Rehearsal:
    """Portals and recalls put the walker at the next point, at once. Chat and NPCs take no time.

    With `anywhere`, land that the game data lacks is a level floor.
    """

    def __init__(
        self, route: Route, data: GameData, abilities: Abilities, anywhere: bool = False
    ) -> None:
        first = next((node for node in route.nodes if node.is_place), None)
        if first is None:
            has = "follows a leader" if route.kind == RouteKind.FOLLOW else "has no points"
            raise InputError(f"the route {has}, so there is nothing to walk")
        self.world = data.open_world().world
        content = self.world.context.content
        setup = content.setup(HUMAN_SETUP) or content.setup(HUMANOID_SETUP)
        table = content.motion_table(HUMAN_MOTION_TABLE) or content.motion_table(HUMANOID_TABLE)
        assert setup is not None  # The nominal tables stand in for what the files lack.
        self._planner = Planner(data.files or content, setup, 1.0, spring_of(abilities))
        self._anywhere = anywhere
        start = self._stance_for(first)
        if start is None or abs(start.point[2] - first.world_coordinates[2]) > LOOSE_M:
            hint = DATS_HINT if data.is_proving_ground or data.files is None else ""
            raise InputError(f"there is nowhere to stand at its first point in {data.name}{hint}")
        self.body = spawn_creature(self.world, 1, setup, table, start.position())
        self.body.need_interpreter().abilities = abilities
        self.results: list[LegResult] = []
        self.left_out: list[Entry] = []
        self._entries = list(itinerary.entries_from(route, first.world_coordinates, 1))
        self._legs = CreatureLegs(self.body, PASS_INTERVAL_S)
        self._last: tuple[Entry, Stance | None] | None = None
        self._is_elsewhere = False
        self._walked = self._unplayed_s = 0.0

    def play(self, on_tick: Callable[[], None] = lambda: None) -> float:
        """Return the seconds that it took."""
        script = Script(self.world, [], PASS_INTERVAL_S)
        for _ in self._frames():
            before = self.body.position()
            script.step()
            self._walked += before.distance_to(self.body.position())
            on_tick()
        return self.world.now + self._unplayed_s

    def _frames(self) -> Frames:
        for stretch in itinerary.stretches(self._entries):
            entries = deque(stretch)
            node = entries[0].node
            if node.is_place:
                while entries:
                    yield from self._walk(entries)
            elif node.kind == RouteNodeKind.PAUSE:
                yield from self._wait(node.milliseconds / 1000)
            elif node.kind == RouteNodeKind.JUMP:
                yield from self._jump(entries[0])
            else:
                self._is_elsewhere = self._is_elsewhere or teleports(node)
                self.left_out.append(entries[0])
        yield

    def _walk(self, entries: deque[Entry]) -> Frames:
        """Take entries until there are none, or one cannot be reached."""
        here = world_point(self.body.cell, self.body.origin)
        if self._is_elsewhere or not itinerary.is_walkable_from(here, entries[0].node):
            self._skip_to(entries.popleft(), TELEPORT)
            return
        journey = Journey(self._planner, self._legs)
        journey.on_reached = lambda stop: self._reach(entries.popleft())
        try:
            yield from journey.through([entry.stop() for entry in entries])
        except BlockedError as error:
            self._legs.halt()
            entry = entries.popleft()
            self._skip_to(entry, IMPASSABLE, str(error).removeprefix(entry.label))

    def _reach(self, entry: Entry) -> None:
        stance = self._planner.stance_on_route(entry.node.world_coordinates, self.body.cell)
        start = self._last and self._last[1]
        if not self.body.in_real_geometry() and stance is None:
            self._put(self._planner.level_stance(entry.node.world_coordinates))
        is_blocked = start and stance and not self._planner.is_straight(start, stance)
        self._note(entry, stance, DETOUR if is_blocked else CLEAR)

    def _skip_to(self, entry: Entry, status: str, problem: str | None = None) -> None:
        stance = self._stance_for(entry.node)
        self._is_elsewhere = stance is None and status == TELEPORT
        if stance is not None:
            self._put(stance)
        elif status == TELEPORT:
            status, problem = IMPASSABLE, "there is nowhere to stand there"
        self._note(entry, stance, status, problem)

    def _note(self, entry: Entry, at: Stance | None, status: str, why: str | None = None) -> None:
        if self._last is not None:
            last = self._last[0]
            ends = last.node.world_coordinates, entry.node.world_coordinates
            straight = 0.0 if status == TELEPORT else dist(*ends)
            result = LegResult(last.number, entry.number, status, straight, self._walked, why)
            self.results.append(result)
        self._last, self._walked = (entry, at), 0.0

    def _put(self, stance: Stance) -> None:
        self.world.context.collider.note_report(self.body, stance.position(), True)
        place(self.body, stance.position())

    def _stance_for(self, node: RouteNode) -> Stance | None:
        point = node.world_coordinates
        found = self._planner.stance_on_route(point)
        return self._planner.level_stance(point) if found is None and self._anywhere else found

    def _wait(self, seconds: float) -> Frames:
        self._unplayed_s += max(0.0, seconds - LONGEST_PLAYED_PAUSE_S)
        for _ in range(round(min(seconds, LONGEST_PLAYED_PAUSE_S) / PASS_INTERVAL_S)):
            yield

    def _jump(self, entry: Entry) -> Frames:
        """A bot sidles onto the point before a jump. This walker cannot, so it is put there."""
        point, here = self._last and self._last[1], stance_of(self.body)
        is_near = point and dist(point.point, here.point) <= POINT_SLACK_M
        if point and is_near and self._planner.is_straight(here, point):
            self._put(point)
        try:
            yield from itinerary.jump(self._legs, entry.node)
        except MoveError:
            self.left_out.append(entry)
        if self._last is not None:
            self._last = self._last[0], stance_of(self.body)
