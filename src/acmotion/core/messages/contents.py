"""Finding the parts that several kinds of message carry."""

from acmotion.core.messages.actions import MoveToState, PositionReport
from acmotion.core.messages.message import Message
from acmotion.core.messages.movements import InterpretedMovement, Movement
from acmotion.core.messages.objects import ObjectDescription
from acmotion.core.messages.updates import PositionAndMovement, PositionPack, UpdateMotion
from acmotion.core.space.position import Position


def position_in(message: Message) -> Position | None:
    """Where a message says that its object is."""
    if isinstance(message, (PositionPack, PositionReport)):
        return message.position
    return message.physics.position if isinstance(message, ObjectDescription) else None


def movement_in(message: Message) -> Movement | None:
    if isinstance(message, (UpdateMotion, PositionAndMovement)):
        return message.movement
    return message.physics.movement if isinstance(message, ObjectDescription) else None


def unknown_index_in(message: Message) -> int | None:
    """The first of a message's motion indexes that is past the list of motions."""
    movement = movement_in(message)
    if isinstance(message, MoveToState):
        indexes = [action.command_index for action in message.raw_state.actions]
    elif isinstance(movement, InterpretedMovement):
        indexes = [movement.style_index, *movement.state.unknown_indexes()]
    else:
        return None if movement is None else movement.style_index
    for index in indexes:
        if index is not None:
            return index
    return None
