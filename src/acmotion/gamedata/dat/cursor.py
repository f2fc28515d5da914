"""The primitive types of a record, read with every count and number checked."""

import struct
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from acmotion.core.content.shapes import Sphere
from acmotion.core.space.position import Frame
from acmotion.core.space.rotation import identity, inner, normalised
from acmotion.core.space.vector import Vec

T = TypeVar("T")

LARGEST_MEASURE = 20_000.0  # metres, or their like; a real cloud has a radius of 14.3 km
UNIT_LENGTH_TOLERANCE = 0.001
FRAME_LAYOUT = "7f"


class DamageError(Exception):
    """What is wrong with some bytes. The container adds which file and record they are."""


def check_range(what: str, values: Iterable[float], limit: float = LARGEST_MEASURE) -> None:
    """Refuse numbers that would stall the engine or poison it with NaN."""
    for value in values:
        if not -limit <= value <= limit:
            raise DamageError(f"{what} is {value:g}; the limit is {limit:g} either way")


class Cursor:
    """A position in one record. Layouts are those of `struct`, little-endian and packed."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._offset = 0

    def take(self, size: int) -> bytes:
        start = self._offset
        if size > len(self._data) - start:
            raise DamageError(f"it needs {size} bytes at byte {start}, but has {len(self._data)}")
        self._offset += size
        return self._data[start : self._offset]

    def align(self) -> None:
        self.take(-self._offset % 4)

    def finish(self) -> None:
        if self._offset != len(self._data):
            raise DamageError(f"{len(self._data) - self._offset} bytes are left over at its end")

    def fields(self, layout: str) -> tuple[Any, ...]:
        layout = f"<{layout}"
        return struct.unpack(layout, self.take(struct.calcsize(layout)))

    def rows(self, layout: str, count: int) -> Iterator[tuple[Any, ...]]:
        layout = f"<{layout}"
        return struct.iter_unpack(layout, self.take(struct.calcsize(layout) * self.fit(count)))

    def integers(self, code: str, count: int) -> list[int]:
        return list(self.fields(f"{self.fit(count)}{code}"))

    def u8(self) -> int:
        return self.take(1)[0]

    def u16(self) -> int:
        return int.from_bytes(self.take(2), "little")

    def u32(self) -> int:
        return int.from_bytes(self.take(4), "little")

    def fit(self, count: int) -> int:
        """Return a count, if there is at least a byte left for each item."""
        left = len(self._data) - self._offset
        if count > left:
            raise DamageError(
                f"a count of {count} near byte {self._offset} cannot fit in the {left} bytes left"
            )
        return count

    def count(self) -> int:
        return self.fit(self.u32())

    def list_of(self, read: Callable[["Cursor"], T]) -> list[T]:
        return [read(self) for _ in range(self.count())]

    def keyed(self, read: Callable[["Cursor"], T]) -> dict[int, T]:
        return {self.u32(): read(self) for _ in range(self.count())}

    def id_list(self) -> list[int]:
        return self.integers("I", self.u32())

    def skip_list(self, item_size: int) -> None:
        self.take(item_size * self.count())

    def compressed_uint(self) -> int:
        first = self.u8()
        if first < 0x80:
            return first
        high = (first & 0x3F) << 8 | self.u8()
        return high if first < 0xC0 else high << 16 | self.u16()

    def packed_id(self, base: int) -> int:
        first = self.u16()
        return base + (first if first < 0x8000 else (first & 0x3FFF) << 16 | self.u16())

    def string(self) -> str:
        size = self.u16()
        text = self.take(self.u32() if size == 0xFFFF else size)
        self.align()
        return text.removesuffix(b"\0").decode("cp1252", errors="replace")

    def measures(self, what: str, count: int) -> tuple[float, ...]:
        """Floats that the engine will use, so they must be of a sensible size."""
        values = self.fields(f"{count}f")
        check_range(what, values)
        return values

    def vector(self, what: str) -> Vec:
        x, y, z = self.measures(what, 3)
        return x, y, z

    def sphere(self) -> Sphere:
        x, y, z, radius = self.measures("a sphere's centre or radius", 4)
        return Sphere((x, y, z), radius)

    def pose_frames(self, count: int) -> list[Frame]:
        """Frames of parts or steps, whose rotations are normalised whatever their length."""
        rows = list(self.rows(FRAME_LAYOUT, count))
        check_range("a frame's origin", (value for row in rows for value in row[:3]))
        return [Frame(row[:3], normalised(row[3:])) for row in rows]

    def static_frame(self) -> Frame:
        """The frame of something that never moves, where a bad rotation means none."""
        origin = self.vector("a frame's origin")
        rotation = self.fields("4f")
        is_unit = abs(inner(rotation, rotation) - 1.0) <= UNIT_LENGTH_TOLERANCE
        return Frame(origin, normalised(rotation) if is_unit else identity())
