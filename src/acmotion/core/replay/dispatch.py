"""Applying one message of a capture, from either direction, at the world's present time."""

from typing import Final, final

from acmotion.core.body.commit import leave_world
from acmotion.core.content.flags import MISSILE, NO_DRAW
from acmotion.core.inbound.creation import is_player_id
from acmotion.core.inbound.inbound import APPLIED, REJECTED, STALE, Inbound
from acmotion.core.inbound.server_object import ServerObject
from acmotion.core.inbound.translate import unit_position
from acmotion.core.inbound.validation import is_sound
from acmotion.core.messages.actions import Jump, MoveToState, PositionReport
from acmotion.core.messages.message import GameEvent, Message, ObjectMessage
from acmotion.core.messages.objects import DeleteObject, ObjectDescription, PlayerCreate, SetState
from acmotion.core.messages.updates import (
    PositionAndMovement,
    PositionPack,
    UpdateMotion,
    VectorUpdate,
)
from acmotion.core.replay import captured_player
from acmotion.core.replay.fix import Fix, ReportedPosition, epoch_of
from acmotion.core.replay.object_table import UNKNOWN_PLAYER_ID, ObjectTable
from acmotion.core.replay.observer import Snapshot, Step
from acmotion.core.replay.player_identity import PlayerIdentity
from acmotion.core.replay.stand_ins import StandIns
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.core.space.cells import NOWHERE


@final
class Dispatcher:
    def __init__(self, inbound: Inbound, table: ObjectTable) -> None:
        self._inbound: Final = inbound
        self._table: Final = table
        self._stand_ins: Final = StandIns(inbound, table)
        self._identity: Final = PlayerIdentity(inbound, table, self._stand_ins)

    def overhear(self, event: GameEvent) -> None:
        """Whatever a game event says, it is addressed to the player."""
        if is_player_id(event.object_id):
            self._deliver_all(self._identity.declare(event.object_id))

    def apply(self, step: Step) -> None:
        """Fill in the step with what its message did."""
        message = step.record.message
        if not is_sound(message):
            step.outcome = REJECTED
            if isinstance(message, ObjectMessage):
                step.tracked = self._table.by_id.get(message.object_id)
        elif isinstance(message, PositionReport):
            self._from_client(step, message)
        elif isinstance(message, ObjectMessage) and message.object_id != UNKNOWN_PLAYER_ID:
            self._from_server(step, message)

    def _from_client(self, step: Step, report: PositionReport) -> None:
        self._deliver_all(self._identity.hear_client(report))
        player = self._identity.player()
        if player is None or report.instance_seq != player.stamps.instance:
            step.outcome = STALE
            return
        body = player.body
        self._before(step, body.id)
        step.outcome = STALE if captured_player.is_behind(report, player.stamps) else APPLIED
        if step.outcome == APPLIED:
            self._follow_report(step, player, report)
        if isinstance(report, MoveToState):
            captured_player.take_keys(body, report)
        elif isinstance(report, Jump) and step.outcome == APPLIED:
            captured_player.launch(body, report)
        self._after(step, body.id)

    def _follow_report(self, step: Step, player: ServerObject, report: PositionReport) -> None:
        # The client's stamps are ahead only if the capture lost the server's message.
        player.stamps.teleport = report.teleport_seq
        player.stamps.force_position = report.force_position_seq
        position = unit_position(report.position)
        contact = captured_player.has_contact(report)
        epoch = epoch_of(report.teleport_seq, report.force_position_seq)
        _note_report(step, ReportedPosition(step.time, position, contact, epoch))
        captured_player.snap(player.body, position, contact)

    def _from_server(self, step: Step, message: ObjectMessage) -> None:
        id = message.object_id
        if isinstance(message, PlayerCreate):
            self._identity.begin_session()
            self._deliver_all(self._identity.declare(id))
        elif isinstance(message, PositionPack):
            self._deliver_all(self._identity.hear_server(message))
        self._before(step, id)
        if isinstance(message, PositionPack):
            self._position(step, message)
        else:
            step.outcome = self._deliver(message)
        self._after(step, id)

    def _position(self, step: Step, message: PositionPack) -> None:
        id = message.object_id
        teleport = message.teleport_seq
        force = message.force_position_seq
        if self._stand_ins.is_needed(id, message.instance_seq):
            self._deliver_all(
                self._stand_ins.create(id, message.position, message.instance_seq, teleport, force)
            )
            step.tracked = self._table.by_id.get(id)
            step.before = None
        known = self._inbound.find(id)
        stamp = 0 if known is None else known.stamps.position
        step.outcome = self._deliver(message)
        is_fresh = step.before is None or (known is not None and known.stamps.position != stamp)
        if step.outcome == APPLIED and is_fresh and id != self._inbound.player_id:
            position = unit_position(message.position)
            _note_report(
                step,
                ReportedPosition(step.time, position, message.contact, epoch_of(teleport, force)),
            )

    def _deliver_all(self, messages: list[Message]) -> None:
        for message in messages:
            self._deliver(message)

    def _deliver(self, message: Message) -> int:
        """Hand a server's message to the world."""
        inbound = self._inbound
        if not isinstance(message, ObjectMessage):
            return inbound.receive(message)
        id = message.object_id
        news = self._stand_ins.dismiss(id) if isinstance(message, ObjectDescription) else []
        self._stand_ins.expect(id, message)
        outcome = inbound.receive(message)
        for earlier in news:
            inbound.receive(earlier)
        if outcome == APPLIED:
            self._learn_from(message)
        return outcome

    def _learn_from(self, message: ObjectMessage) -> None:
        player = self._inbound.world.player
        if isinstance(message, DeleteObject):
            self._stand_ins.note_deletion(message.object_id, message.instance_seq)
        elif isinstance(message, SetState):
            self._ground_if_spent(message.object_id)
        elif isinstance(message, PositionAndMovement):
            self._learn_from(message.motion())
        elif isinstance(message, UpdateMotion) and player and message.object_id == player.id:
            captured_player.learn_run_rate(player, message.movement)

    def _ground_if_spent(self, object_id: int) -> None:
        """A server hides a missile that has hit something, and may never delete it."""
        body = self._inbound.world.bodies.get(object_id)
        if body is not None and body.state & MISSILE and body.state & NO_DRAW:
            leave_world(body)

    def _before(self, step: Step, object_id: int) -> None:
        """Bring the object up to the message's own time, with a short last quantum."""
        self._table.admit_new()
        tracked = step.tracked = self._table.by_id.get(object_id)
        known = self._inbound.find(object_id)
        if tracked is None or known is None:
            return
        body = known.body
        if body.active:
            self._inbound.world.update_one(body)
            tracked.odometer.follow(body)
        step.before = Snapshot(body)

    def _after(self, step: Step, object_id: int) -> None:
        self._table.admit_new()
        tracked = step.tracked = self._table.by_id.get(object_id)
        known = self._inbound.find(object_id)
        if tracked is None:
            return
        tracked.last_time = step.time
        if step.outcome == APPLIED:
            _note_packet(tracked, step)
        if known is not None:
            body = known.body
            step.after = Snapshot(body)
            tracked.odometer.skip_to(body)
            if body.in_cell and body.parent is None and not body.in_real_geometry():
                tracked.used_level_floor = True


def _note_report(step: Step, last_report: ReportedPosition) -> None:
    tracked = step.tracked
    if tracked is None:
        return
    if step.before is not None and step.before.position.cell != NOWHERE:
        step.fix = Fix(step.before.position, last_report, tracked.last_report)
    tracked.last_report = last_report


def _note_packet(tracked: TrackedObject, step: Step) -> None:
    message = step.record.message
    if isinstance(message, (PositionPack, PositionReport, ObjectDescription)):
        tracked.position_packet = step.record.packet
    if isinstance(message, (UpdateMotion, PositionAndMovement)):
        tracked.has_motion = True
        tracked.motion_packet = step.record.packet
    elif isinstance(message, (MoveToState, Jump, VectorUpdate, ObjectDescription)):
        tracked.motion_packet = step.record.packet
