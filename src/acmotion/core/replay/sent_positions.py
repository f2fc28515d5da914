"""What became of a position that a message carried, and what it adds to its object's record."""

from typing import Final

from acmotion.core.inbound.inbound import APPLIED, REJECTED, STALE
from acmotion.core.inbound.server_object import ServerObject
from acmotion.core.inbound.translate import unit_position
from acmotion.core.messages.actions import PositionReport
from acmotion.core.messages.contents import movement_in, position_in
from acmotion.core.messages.message import Message
from acmotion.core.messages.objects import ObjectDescription, ParentEvent, PickupEvent
from acmotion.core.messages.physics import Physics
from acmotion.core.messages.updates import PositionPack
from acmotion.core.replay.fix import epoch_of
from acmotion.core.replay.observer import Step
from acmotion.core.replay.reported_travel import ReportedTravel
from acmotion.core.replay.run_rates import run_rate_in
from acmotion.core.space.cells import NOWHERE

# The values of `Step.position_status`, which docs/replay.md describes.
TAKEN: Final = "applied"
ECHO: Final = "echo"
OVERTAKEN: Final = "stale"
UNSOUND: Final = "rejected"
UNUSED: Final = "unused"


def status_for(outcome: int) -> str:
    """The status of a position that shares the fate of its message."""
    if outcome == APPLIED:
        return TAKEN
    if outcome == STALE:
        return OVERTAKEN
    return UNSOUND if outcome == REJECTED else UNUSED


def status_of_description(physics: Physics, known: ServerObject) -> str:
    """An applied description may be of something that is carried, or that has since moved on."""
    if physics.parent is not None or physics.position is None or physics.position.cell == NOWHERE:
        return UNUSED
    return TAKEN if known.stamps.position == physics.position_seq else OVERTAKEN


def record(travel: ReportedTravel, step: Step, counts: bool) -> None:
    """Add an applied message. `counts` is false before the chosen stretch of time."""
    message = step.record.message
    if isinstance(message, (ParentEvent, PickupEvent)):
        travel.break_paths()
    movement = movement_in(message)
    if movement is not None:
        travel.run_speed.hear(movement, step.time)
    run_rate = run_rate_in(message)
    if run_rate is not None:
        travel.run_rate = run_rate
    sent = position_in(message)
    is_echo = step.position_status == ECHO
    if sent is not None and (is_echo or step.position_status == TAKEN):
        position = unit_position(sent)
        path = travel.by_server if step.record.from_server else travel.by_client
        path.extend(position, _epoch_in(message), counts)
        if not is_echo or travel.by_client.end is None:  # An echo trails the client's own reports.
            travel.note_place(position, counts)


def _epoch_in(message: Message) -> int:
    if isinstance(message, ObjectDescription):
        return epoch_of(message.physics.teleport_seq, message.physics.force_position_seq)
    assert isinstance(message, (PositionPack, PositionReport))
    return epoch_of(message.teleport_seq, message.force_position_seq)
