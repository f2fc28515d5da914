"""Every object's trace from one pass, so that asking for each in turn replays the capture once."""

import tempfile
import threading
import weakref
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator

from acmotion.core.columns.grouping import rows_by_key
from acmotion.core.measure.trace import COLUMN_FORMATS
from acmotion.export.schema import BATCH_ROWS, Batch, Schema, unpacked
from acmotion.playback.outputs import TraceRow

IN_MEMORY_BYTES = 32 * 2**20  # More than this goes to a temporary file.
TIME, OBJECT_ID = TraceRow._fields.index("time"), TraceRow._fields.index("object_id")
WIDTH = len(COLUMN_FORMATS)
BATCH_BYTES = BATCH_ROWS * WIDTH * 8


class StoredTraces:
    def __init__(self, schema: Schema, batches: Iterable[Batch]) -> None:
        self.schema = schema
        self._file = tempfile.SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._lock = threading.Lock()  # DuckDB reads tables on threads of its own.
        self._pieces: dict[int, list[tuple[int, int]]] = defaultdict(list)  # offsets and sizes
        for batch in batches:
            columns = list(map(bytes, batch))
            for object_id, rows in rows_by_key(columns, columns[OBJECT_ID]).items():
                self._pieces[object_id].append((self._file.tell(), len(rows)))
                self._file.write(rows)

    def batches(self, object_id: int, start: float, end: float) -> Iterator[Batch]:
        for rows in self._runs_of_rows(object_id):
            items = memoryview(rows).cast("d")
            times = items[TIME::WIDTH]
            first, last = bisect_left(times, start) * WIDTH, bisect_right(times, end) * WIDTH
            if first < last:
                columns = (items[first + index : last : WIDTH].tobytes() for index in range(WIDTH))
                yield unpacked(columns, COLUMN_FORMATS)

    def _runs_of_rows(self, object_id: int) -> Iterator[bytearray]:
        rows = bytearray()
        for offset, size in self._pieces.get(object_id, ()):
            with self._lock:
                self._file.seek(offset)
                rows += self._file.read(size)
            if len(rows) >= BATCH_BYTES:
                yield rows
                rows = bytearray()
        if rows:
            yield rows
