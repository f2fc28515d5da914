"""The parameters that go with a motion or a MoveTo."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.space.scalars import LARGEST_F32, f32

CURRENT_KEY: Final = 0  # hold keys: whichever the raw state has,
WALK_KEY: Final = 1
RUN_KEY: Final = 2

CAN_WALK: Final = 0x1
CAN_RUN: Final = 0x2
CAN_CHARGE: Final = 0x10
USE_FINAL_HEADING: Final = 0x40
STICKY: Final = 0x80
MOVE_AWAY: Final = 0x100
MOVE_TOWARDS: Final = 0x200
USE_SPHERES: Final = 0x400
SET_HOLD_KEY: Final = 0x800
AUTONOMOUS: Final = 0x1000
MODIFY_RAW_STATE: Final = 0x2000
MODIFY_INTERPRETED_STATE: Final = 0x4000
CANCEL_MOVE_TO: Final = 0x8000
STOP_COMPLETELY: Final = 0x10000
NO_JUMP_DURING_LINK: Final = 0x20000
DEFAULT_FLAGS: Final = 0x1EE0F
OWN_KEY_FLAGS: Final = DEFAULT_FLAGS & ~SET_HOLD_KEY  # the motion brings its own hold key

DEFAULT_ARRIVAL_M: Final = 0.6
DEFAULT_WALK_RUN_THRESHOLD_M: Final = 15.0


@final
@mypyc_attr(acyclic=True)
class MotionParams:
    """How the interpreter is to take one command."""

    def __init__(
        self,
        flags: int = DEFAULT_FLAGS,
        speed: float = 1.0,
        hold_key: int = CURRENT_KEY,
        action_stamp: int = 0,
        context_id: int = 0,
    ) -> None:
        self.flags: Final = flags
        self.speed: Final = f32(speed)
        self.hold_key: Final = hold_key
        self.action_stamp: Final = action_stamp
        self.context_id: Final = context_id

    def at_speed(self, speed: float) -> "MotionParams":
        return MotionParams(self.flags, speed, self.hold_key, self.action_stamp, self.context_id)


@final
@mypyc_attr(acyclic=True)
class MoveToParams:
    """How to carry out a MoveTo or TurnTo. Distances are in metres, the heading in degrees."""

    def __init__(
        self,
        *,
        flags: int = DEFAULT_FLAGS,
        distance_to_object: float = DEFAULT_ARRIVAL_M,
        min_distance: float = 0.0,
        fail_distance: float = LARGEST_F32,
        speed: float = 1.0,
        walk_run_threshold: float = DEFAULT_WALK_RUN_THRESHOLD_M,
        desired_heading: float = 0.0,
        hold_key: int = CURRENT_KEY,
    ) -> None:
        self.flags: Final = flags
        self.distance_to_object: Final = distance_to_object
        self.min_distance: Final = min_distance
        self.fail_distance: Final = fail_distance
        self.speed: Final = f32(speed)
        self.walk_run_threshold: Final = walk_run_threshold
        self.desired_heading: Final = desired_heading
        self.hold_key: Final = hold_key
