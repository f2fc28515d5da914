"""The flags that go with a motion or a MoveTo, and a MoveTo's default distances."""

from typing import Final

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
