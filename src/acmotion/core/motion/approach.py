"""The arithmetic of a MoveTo: how far it is, how to get there, and whether that is working."""

from math import sqrt
from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.content.commands import (
    NO_COMMAND,
    TURN_LEFT,
    TURN_RIGHT,
    WALK_BACKWARDS,
    WALK_FORWARD,
)
from acmotion.core.content.motion_flags import (
    CAN_CHARGE,
    CAN_RUN,
    CAN_WALK,
    MOVE_AWAY,
    MOVE_TOWARDS,
)
from acmotion.core.motion.params import RUN_KEY, WALK_KEY, MoveToParams
from acmotion.core.space.rotation import Quat, bearing, forward_axis, heading_of
from acmotion.core.space.scalars import EPSILON
from acmotion.core.space.vector import Vec, dot, horizontal, length, unit

STEERING_DEAD_ZONE_DEG: Final = 20.0
# This is the cosine of an angle just inside the dead zone. Testing it first spares two arctangents.
WELL_ON_COURSE: Final = 0.94
PROGRESS_INTERVAL_S: Final = 1.0
LEAST_PROGRESS_MPS: Final = 0.25


def cylinder_range(offset: Vec, radii: float, own_height: float, target_height: float) -> float:
    """The client's distance between two cylinders; negative when they overlap."""
    reach = length(offset) - radii
    gap = offset[2] - own_height if offset[2] >= 0.0 else -offset[2] - target_height
    if gap > 0.0:
        return sqrt(gap * gap + reach * reach) if reach > 0.0 else gap
    return reach if reach > 0.0 else -sqrt(gap * gap + reach * reach)


def choose_command(distance: float, params: MoveToParams) -> tuple[int, bool]:
    """The command for this distance, or none, and whether it is to move away."""
    away = params.flags & MOVE_AWAY != 0
    if away and not params.flags & MOVE_TOWARDS:
        return (WALK_FORWARD, True) if distance < params.min_distance else (NO_COMMAND, False)
    if distance > params.distance_to_object:
        return WALK_FORWARD, False
    if away and distance - params.min_distance < EPSILON:
        return WALK_BACKWARDS, True
    return NO_COMMAND, False


def choose_key(distance: float, params: MoveToParams) -> int:
    flags = params.flags
    is_far = distance - params.distance_to_object > params.walk_run_threshold
    runs = flags & CAN_CHARGE != 0 or (flags & CAN_RUN != 0 and (is_far or not flags & CAN_WALK))
    return RUN_KEY if runs else WALK_KEY


def turn_towards(goal: float, heading: float) -> int:
    """The shorter way to a heading; exactly behind goes right."""
    angle = goal - heading
    if angle < -EPSILON:
        angle += 360.0
    if angle <= EPSILON or angle >= 360.0 - EPSILON:
        return NO_COMMAND
    return TURN_RIGHT if angle <= 180.0 else TURN_LEFT


def steer_towards(offset: Vec, flees: bool, rotation: Quat) -> int:
    """The turn to make while on the move. There is a dead zone, and exactly behind goes left."""
    ahead = dot(unit(horizontal(offset)), forward_axis(rotation))
    if ahead > WELL_ON_COURSE and not flees:
        return NO_COMMAND
    angle = (bearing(offset) + (180.0 if flees else 0.0) - heading_of(rotation)) % 360.0
    if angle <= STEERING_DEAD_ZONE_DEG or angle >= 360.0 - STEERING_DEAD_ZONE_DEG:
        return NO_COMMAND
    return TURN_RIGHT if angle < 180.0 - EPSILON else TURN_LEFT


def has_turned_past(goal: float, heading: float, command: int) -> bool:
    clockwise_of_goal = heading > goal if abs(heading - goal) <= 180.0 else heading < goal
    return clockwise_of_goal == (command == TURN_RIGHT)


@final
@mypyc_attr(acyclic=True)
class Progress:
    """Whether the range is changing fast enough, both lately and since the move began."""

    def __init__(self) -> None:
        self.first_range = 0.0
        self.first_time = 0.0
        self.recent_range = 0.0
        self.recent_time = 0.0

    def restart(self, distance: float, now: float) -> None:
        self.first_range = self.recent_range = distance
        self.first_time = self.recent_time = now

    def check(self, distance: float, now: float, moving_away: bool) -> bool:
        if now - self.recent_time <= PROGRESS_INTERVAL_S:
            return True
        sign = -1.0 if moving_away else 1.0
        if sign * (self.recent_range - distance) < LEAST_PROGRESS_MPS * (now - self.recent_time):
            return False
        self.recent_range = distance
        self.recent_time = now
        return sign * (self.first_range - distance) >= LEAST_PROGRESS_MPS * (now - self.first_time)
