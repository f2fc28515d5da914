"""Why a server would not let the player use something or recall, in plain words."""

from acmotion.core.messages.hearing import (
    ServerMessage,
    TransientText,
    WeenieError,
    WeenieErrorWithString,
)
from acmotion.core.messages.message import Message
from acmotion.core.messages.using import UseDone
from acmotion.errors import MoveRefusedError
from acmotion.live import rules

LONGEST_REMARK = 200  # characters

# Any other code of a `weenie_error` may be a mere notice (docs/spec/recalls.md).
REASONS = {
    rules.BUSY: "the player is busy",
    0x0036: "the player's weapons cannot be held together",
    rules.UNKNOWN_SPELL: "the spell is not in the character's book",
    0x0400: "the spell's components are missing",
    0x0401: "there is too little mana",
    0x0402: "the spell fizzled",
    rules.NO_ALLEGIANCE: "the character has no allegiance",
    rules.NO_TARGET: "there is no such target",
    rules.NO_HOUSE: "the character has no house",
    0x0480: "the monarch has no house",
    0x0481: "the monarch's house is not a mansion or villa",
    0x0482: "the monarch's house is closed to the allegiance",
    rules.MOVED_TOO_FAR: "the player moved too far while waiting",
    0x049E: "no lifestone is tied",
    rules.NO_PORTAL: "no portal is remembered",
    0x04AD: "that portal cannot be recalled to",
    0x04CC: "the player has just fought another",
    0x04EB: "the player is in the air",
    0x054C: "the allegiance has no hometown",
    0x055D: "recalls are locked until the character has left the training academy",
    0x0593: "the character is an Olthoi",
}


def check_refusal(message: Message, what: str) -> None:
    if isinstance(message, UseDone | WeenieError) and message.code in REASONS:
        raise MoveRefusedError(f"{what} was refused: {REASONS[message.code]}")
    if isinstance(message, UseDone) and message.code:
        raise MoveRefusedError(f"{what} was refused with code 0x{message.code:04X}")


def remark_in(message: Message) -> str:
    """Words or a code that may explain a failure, ready to end its message with."""
    if isinstance(message, ServerMessage | TransientText):
        return f"; the server said {message.text[:LONGEST_REMARK]!r}"
    if isinstance(message, WeenieError | WeenieErrorWithString):
        return f"; the server gave code 0x{message.code:04X}"
    return ""
