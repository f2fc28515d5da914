"""Lines of text, in UTF-8, from columns of packed numbers, each of 8 bytes."""

from typing import Final, final

from librt.strings import BytesWriter, read_f64_le, read_i64_le
from mypy_extensions import i64

from acmotion.core.columns.decimals import write_fixed, write_integer, write_shortest
from acmotion.core.columns.labels import Labels
from acmotion.core.space.scalars import is_finite

ITEM_BYTES: Final = 8


class Cells:
    """A column of integers. `lead` is the text that comes before each of its cells."""

    def __init__(self, lead: str, data: bytes) -> None:
        self.lead: Final = lead.encode()
        self.data: Final = data

    def write(self, out: BytesWriter, offset: i64) -> None:
        write_integer(out, read_i64_le(self.data, offset))


@final
class FloatCells(Cells):
    """With no `places`, a number has as many digits as it needs."""

    def __init__(self, lead: str, data: bytes, places: int | None, missing: str) -> None:
        super().__init__(lead, data)
        self._places: Final[i64] = -1 if places is None else places
        self._missing: Final = missing.encode()

    def write(self, out: BytesWriter, offset: i64) -> None:
        value = read_f64_le(self.data, offset)
        if not is_finite(value):
            out.write(self._missing)
        elif self._places < 0:
            write_shortest(out, value)
        else:
            write_fixed(out, value, self._places)


@final
class CodedCells(Cells):
    def __init__(self, lead: str, data: bytes, labels: Labels) -> None:
        super().__init__(lead, data)
        self._labels: Final = labels

    def write(self, out: BytesWriter, offset: i64) -> None:
        text = self._labels.of(read_i64_le(self.data, offset))
        if text is not None:
            out.write(text)


def lines_of(columns: list[Cells], line_end: str) -> bytes:
    out, end = BytesWriter(), line_end.encode()
    for offset in range(0, i64(len(columns[0].data)), ITEM_BYTES):
        for column in columns:
            out.write(column.lead)
            column.write(out, offset)
        out.write(end)
    return out.getvalue()
