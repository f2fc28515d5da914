"""Which commands prevent a jump, and which are refused in combat."""

from acmotion.core.content.commands import CHAT_EMOTE_BIT, CROUCH, FALLEN, SITTING, SLEEPING
from acmotion.core.motion import codes


def is_down(command: int) -> bool:
    """Whether a forward command prevents even charging a jump."""
    return command == FALLEN or CROUCH <= command <= SLEEPING


def blocks_jumping(command: int) -> bool:
    return (
        is_down(command)
        or 0x40000016 <= command <= 0x40000018  # Reload to Pickup
        or 0x4000001E <= command <= 0x40000039  # AimLevel to MagicPray
        or 0x1000006F <= command <= 0x10000078  # MagicPowerUp01 to 10
        or 0x1000012B <= command <= 0x10000134  # MagicPowerUp01Purple to 10Purple
    )


def combat_refusal(command: int) -> int:
    """The error for asking this in a combat stance, or 0."""
    if command == CROUCH:
        return codes.CROUCH_IN_COMBAT
    if command == SITTING:
        return codes.SIT_IN_COMBAT
    if command == SLEEPING:
        return codes.SLEEP_IN_COMBAT
    return codes.EMOTE_IN_COMBAT if command & CHAT_EMOTE_BIT else codes.SUCCESS
