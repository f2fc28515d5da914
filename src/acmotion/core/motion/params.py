"""The parameters that go with a motion or a MoveTo."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.content.motion_flags import (
    DEFAULT_ARRIVAL_M,
    DEFAULT_FLAGS,
    DEFAULT_WALK_RUN_THRESHOLD_M,
)
from acmotion.core.space.scalars import LARGEST_F32, f32

# A hold key says whether a command is walked or run.
CURRENT_KEY: Final = 0  # use the hold key that the raw state has
WALK_KEY: Final = 1
RUN_KEY: Final = 2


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
    ) -> None:
        self.flags: Final = flags
        self.speed: Final = f32(speed)
        self.hold_key: Final = hold_key
        self.action_stamp: Final = action_stamp

    def at_speed(self, speed: float) -> "MotionParams":
        return MotionParams(self.flags, speed, self.hold_key, self.action_stamp)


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
