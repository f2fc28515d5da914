"""The trace, gathered as columns of packed numbers."""

from typing import Final, final

from librt.strings import BytesWriter, write_f64_le, write_i64_le

from acmotion.core.body.readout import playing
from acmotion.core.replay.observer import Observer
from acmotion.core.replay.selection import Selection
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.core.space.cells import world_point

# In `struct`'s notation: time, object id, object table index, cell, origin, world x and y, heading,
# speed, contact, stance, motion, animation and frame.
COLUMN_FORMATS: Final = "dqqqdddddddqqqqq"


@final
class TraceRecorder(Observer):
    """Without `idle`, an object has rows while it does something, and one as it comes to rest."""

    def __init__(self, selection: Selection, idle: bool) -> None:
        super().__init__(1)
        self.rows = 0  # This counts the rows gathered since they were last taken.
        self._selection: Final = selection
        self._idle: Final = idle
        self._columns: Final = [BytesWriter() for _ in COLUMN_FORMATS]

    def on_tick(self, tick: int, time: float, tracked_objects: list[TrackedObject]) -> None:
        if self._selection.covers(time):
            for tracked in tracked_objects:
                odometer = tracked.odometer
                if tracked.is_chosen and (self._idle or odometer.is_busy or odometer.was_busy):
                    self._add_row(time, tracked)

    def take_columns(self) -> list[bytes]:
        taken = [column.getvalue() for column in self._columns]
        for column in self._columns:
            column.truncate(0)
        self.rows = 0
        return taken

    def _add_row(self, time: float, tracked: TrackedObject) -> None:
        body = tracked.body
        node = body.sequence.current
        east, north, _up = world_point(body.cell, body.origin)
        stance, motion = playing(body)
        columns = self._columns
        write_f64_le(columns[0], time)
        write_i64_le(columns[1], tracked.id)
        write_i64_le(columns[2], tracked.index)
        write_i64_le(columns[3], body.cell)
        write_f64_le(columns[4], body.origin[0])
        write_f64_le(columns[5], body.origin[1])
        write_f64_le(columns[6], body.origin[2])
        write_f64_le(columns[7], east)
        write_f64_le(columns[8], north)
        write_f64_le(columns[9], body.heading())
        write_f64_le(columns[10], tracked.odometer.recent.speed())
        write_i64_le(columns[11], 1 if body.contact.is_set else 0)
        write_i64_le(columns[12], stance)
        write_i64_le(columns[13], motion)
        write_i64_le(columns[14], 0 if node is None else node.animation_id)
        write_i64_le(columns[15], body.sequence.frame)
        self.rows += 1
