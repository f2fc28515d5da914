"""A replay's tables, each gathered by an observer as it goes; and the trace and the fixes."""

from abc import ABC, abstractmethod
from functools import partial
from typing import Any, NamedTuple

from acmotion.core.content.commands import command_name
from acmotion.core.measure.trace import COLUMN_FORMATS, TraceRecorder
from acmotion.core.replay.observer import Observer, Step
from acmotion.core.replay.selection import Selection
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.export.schema import BATCH_ROWS, Batch, Column, Schema, Type, id_column, unpacked
from acmotion.playback.run import Run

METRE_DECIMALS = 4


class TraceRow(NamedTuple):
    """One object at one tick. docs/replay.md describes the fields."""

    time: float
    object_id: int
    name: str | None
    cell: int
    x: float
    y: float
    z: float
    world_x: float
    world_y: float
    heading: float
    speed: float
    contact: bool
    stance: str | None
    motion: str | None
    animation: int
    frame: int


class FixRow(NamedTuple):
    """A position report, and where the simulation had its object just before."""

    packet: int
    time: float
    object_id: int
    source: str
    predicted_cell: int
    predicted_x: float
    predicted_y: float
    predicted_z: float
    predicted_heading: float
    reported_cell: int
    reported_x: float
    reported_y: float
    reported_z: float
    reported_heading: float
    error_m: float


class Output(ABC):
    schema: Schema

    @abstractmethod
    def waiting(self) -> int:
        """How many rows have been gathered and not yet taken."""

    @abstractmethod
    def take(self) -> Batch: ...

    @abstractmethod
    def rows(self, batch: Batch) -> list[Any]: ...

    def is_full(self) -> bool:
        return self.waiting() >= BATCH_ROWS


def trace_schema(tracked_objects: list[TrackedObject]) -> Schema:
    return Schema(
        "replay_trace",
        [
            Column("time", Type.FLOAT, 4),
            id_column("object_id"),
            Column("name", Type.TEXT, label=lambda index: tracked_objects[index].name or None),
            id_column("cell"),
            *metre_columns("x", "y", "z", "world_x", "world_y"),
            Column("heading", Type.FLOAT, 2),
            Column("speed", Type.FLOAT, 3),
            Column("contact", Type.BOOLEAN),
            Column("stance", Type.TEXT, label=_command_label),
            Column("motion", Type.TEXT, label=_command_label),
            id_column("animation", zero_is_missing=True),
            Column("frame", Type.INTEGER),
        ],
    )


class TraceOutput(Output):
    def __init__(self, run: Run, idle: bool = False) -> None:
        self._recorder = run.add(TraceRecorder(run.selection, idle))
        self.schema = trace_schema(run.objects)

    def waiting(self) -> int:
        return self._recorder.rows

    def take(self) -> Batch:
        return unpacked(self._recorder.take_columns(), COLUMN_FORMATS)

    def rows(self, batch: Batch) -> list[Any]:
        return trace_rows(self.schema, batch)


def trace_rows(schema: Schema, batch: Batch) -> list[TraceRow]:
    values: list[Any] = list(batch)
    for index, column in enumerate(schema.columns):
        if column.name in ("name", "stance", "motion"):
            labels = {code: column.text_of(code) for code in set(values[index])}
            values[index] = map(labels.__getitem__, values[index])
        elif column.type is Type.BOOLEAN:
            values[index] = map(bool, values[index])
    # This is `TraceRow._make`, without a call of Python's for each row.
    return list(map(partial(tuple.__new__, TraceRow), zip(*values, strict=True)))


class FixOutput(Output):
    def __init__(self, run: Run) -> None:
        self._collector = run.add(_FixCollector(run.selection))
        self.schema = Schema(
            "replay_fixes",
            [
                Column("packet", Type.INTEGER),
                Column("time", Type.FLOAT, 6),
                id_column("object_id"),
                Column("source", Type.TEXT),
                *_pose("predicted"),
                *_pose("reported"),
                *metre_columns("error_m"),
            ],
        )

    def waiting(self) -> int:
        return len(self._collector.rows)

    def take(self) -> Batch:
        rows, self._collector.rows = self._collector.rows, []
        return [[row[index] for row in rows] for index in range(len(FixRow._fields))]

    def rows(self, batch: Batch) -> list[Any]:
        return list(map(FixRow, *batch))


class _FixCollector(Observer):
    def __init__(self, selection: Selection) -> None:
        super().__init__()
        self.rows: list[tuple[Any, ...]] = []
        self._selection = selection

    def on_message(self, step: Step) -> None:
        fix, tracked = step.fix, step.tracked
        if fix and tracked and tracked.is_chosen and self._selection.covers(step.time):
            source = "server" if step.record.from_server else "client"
            poses = (
                value
                for position in (fix.predicted, fix.reported.position)
                for value in (position.cell, *position.origin, position.heading())
            )
            self.rows.append((step.record.packet, step.time, tracked.id, source, *poses, fix.error))


def metre_columns(*names: str) -> list[Column]:
    return [Column(name, Type.FLOAT, METRE_DECIMALS) for name in names]


def _pose(prefix: str) -> list[Column]:
    return [
        id_column(f"{prefix}_cell"),
        *metre_columns(f"{prefix}_x", f"{prefix}_y", f"{prefix}_z"),
        Column(f"{prefix}_heading", Type.FLOAT, 2),
    ]


def _command_label(command: int) -> str | None:
    return command_name(command) if command else None
