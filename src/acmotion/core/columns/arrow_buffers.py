"""Columns of packed numbers, each of 8 bytes, as the buffers that Arrow lays its arrays out in."""

from typing import Final, final

from librt.strings import BytesWriter, read_f64_le, read_i64_le, write_i32_le
from mypy_extensions import i32, i64, u8

from acmotion.core.columns.labels import Labels
from acmotion.core.columns.line_writer import ITEM_BYTES
from acmotion.core.space.scalars import is_finite


@final
class Bitmap:
    """Eight truths to a byte, from the lowest bit up."""

    def __init__(self) -> None:
        self._bytes: Final = BytesWriter()
        self._byte: i64 = 0
        self._bits: i64 = 0

    def add(self, is_set: bool) -> None:
        if is_set:
            self._byte |= 1 << self._bits
        self._bits += 1
        if self._bits == 8:
            self._end_byte()

    def finish(self) -> bytes:
        self._end_byte()
        return self._bytes.getvalue()

    def _end_byte(self) -> None:
        self._bytes.append(u8(self._byte))
        self._byte = self._bits = 0


def nonzero_bitmap(integers: bytes) -> bytes:
    bitmap = Bitmap()
    for offset in range(0, i64(len(integers)), ITEM_BYTES):
        bitmap.add(read_i64_le(integers, offset) != 0)
    return bitmap.finish()


def finite_bitmap(floats: bytes) -> bytes:
    bitmap = Bitmap()
    for offset in range(0, i64(len(floats)), ITEM_BYTES):
        bitmap.add(is_finite(read_f64_le(floats, offset)))
    return bitmap.finish()


def string_buffers(codes: bytes, labels: Labels) -> list[bytes]:
    """Which rows have a text, where each begins and ends, and the texts end to end."""
    present, bounds, texts = Bitmap(), BytesWriter(), BytesWriter()
    write_i32_le(bounds, 0)
    for offset in range(0, i64(len(codes)), ITEM_BYTES):
        label = labels.of(read_i64_le(codes, offset))
        present.add(not label.is_missing)
        texts.write(label.utf8)
        write_i32_le(bounds, i32(len(texts)))
    return [present.finish(), bounds.getvalue(), texts.getvalue()]
