"""Applying one message of a capture, from either direction, at the world's present time."""

from typing import Final, final

from acmotion.core.inbound.client_world import ClientWorld
from acmotion.core.inbound.creation import is_player_id
from acmotion.core.inbound.inbound import APPLIED, REJECTED, STALE
from acmotion.core.inbound.server_object import ServerObject
from acmotion.core.inbound.translate import unit_position
from acmotion.core.inbound.validation import is_sound
from acmotion.core.messages.actions import Jump, MoveToState, PositionReport
from acmotion.core.messages.message import ObjectMessage
from acmotion.core.messages.objects import ObjectDescription, PlayerCreate
from acmotion.core.messages.updates import (
    PositionAndMovement,
    PositionPack,
    UpdateMotion,
    VectorUpdate,
)
from acmotion.core.replay import captured_player, sent_positions
from acmotion.core.replay.fix import Fix, ReportedPosition, epoch_of
from acmotion.core.replay.object_table import UNKNOWN_PLAYER_ID, ObjectTable
from acmotion.core.replay.observer import Snapshot, Step
from acmotion.core.replay.player_identity import PlayerIdentity
from acmotion.core.replay.selection import Selection
from acmotion.core.replay.stand_ins import StandIns
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.core.space.cells import NOWHERE
from acmotion.core.traffic.traffic import Record


@final
class Dispatcher:
    def __init__(self, client: ClientWorld, table: ObjectTable, selection: Selection) -> None:
        self._inbound: Final = client.inbound
        self._client: Final = client
        self._table: Final = table
        self._selection: Final = selection
        self._has_heard_client = False
        self._has_heard_keys_echoed = False
        self._stand_ins: Final = StandIns(client, table)
        self._identity: Final = PlayerIdentity(client, table, self._stand_ins)

    def apply(self, record: Record) -> Step:
        """Apply a message that concerns motion, and say what it did."""
        step = Step(record, self._client.world.now)
        message = record.message
        if not is_sound(message):
            step.outcome = REJECTED
            if isinstance(message, ObjectMessage):
                step.tracked = self._table.by_id.get(message.object_id)
        elif isinstance(message, PositionReport):
            self._from_client(step, message)
        elif isinstance(message, ObjectMessage) and message.object_id != UNKNOWN_PLAYER_ID:
            self._from_server(step, message)
        step.position_status = step.position_status or sent_positions.status_for(step.outcome)
        self._take_stock(step)
        return step

    def name_player(self, object_id: int) -> None:
        if is_player_id(object_id):
            self._identity.declare(object_id)

    def forget_gone(self, before: float) -> None:
        for object_id in self._table.forget_gone(before):
            self._stand_ins.forget(object_id)

    def _from_client(self, step: Step, report: PositionReport) -> None:
        self._has_heard_client = True
        self._identity.hear_client(report)
        player = self._client.player()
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
            self._identity.declare(id)
        elif isinstance(message, PositionPack):
            self._identity.hear_server(message)
        elif isinstance(message, UpdateMotion) and id == self._inbound.player_id:
            self._has_heard_keys_echoed = self._has_heard_keys_echoed or message.autonomous
        self._before(step, id)
        if isinstance(message, PositionPack):
            self._position(step, message)
        else:
            step.outcome = self._stand_ins.deliver(message)
        known = self._inbound.find(id)
        if isinstance(message, ObjectDescription) and step.outcome == APPLIED and known is not None:
            step.position_status = sent_positions.status_of_description(message.physics, known)
        self._after(step, id)

    def _position(self, step: Step, message: PositionPack) -> None:
        id = message.object_id
        teleport = message.teleport_seq
        force = message.force_position_seq
        if self._stand_ins.is_needed(id, message.instance_seq):
            self._stand_ins.create(id, message.position, message.instance_seq, teleport, force)
            step.tracked = self._table.by_id.get(id)
            step.before = None
        known = self._inbound.find(id)
        stamp = 0 if known is None else known.stamps.position
        epoch = _epoch_now(known)
        step.outcome = self._stand_ins.deliver(message)
        if step.outcome != APPLIED:
            return
        is_player = id == self._inbound.player_id
        if is_player and _epoch_now(known) != epoch:
            return  # The server has moved the player, whatever the position's own stamp.
        if step.before is not None and (known is None or known.stamps.position == stamp):
            step.position_status = sent_positions.OVERTAKEN  # Only its motion was fresh.
        elif is_player:
            step.position_status = sent_positions.ECHO
            # A capture of the server's side alone has only these echoes to move the player by.
            if known is not None and self._has_heard_keys_echoed and not self._has_heard_client:
                captured_player.snap(known.body, unit_position(message.position), message.contact)
        else:
            position = unit_position(message.position)
            _note_report(
                step,
                ReportedPosition(step.time, position, message.contact, epoch_of(teleport, force)),
            )

    def _take_stock(self, step: Step) -> None:
        before = step.before
        after = step.after
        if before is None or after is None or before.in_cell != after.in_cell:
            self._table.relist()
        tracked = step.tracked
        if tracked is not None and after is not None and after.waypoints:
            tracked.odometer.expect_pull()
        if tracked is not None and step.fix is not None and self._selection.covers(step.time):
            tracked.reported.add(step.fix, tracked.odometer.running_since, tracked.body.scale)
        if tracked is not None and step.outcome == APPLIED and step.time <= self._selection.end:
            sent_positions.record(tracked.reported, step, self._selection.covers(step.time))

    def _before(self, step: Step, object_id: int) -> None:
        """Bring the object up to the message's own time, with a short last quantum."""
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
            if known.description is step.record.message:
                tracked.odometer.forget_place()  # To be created somewhere is not to move.
            tracked.odometer.skip_to(body)
            if body.in_cell and body.parent is None and not body.in_real_geometry():
                tracked.used_level_floor = True


def _epoch_now(known: ServerObject | None) -> int:
    return 0 if known is None else epoch_of(known.stamps.teleport, known.stamps.force_position)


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
