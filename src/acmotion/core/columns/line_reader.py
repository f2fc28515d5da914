"""Reading lines that are laid out alike: the same text between values, in the same order.

A line that is not, or that has a value which its slot refuses, is left to a slower reader.
"""

from collections.abc import Callable
from math import isnan
from typing import Final, final

from acmotion.core.columns.decimals import read_number
from acmotion.errors import InputError

NOT_KEPT: Final = -1
_MOST_REMEMBERED: Final = 16_384  # texts, in each slot
_LONGEST_REMEMBERED: Final = 256  # characters


@final
class Slot:
    """One value, which goes to `index` in the row, and the text that follows it.

    `read` gives the value of a text, or raises InputError. It is not asked about a text that it has
    lately read, nor, if `is_number`, about a plain number.
    """

    def __init__(
        self, index: int, read: Callable[[str], object], is_number: bool, tail: str
    ) -> None:
        self.index: Final = index
        self.tail: Final = tail
        self._read: Final = read
        self._is_number: Final = is_number
        self._values: Final[dict[str, object]] = {}
        self._last_text = ""
        self._last_value: object = None

    def value(self, line: str, start: int, end: int) -> object:
        if 0 < end - start == len(self._last_text) and _holds(line, start, self._last_text):
            return self._last_value
        if self._is_number:
            number = read_number(line, start, end)
            if not isnan(number):
                return number
        text = line[start:end]
        value = self._values.get(text)
        if value is None and text not in self._values:
            value = self._read(text)
            if len(self._values) == _MOST_REMEMBERED:
                self._values.clear()
            if len(text) <= _LONGEST_REMEMBERED:
                self._values[text] = value
        self._last_text = text
        self._last_value = value
        return value


@final
class LineLayout:
    """`head` comes before the first slot. `blank` is the row before any slot has filled it."""

    def __init__(self, head: str, slots: list[Slot], blank: list[object]) -> None:
        self._head: Final = head
        self._slots: Final = slots
        self._row: Final = blank

    def read(self, line: str) -> tuple[object, ...] | None:
        if not _holds(line, 0, self._head):
            return None
        start = len(self._head)
        last = self._slots[-1]
        try:
            for slot in self._slots:
                end = len(line) - len(slot.tail) if slot is last else _find(line, start, slot.tail)
                if end < start or (slot is last and not _holds(line, end, slot.tail)):
                    return None
                value = slot.value(line, start, end)
                if slot.index != NOT_KEPT:
                    self._row[slot.index] = value
                start = end + len(slot.tail)
        except InputError:
            return None
        return tuple(self._row)


def _find(line: str, start: int, text: str) -> int:
    """`str.find` takes longer to get ready than this takes to pass a short value."""
    first = ord(text[0])
    for index in range(start, len(line)):
        if ord(line[index]) == first and _holds(line, index, text):
            return index
    return -1


def _holds(line: str, start: int, text: str) -> bool:
    if start + len(text) > len(line):
        return False
    for index in range(len(text)):
        if ord(line[start + index]) != ord(text[index]):
            return False
    return True
