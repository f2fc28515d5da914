"""Lines of text, in UTF-8, from columns of packed numbers, each of 8 bytes."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Final, final

from librt.strings import BytesWriter, read_f64_le, read_i64_le
from mypy_extensions import i64

from acmotion.core.columns.decimals import write_fixed, write_integer, write_shortest
from acmotion.core.columns.labels import Labels
from acmotion.core.space.scalars import is_finite

ITEM_BYTES: Final = 8


class Cells:
    """One column. Each cell is written with its `lead`, the text that comes before it."""

    def __init__(self, data: bytes) -> None:
        self.data: Final = data

    @abstractmethod
    def write(self, out: BytesWriter, offset: i64) -> None: ...


@final
class IntegerCells(Cells):
    def __init__(self, lead: str, data: bytes) -> None:
        super().__init__(data)
        self._lead: Final = lead.encode()

    def write(self, out: BytesWriter, offset: i64) -> None:
        out.write(self._lead)
        write_integer(out, read_i64_le(self.data, offset))


@final
class FloatCells(Cells):
    """With no `places`, a number has as many digits as it needs."""

    def __init__(self, lead: str, data: bytes, places: int | None, missing: str) -> None:
        super().__init__(data)
        self._lead: Final = lead.encode()
        self._places: Final[i64] = -1 if places is None else places
        self._missing: Final = (lead + missing).encode()
        self._zero: Final = (lead + format(0.0, "" if places is None else f".{places}f")).encode()

    def write(self, out: BytesWriter, offset: i64) -> None:
        if read_i64_le(self.data, offset) == 0:  # The bits tell 0.0 from -0.0.
            out.write(self._zero)
            return
        value = read_f64_le(self.data, offset)
        if not is_finite(value):
            out.write(self._missing)
            return
        out.write(self._lead)
        if self._places < 0:
            write_shortest(out, value)
        else:
            write_fixed(out, value, self._places)


@final
class CodedCells(Cells):
    """`text_of` gives a code's text with its lead."""

    def __init__(self, data: bytes, text_of: Callable[[int], str]) -> None:
        super().__init__(data)
        self._labels: Final = Labels(text_of)

    def write(self, out: BytesWriter, offset: i64) -> None:
        out.write(self._labels.of(read_i64_le(self.data, offset)).utf8)


def lines_of(columns: list[Cells], line_end: str) -> bytes:
    out, end = BytesWriter(), line_end.encode()
    for offset in range(0, i64(len(columns[0].data)), ITEM_BYTES):
        for column in columns:
            column.write(out, offset)
        out.write(end)
    return out.getvalue()
