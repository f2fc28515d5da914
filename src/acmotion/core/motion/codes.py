"""What a refused request, or a MoveTo that has ended, reports. 0 is success."""

from typing import Final

from acmotion.core.animation.table_manager import CANNOT_PLAY, NO_TABLE

SUCCESS: Final = 0
IN_THE_AIR: Final = 0x24
CANCELLED: Final = 0x36
TARGET_LOST: Final = 0x37
TARGET_LOST_BEFORE_PLANNING: Final = 0x38
TELEPORTED: Final = 0x3C
TOO_FAR_FROM_START: Final = 0x3D
CROUCH_IN_COMBAT: Final = 0x3F
SIT_IN_COMBAT: Final = 0x40
SLEEP_IN_COMBAT: Final = 0x41
EMOTE_IN_COMBAT: Final = 0x42
TOO_MANY_ACTIONS: Final = 0x45
GENERAL_FAILURE: Final = 0x47
CANNOT_JUMP_FROM_POSTURE: Final = 0x48
TOO_LOADED_TO_JUMP: Final = 0x49
BLOCKED: Final = 0x10000  # this one is ours, for a path that cannot be followed

_MEANINGS: Final = {
    SUCCESS: "done",
    NO_TABLE: "the object has no motion table",
    IN_THE_AIR: "it is in the air",
    CANCELLED: "it was cancelled",
    TARGET_LOST: "the target has gone",
    TARGET_LOST_BEFORE_PLANNING: "the target has gone",
    TELEPORTED: "the mover was teleported",
    TOO_FAR_FROM_START: "it went further from the start than allowed",
    CROUCH_IN_COMBAT: "it cannot crouch in a combat stance",
    SIT_IN_COMBAT: "it cannot sit in a combat stance",
    SLEEP_IN_COMBAT: "it cannot sleep in a combat stance",
    EMOTE_IN_COMBAT: "it cannot emote in a combat stance",
    CANNOT_PLAY: "the motion table cannot play that",
    TOO_MANY_ACTIONS: "too many actions are queued",
    GENERAL_FAILURE: "it cannot move like that now",
    CANNOT_JUMP_FROM_POSTURE: "it cannot jump from this posture",
    TOO_LOADED_TO_JUMP: "it is too heavily loaded to jump",
    BLOCKED: "it is blocked",
}


def meaning(code: int) -> str:
    return _MEANINGS.get(code, f"error {code:#x}")
