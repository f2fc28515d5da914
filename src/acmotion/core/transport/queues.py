"""Which queue a message travels in, and the id that goes with it (docs/spec/transport.md §3)."""

from typing import Final

from librt.strings import read_u32_le

from acmotion.core.messages.message import GAME_ACTION
from acmotion.core.messages.objects import CREATE_OBJECT, PLAYER_TELEPORT, UPDATE_OBJECT
from acmotion.core.messages.patching import DDD_END, DDD_INTERROGATION
from acmotion.core.messages.updates import POSITION_AND_MOVEMENT
from acmotion.core.transport.datagram import Fragment, split_message

ACTION_QUEUE: Final = 3
LOGIN_QUEUE: Final = 4
PATCHING_QUEUE: Final = 5
INTERFACE_QUEUE: Final = 9
WORLD_QUEUE: Final = 10

_SERVER_ID: Final = 0x80000000
_ACTION_ID: Final = 0x03000000
_LOGIN_ID: Final = 0x23000000


def opcode_of(message: bytes) -> int:
    return int(read_u32_le(message, 0)) if len(message) >= 4 else 0


def is_about_world(opcode: int) -> bool:
    return CREATE_OBJECT <= opcode <= PLAYER_TELEPORT or opcode in (
        UPDATE_OBJECT,
        POSITION_AND_MOVEMENT,
    )


def fragments_of(message: bytes, number: int, from_server: bool) -> list[Fragment]:
    """Cut up a sender's message, counting from 0, as ACE or the retail client would."""
    opcode = opcode_of(message)
    if DDD_INTERROGATION <= opcode <= DDD_END:
        queue = PATCHING_QUEUE
    elif from_server:
        queue = WORLD_QUEUE if is_about_world(opcode) else INTERFACE_QUEUE
    else:
        queue = ACTION_QUEUE if opcode == GAME_ACTION else LOGIN_QUEUE
    if from_server:
        return split_message(message, number, _SERVER_ID, queue)
    id = (_ACTION_ID if queue == ACTION_QUEUE else _LOGIN_ID) | number + 1 & 0xFFFF
    return split_message(message, number + 1, id, queue)
