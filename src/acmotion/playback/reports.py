"""The table of every position that a capture's messages carry."""

from typing import Any, NamedTuple

from acmotion.core.inbound.translate import unit_position
from acmotion.core.messages.actions import PositionReport
from acmotion.core.messages.contents import position_in
from acmotion.core.messages.message import Message, ObjectMessage
from acmotion.core.messages.objects import ObjectDescription
from acmotion.core.messages.updates import PositionPack
from acmotion.core.replay.captured_player import has_contact
from acmotion.core.replay.object_table import UNKNOWN_PLAYER_ID
from acmotion.core.replay.observer import Observer, Step
from acmotion.core.replay.sent_positions import UNSOUND
from acmotion.core.space.cells import NOWHERE, world_point
from acmotion.core.space.position import Position
from acmotion.export.schema import Batch, Column, Schema, Type, id_column
from acmotion.playback.outputs import Output, metre_columns
from acmotion.playback.run import Run

STAMPS = ("instance_seq", "position_seq", "teleport_seq", "force_position_seq")
REPORT_SCHEMA = Schema(
    "replay_reports",
    [
        Column("packet", Type.INTEGER),
        Column("time", Type.FLOAT, 6),
        id_column("object_id"),
        *(Column(name, Type.TEXT) for name in ("name", "source", "type", "status")),
        id_column("cell"),
        *metre_columns("x", "y", "z", "world_x", "world_y"),
        Column("heading", Type.FLOAT, 2),
        *(Column(name, Type.FLOAT, 6) for name in ("qw", "qx", "qy", "qz")),
        Column("contact", Type.BOOLEAN),
        *(Column(name, Type.INTEGER) for name in STAMPS),
    ],
)


class ReportRow(NamedTuple):
    """A position as it was sent. docs/replay.md describes the fields."""

    packet: int
    time: float
    object_id: int
    name: str | None
    source: str
    type: str
    status: str
    cell: int
    x: float
    y: float
    z: float
    world_x: float | None
    world_y: float | None
    heading: float | None
    qw: float
    qx: float
    qy: float
    qz: float
    contact: bool | None
    instance_seq: int
    position_seq: int | None
    teleport_seq: int
    force_position_seq: int


class ReportOutput(Output):
    schema = REPORT_SCHEMA

    def __init__(self, run: Run) -> None:
        self._collector = run.add(_ReportCollector(run))

    def waiting(self) -> int:
        return len(self._collector.sent)

    def take(self) -> Batch:
        """Rows are made late, so that they have the ids and names that have been learnt since."""
        sent, self._collector.sent = self._collector.sent, []
        return list(zip(*(_row(*each) for each in sent), strict=True))

    def rows(self, batch: Batch) -> list[Any]:
        return list(map(ReportRow, *batch))


class _ReportCollector(Observer):
    def __init__(self, run: Run) -> None:
        super().__init__()
        self.sent: list[tuple[Step, Position, int]] = []
        self._selection = run.selection
        self._inbound = run.replayer.client.inbound

    def on_message(self, step: Step) -> None:
        message = step.record.message
        position = position_in(message)
        if position is None or not self._selection.covers(step.time):
            return
        player_id = self._inbound.player_id or UNKNOWN_PLAYER_ID
        id = message.object_id if isinstance(message, ObjectMessage) else player_id
        if self._selection.wants(id, _name(step), id == player_id):
            self.sent.append((step, position, id))


def _row(step: Step, position: Position, id: int) -> ReportRow:
    message = step.record.message
    is_somewhere = step.position_status != UNSOUND and position.cell != NOWHERE
    stamped = message.physics if isinstance(message, ObjectDescription) else message
    return ReportRow._make(
        (
            step.record.packet,
            step.time,
            id if step.tracked is None else step.tracked.id,
            _name(step) or None,
            "server" if step.record.from_server else "client",
            message.type,
            step.position_status,
            position.cell,
            *position.origin,
            *(_on_the_map(position) if is_somewhere else (None, None, None)),
            *position.rotation,
            _contact(message),
            *(getattr(stamped, name, None) for name in STAMPS),
        )
    )


def _name(step: Step) -> str:
    message = step.record.message
    if isinstance(message, ObjectDescription):
        return message.name
    return "" if step.tracked is None else step.tracked.name


def _on_the_map(position: Position) -> tuple[float, float, float]:
    x, y, _ = world_point(position.cell, position.origin)
    return x, y, unit_position(position).heading()


def _contact(message: Message) -> bool | None:
    if isinstance(message, PositionPack):
        return message.contact
    return has_contact(message) if isinstance(message, PositionReport) else None
