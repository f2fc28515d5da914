"""The rules for a message about a known object: each channel has its own stamp.

Each function returns whether the message was accepted.
"""

from mypy_extensions import mypyc_attr

from acmotion.core.body.commit import leave_world
from acmotion.core.body.family import attach, detach
from acmotion.core.body.requests import apply_payload
from acmotion.core.inbound.server_object import ServerObject
from acmotion.core.inbound.translate import payload_of, unit_position
from acmotion.core.messages.counters import is_newer
from acmotion.core.messages.objects import ParentEvent, PickupEvent, SetState
from acmotion.core.messages.updates import PositionPack, UpdateMotion, VectorUpdate
from acmotion.core.world import server_updates


@mypyc_attr(allow_interpreted_subclasses=True)
class PlayerListener:
    """Told what the server has done to the local player."""

    def forced(self) -> None:
        return

    def teleported(self) -> None:
        return

    def lost_control(self) -> None:
        return


def take_position(known: ServerObject, message: PositionPack, listener: PlayerListener) -> bool:
    body = known.body
    stamps = known.stamps
    is_local = body.is_local()
    is_forced = is_local and is_newer(message.force_position_seq, stamps.force_position)
    if is_forced:
        stamps.force_position = message.force_position_seq
    if is_newer(stamps.teleport, message.teleport_seq):
        return False
    position = unit_position(message.position)
    if is_forced:
        stamps.position = message.position_seq
        body.context.collider.note_report(body, position, message.contact)
        server_updates.force_position(body, position)
        listener.forced()
        return True
    if not _take_position_stamp(known, message.position_seq):
        return False
    detach(body)
    if body.sequence.current is None:
        body.placement = body.setup.placement(message.placement or 0)
    teleport = is_newer(message.teleport_seq, stamps.teleport)
    if teleport:
        stamps.teleport = message.teleport_seq
    if teleport or not is_local:
        body.context.collider.note_report(body, position, message.contact)
    server_updates.update_position(body, position, message.contact, teleport)
    if teleport and is_local:
        listener.teleported()
    return True


def take_motion(known: ServerObject, message: UpdateMotion, listener: PlayerListener) -> bool:
    stamps = known.stamps
    if not is_newer(message.movement_seq, stamps.movement):
        return False
    stamps.movement = message.movement_seq
    if is_newer(stamps.server_control, message.server_control_seq):
        return False
    stamps.server_control = message.server_control_seq
    is_local = known.body.is_local()
    if is_local and message.autonomous:
        return True  # This is only the echo of the player's own input.
    apply_payload(known.body, payload_of(message.movement), message.autonomous)
    if is_local:
        listener.lost_control()
    return True


def take_vector(known: ServerObject, message: VectorUpdate) -> bool:
    if not is_newer(message.vector_seq, known.stamps.vector):
        return False
    known.stamps.vector = message.vector_seq
    server_updates.update_vector(known.body, message.velocity, message.omega)
    return True


def take_state(known: ServerObject, message: SetState) -> bool:
    if not is_newer(message.state_seq, known.stamps.state):
        return False
    known.stamps.state = message.state_seq
    server_updates.set_state(known.body, message.physics_state)
    return True


def take_appearance(known: ServerObject, appearance: bytes, stamp: int) -> None:
    if is_newer(stamp, known.stamps.appearance):
        known.stamps.appearance = stamp
        known.body.appearance = appearance


def take_parent(child: ServerObject, parent: ServerObject, message: ParentEvent) -> bool:
    if not _take_position_stamp(child, message.position_seq):
        return False
    attach(child.body, parent.body, message.location)
    child.body.placement = child.body.setup.placement(message.placement)
    return True


def take_pickup(known: ServerObject, message: PickupEvent) -> bool:
    if not _take_position_stamp(known, message.position_seq):
        return False
    detach(known.body)
    leave_world(known.body)
    return True


def _take_position_stamp(known: ServerObject, stamp: int) -> bool:
    is_fresh = is_newer(stamp, known.stamps.position)
    if is_fresh:
        known.stamps.position = stamp
    return is_fresh
