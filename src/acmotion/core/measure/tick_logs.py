"""A body's frames and places, tick by tick. They change too often to leave the core one by one."""

from typing import Final, final

from librt.strings import BytesWriter, read_i32_le, write_f32_le, write_i32_le
from mypy_extensions import i32, i64, u8

from acmotion.core.space.cells import CellId
from acmotion.core.space.rotation import Quat
from acmotion.core.space.vector import Vec

PLACE_NUMBERS: Final = 8  # x y z, w x y z, speed
LONG_NUMBER: Final = 255  # This byte says that four more hold the number.


@final
class PlaceLog:
    def __init__(self) -> None:
        self.count: i64 = 0
        self._tick: i64 = 0
        self._gaps: Final = BytesWriter()
        self._cells: Final = BytesWriter()
        self._numbers: Final = BytesWriter()

    def add(self, tick: i64, cell: CellId, origin: Vec, rotation: Quat, speed: float) -> None:
        write_i32_le(self._gaps, i32(tick - self._tick))
        write_i32_le(self._cells, i32(cell - (cell >> 31 << 32)))  # These are the same 32 bits.
        self._add_numbers(origin[0], origin[1], origin[2], rotation[0])
        self._add_numbers(rotation[1], rotation[2], rotation[3], speed)
        self._tick = tick
        self.count += 1

    def columns(self) -> tuple[bytes, bytes, bytes]:
        """The ticks between changes, the cells, and PLACE_NUMBERS binary32s for each."""
        return self._gaps.getvalue(), self._cells.getvalue(), self._numbers.getvalue()

    def _add_numbers(self, a: float, b: float, c: float, d: float) -> None:
        write_f32_le(self._numbers, a)
        write_f32_le(self._numbers, b)
        write_f32_le(self._numbers, c)
        write_f32_le(self._numbers, d)


@final
class FrameLog:
    """Each change of frame takes about two bytes."""

    def __init__(self) -> None:
        self.count: i64 = 0
        self._tick: i64 = 0
        self._packed: Final = BytesWriter()

    def add(self, tick: i64, frame: i64) -> None:
        self._write(tick - self._tick)
        self._write(frame)
        self._tick = tick
        self.count += 1

    def columns(self) -> tuple[bytes, bytes]:
        """The ticks between changes, and the frames, as little-endian 32-bit integers."""
        packed, gaps, frames = self._packed.getvalue(), BytesWriter(), BytesWriter()
        at: i64 = 0
        while at < len(packed):
            at = _widen(packed, _widen(packed, at, gaps), frames)
        return gaps.getvalue(), frames.getvalue()

    def _write(self, number: i64) -> None:
        if 0 <= number < LONG_NUMBER:
            self._packed.append(u8(number))
        else:
            self._packed.append(LONG_NUMBER)
            write_i32_le(self._packed, i32(number))


def _widen(packed: bytes, at: i64, out: BytesWriter) -> i64:
    """Copy one number, and return where the next begins."""
    number = packed[int(at)]
    if number == LONG_NUMBER:
        write_i32_le(out, read_i32_le(packed, at + 1))
        return at + 5
    write_i32_le(out, i32(number))
    return at + 1
