"""Lines of text from columns of packed numbers, each of 8 bytes."""

from collections.abc import Callable
from math import isinf, isnan
from typing import Final, final

from librt.strings import StringWriter, read_f64_le, read_i64_le

from acmotion.core.columns.decimals import write_fixed, write_integer, write_shortest

ITEM_BYTES: Final = 8


class Cells:
    """A column of integers. `lead` is the text that comes before each of its cells."""

    def __init__(self, lead: str, data: bytes) -> None:
        self.lead: Final = lead
        self.data: Final = data

    def write(self, out: StringWriter, offset: int) -> None:
        write_integer(out, read_i64_le(self.data, offset))


@final
class FloatCells(Cells):
    """With no `places`, a number has as many digits as it needs."""

    def __init__(self, lead: str, data: bytes, places: int | None, missing: str) -> None:
        super().__init__(lead, data)
        self._places: Final = -1 if places is None else places
        self._missing: Final = missing

    def write(self, out: StringWriter, offset: int) -> None:
        value = read_f64_le(self.data, offset)
        if isnan(value) or isinf(value):
            out.write(self._missing)
        elif self._places < 0:
            write_shortest(out, value)
        else:
            write_fixed(out, value, self._places)


@final
class CodedCells(Cells):
    """`text_of` is asked once for each distinct code."""

    def __init__(self, lead: str, data: bytes, text_of: Callable[[int], str]) -> None:
        super().__init__(lead, data)
        self._text_of: Final = text_of
        self._texts: Final[dict[int, str]] = {}
        self._last_code = 0
        self._last_text = ""

    def write(self, out: StringWriter, offset: int) -> None:
        code: int = read_i64_le(self.data, offset)
        if code != self._last_code or not offset:
            text = self._texts.get(code)
            if text is None:
                text = self._texts[code] = self._text_of(code)
            self._last_code = code
            self._last_text = text
        out.write(self._last_text)


def lines_of(columns: list[Cells], line_end: str) -> str:
    out = StringWriter()
    for offset in range(0, len(columns[0].data), ITEM_BYTES):
        for column in columns:
            out.write(column.lead)
            column.write(out, offset)
        out.write(line_end)
    return out.getvalue()
