"""Which object is the capturing player, as far as the messages so far can tell."""

from typing import Final, final

from acmotion.core.inbound.creation import is_player_id
from acmotion.core.inbound.inbound import Inbound
from acmotion.core.inbound.server_object import ServerObject
from acmotion.core.messages.actions import PositionReport
from acmotion.core.messages.counters import is_newer
from acmotion.core.messages.message import Message
from acmotion.core.messages.updates import PositionPack
from acmotion.core.replay.captured_player import hold_keys
from acmotion.core.replay.object_table import UNKNOWN_PLAYER_ID, ObjectTable
from acmotion.core.replay.stand_ins import StandIns
from acmotion.core.space.position import Position

ECHO_RANGE_M: Final = 20.0  # the server's idea of the player trails the client's by up to 9 m


@final
class PlayerIdentity:
    """Each method returns the messages that were waiting for a body that it has made."""

    def __init__(self, inbound: Inbound, table: ObjectTable, stand_ins: StandIns) -> None:
        self._inbound: Final = inbound
        self._table: Final = table
        self._stand_ins: Final = stand_ins

    def player(self) -> ServerObject | None:
        player_id = self._inbound.player_id
        return self._inbound.find(player_id) if player_id else None

    def begin_session(self) -> None:
        """A client that enters the world for a second time has forgotten the first."""
        world = self._inbound.world
        player = self._table.player
        if world.player is not None and player is not None and player.last_report is not None:
            for body in list(world.in_order):
                world.remove(body)
            self._inbound.abilities.run_rate = 1.0

    def declare(self, object_id: int) -> list[Message]:
        """The server has said who the player is."""
        inbound = self._inbound
        if object_id == inbound.player_id or object_id == UNKNOWN_PLAYER_ID:
            return []
        unknown = inbound.find(UNKNOWN_PLAYER_ID)
        inbound.set_player(object_id)
        if unknown is None:
            return []
        if inbound.find(object_id) is None:
            return self._rename(unknown, object_id)
        inbound.world.remove(unknown.body)
        return []

    def hear_server(self, message: PositionPack) -> list[Message]:
        """A position that carries the client's own stamps gives the player's id away."""
        unknown = self._inbound.find(UNKNOWN_PLAYER_ID)
        if (
            unknown is not None
            and is_player_id(message.object_id)
            and _is_echo(unknown, message.position, message.instance_seq, message.teleport_seq)
        ):
            return self.declare(message.object_id)
        return []

    def hear_client(self, report: PositionReport) -> list[Message]:
        """See that the player has a body."""
        inbound = self._inbound
        if inbound.player_id == 0:
            inbound.set_player(self._recognise(report))
        player = self.player()
        if player is not None:
            if not is_newer(report.instance_seq, player.stamps.instance):
                return []
            inbound.world.remove(player.body)
        return self._stand_ins.create(
            inbound.player_id,
            report.position,
            report.instance_seq,
            report.teleport_seq,
            report.force_position_seq,
        )

    def _recognise(self, report: PositionReport) -> int:
        for body in self._inbound.world.in_order:
            known = self._inbound.find(body.id) if is_player_id(body.id) else None
            if known and _is_echo(known, report.position, report.instance_seq, report.teleport_seq):
                return body.id
        return UNKNOWN_PLAYER_ID

    def _rename(self, unknown: ServerObject, object_id: int) -> list[Message]:
        """A body cannot change its id, so a new one takes over where and what the old one was."""
        tracked = self._table.by_id[UNKNOWN_PLAYER_ID]
        last_report = tracked.last_report
        old = unknown.body
        position = old.position()
        stamps = unknown.stamps
        self._stand_ins.dismiss(UNKNOWN_PLAYER_ID)
        self._table.rename_unknown_player(object_id)
        waiting = self._stand_ins.create(
            object_id, position, stamps.instance, stamps.teleport, stamps.force_position
        )
        tracked.last_report = last_report
        hold_keys(tracked.body, old.need_interpreter().raw)
        tracked.body.need_interpreter().manager.flush()  # it is already under way
        return waiting


def _is_echo(known: ServerObject, position: Position, instance: int, teleport: int) -> bool:
    return (
        known.stamps.instance == instance
        and known.stamps.teleport == teleport
        and known.body.position().distance_to(position) <= ECHO_RANGE_M
    )
