"""What the local player tells the server, and when."""

from math import inf
from typing import Final, final

from acmotion.core.collision.contact import Contact
from acmotion.core.inbound.server_object import ServerObject
from acmotion.core.inbound.translate import raw_state_to_send
from acmotion.core.messages.actions import AutonomousPosition, Jump, MoveToState, PositionReport
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import same_rotation, unrotate
from acmotion.core.space.scalars import EPSILON
from acmotion.core.space.vector import nearly_equal

HEARTBEAT_S: Final = 1.0


@final
class Reporter:
    def __init__(self) -> None:
        self.outbox: list[PositionReport] = []
        self.last_time = -inf
        self.last_position: Position | None = None
        self.last_contact: Final = Contact()

    def send_state(self, player: ServerObject) -> None:
        body = player.body
        interpreter = body.need_interpreter()
        state = MoveToState(
            raw_state_to_send(interpreter.raw),
            body.position(),
            contact=body.is_grounded(),
            standing_long_jump=interpreter.standing_long_jump,
        )
        self._send(player, state)
        self.last_time = body.context.now

    def send_jump(self, player: ServerObject, extent: float) -> None:
        body = player.body
        self._send(player, Jump(extent, unrotate(body.rotation, body.velocity), body.position()))

    def send_position(self, player: ServerObject) -> None:
        """Only a grounded player reports its position."""
        body = player.body
        if body.in_cell and body.is_grounded():
            position = self.last_position = body.position()
            self._send(player, AutonomousPosition(position))
            self.last_time = body.context.now
            self.last_contact.copy(body.contact)

    def is_position_due(self, player: ServerObject) -> bool:
        body = player.body
        last = self.last_position
        if last is None or last.cell != body.cell:
            return True
        if body.context.now - self.last_time > HEARTBEAT_S:
            return not (
                nearly_equal(last.origin, body.origin)
                and same_rotation(last.rotation, body.rotation)
            )
        return not (
            nearly_equal(self.last_contact.normal, body.contact.normal)
            and abs(self.last_contact.d - body.contact.d) <= EPSILON
        )

    def _send(self, player: ServerObject, report: PositionReport) -> None:
        stamps = player.stamps
        report.instance_seq = stamps.instance
        report.server_control_seq = stamps.server_control
        report.teleport_seq = stamps.teleport
        report.force_position_seq = stamps.force_position
        self.outbox.append(report)
