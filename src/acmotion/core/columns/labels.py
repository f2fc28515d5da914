"""The texts of a column whose values are codes."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

_SLOTS: Final = 1021  # A prime spreads ids out.


@final
class Label:
    def __init__(self, code: i64, text: str | None) -> None:
        self.code: Final = code
        self.is_missing: Final = text is None
        self.utf8: Final = b"" if text is None else text.encode()


@final
class Labels:
    """`text_of` is asked once for each distinct code. It gives None for a missing value."""

    def __init__(self, text_of: Callable[[int], str | None]) -> None:
        self._text_of: Final = text_of
        self._by_code: Final[dict[int, Label]] = {}
        # A search of the dictionary takes several times as long as a look at the code's slot.
        self._recent: Final[list[Label | None]] = [None] * _SLOTS

    def of(self, code: i64) -> Label:
        slot = code % _SLOTS
        label = self._recent[slot]
        if label is None or label.code != code:
            label = self._recent[slot] = self._find(code)
        return label

    def _find(self, code: int) -> Label:
        label = self._by_code.get(code)
        if label is None:
            label = self._by_code[code] = Label(code, self._text_of(code))
        return label
