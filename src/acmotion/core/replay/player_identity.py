"""Which object is the capturing player, as far as the messages so far can tell."""

from typing import Final, final

from acmotion.core.inbound.client_world import ClientWorld
from acmotion.core.inbound.creation import is_player_id
from acmotion.core.inbound.server_object import ServerObject
from acmotion.core.messages.actions import PositionReport
from acmotion.core.messages.counters import is_newer
from acmotion.core.messages.updates import PositionPack
from acmotion.core.replay.object_table import UNKNOWN_PLAYER_ID, ObjectTable
from acmotion.core.replay.stand_ins import StandIns
from acmotion.core.space.position import Position

ECHO_RANGE_M: Final = 20.0  # The server's idea of the player trails the client's by up to 9 m.


@final
class PlayerIdentity:
    def __init__(self, client: ClientWorld, table: ObjectTable, stand_ins: StandIns) -> None:
        self._inbound: Final = client.inbound
        self._table: Final = table
        self._stand_ins: Final = stand_ins

    def begin_session(self) -> None:
        """A client that enters the world for a second time has forgotten the first."""
        world = self._inbound.world
        player = self._table.player
        if world.player is not None and player is not None and player.last_report is not None:
            for body in list(world.in_order):
                world.remove(body)
            self._inbound.abilities.run_rate = 1.0

    def declare(self, object_id: int) -> None:
        """The server has said who the player is."""
        inbound = self._inbound
        if object_id == inbound.player_id or object_id == UNKNOWN_PLAYER_ID:
            return
        unknown = inbound.find(UNKNOWN_PLAYER_ID)
        inbound.set_player(object_id)
        if unknown is not None and inbound.find(object_id) is None:
            self._stand_ins.rename(unknown, object_id)
        elif unknown is not None:
            inbound.world.remove(unknown.body)
        self._table.note_player()

    def hear_server(self, message: PositionPack) -> None:
        """A position that carries the client's own stamps gives the player's id away."""
        unknown = self._inbound.find(UNKNOWN_PLAYER_ID)
        if (
            unknown is not None
            and is_player_id(message.object_id)
            and _is_echo(unknown, message.position, message.instance_seq, message.teleport_seq)
        ):
            self.declare(message.object_id)

    def hear_client(self, report: PositionReport) -> None:
        """Give the player a stand-in, unless it has a body of this instance or a newer one."""
        inbound = self._inbound
        if inbound.player_id == 0:
            inbound.set_player(self._recognise(report))
            self._table.note_player()
        player = inbound.find(inbound.player_id)
        if player is not None:
            if not is_newer(report.instance_seq, player.stamps.instance):
                return
            inbound.world.remove(player.body)
        self._stand_ins.create(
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


def _is_echo(known: ServerObject, position: Position, instance: int, teleport: int) -> bool:
    return (
        known.stamps.instance == instance
        and known.stamps.teleport == teleport
        and known.body.position().distance_to(position) <= ECHO_RANGE_M
    )
