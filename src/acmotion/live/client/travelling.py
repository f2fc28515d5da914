"""The moves that follow a path: `go_to` and `follow`."""

from collections import Counter
from math import inf

from acmotion.core.body.body import Body
from acmotion.core.content.flags import ETHEREAL
from acmotion.core.navigation.trip import Waypoint
from acmotion.errors import BlockedError, MoveRefusedError, NoPathError
from acmotion.live.client import using
from acmotion.live.client.key_legs import KeyLegs
from acmotion.live.client.machine import ClientMachine
from acmotion.live.client.moves import DISTANCE_M, Target, goal_of, in_reach, steered
from acmotion.live.client.planning_time import PLANNING_TIME
from acmotion.live.client.steering import ARRIVAL_M, Steering
from acmotion.live.client.task import Frames, Steps
from acmotion.navigation.api import BESIDE_M, NEAR_M
from acmotion.navigation.journey import Journey, Stop
from acmotion.navigation.planner import Place, Planner, Slices
from acmotion.values.checks import within
from acmotion.values.objects import WorldObject

FOLLOWING_SLACK_M = 1.0
DOOR_AHEAD_M = 1.0  # It stops for a door that is this near, or as near as it runs in DOOR_AHEAD_S.
DOOR_AHEAD_S = 0.5
DOOR_SWING_S = 3.0
DOOR_TRIES = 3


class PlayerJourney(Journey):
    """It plans a little in each frame, and opens the doors on its way."""

    def __init__(
        self, machine: ClientMachine, steering: Steering, runs: bool = True, jumps: bool = True
    ) -> None:
        content = machine.game_data.files or machine.game_data.nominal
        planner = Planner.for_body(content, steering.body, jumps)
        super().__init__(planner, KeyLegs(steering, planner), runs)
        self._machine, self._steering = machine, steering
        self._tries: Counter[int] = Counter()
        self.lookout.may_be_opened = self._may_be_opened

    def take_turn(self, planning: Slices[list[Waypoint]]) -> list[Waypoint] | None:
        return PLANNING_TIME.take_turn(planning, self._machine)

    def clear_way(self, in_the_way: list[Body]) -> Frames | None:
        reach = DOOR_AHEAD_M + DOOR_AHEAD_S * self.legs.speed(self.runs)
        for door in filter(self._may_be_opened, in_the_way):
            if door is not self.waiting[0].target and self.lookout.blocks(door, self.pilot, reach):
                return self._open(door)
        return None

    def _view_of(self, body: Body) -> WorldObject | None:
        world = self._machine.world
        known = None if world is None else world.inbound.objects.get(body.id)
        return None if known is None else WorldObject(known)

    def _may_be_opened(self, body: Body) -> bool:
        view = self._view_of(body)
        return view is not None and view.is_door and self._tries[body.id] < DOOR_TRIES

    def _open(self, body: Body) -> Frames:
        """A door that will not open is from then on gone round, like any other object."""
        door = self._view_of(body)
        self._tries[body.id] += 1
        self.legs.halt()
        yield from self.legs.settle()
        if door is not None and not door.is_open:  # Another player may have got there first.
            try:
                yield from using.use(self._machine, door._known)(self._steering.controller)
            except (MoveRefusedError, BlockedError):
                self._tries[body.id] = DOOR_TRIES
        end = self.now + DOOR_SWING_S
        while door is not None and door.is_open and self.now < end and not body.state & ETHEREAL:
            yield
        if body.state & ETHEREAL:
            del self._tries[body.id]
        yield


def go_to(
    machine: ClientMachine,
    target: Target,
    distance: float | None = None,
    run: bool = True,
    jumps: bool = True,
) -> Steps:
    usual = BESIDE_M if isinstance(target, Body) else NEAR_M
    near = max(ARRIVAL_M, within("distance", usual if distance is None else distance, DISTANCE_M))
    goal = target if isinstance(target, Body) else Place.given(target)
    stop = Stop(goal, near, stops_short=near > NEAR_M)
    return steered(lambda steering: PlayerJourney(machine, steering, run, jumps).through([stop]))


def follow(
    machine: ClientMachine, target: Body, distance: float = BESIDE_M, seconds: float | None = None
) -> Steps:
    near = max(ARRIVAL_M, within("distance", distance, DISTANCE_M))
    duration = inf if seconds is None else within("seconds", seconds, (0, inf))

    def catch_up(steering: Steering) -> Frames:
        try:
            yield from PlayerJourney(machine, steering).through([Stop(target, near, "", True)])
        except NoPathError:  # The leader may stand on something that only the server knows.
            yield from steering.go_to(in_reach(steering, goal_of(target)), near, run=True)

    def keep_up(steering: Steering) -> Frames:
        goal = in_reach(steering, goal_of(target))
        tried = steering.body.position()  # A leader who is out of reach overhead is tried once.
        while True:
            place = goal()
            is_overhead = abs(place.origin[2] - steering.body.origin[2]) > near + FOLLOWING_SLACK_M
            is_worth_climbing = is_overhead and place.distance_to(tried) > FOLLOWING_SLACK_M
            if is_worth_climbing or steering.distance_to(place) > near + FOLLOWING_SLACK_M:
                tried = place
                for _ in catch_up(steering):
                    yield
                    goal()  # This raises if the leader has taken a portal.
            yield

    def for_a_time(steering: Steering) -> Frames:
        end = steering.now + duration
        frames = keep_up(steering)
        for _ in frames:
            if steering.now >= end:
                break
            yield
        frames.close()
        yield from steering.stand()

    return steered(for_a_time)
