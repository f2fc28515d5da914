"""The texts of a column whose values are codes."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64


@final
class Labels:
    """`text_of` is asked once for each distinct code. It gives None for a missing value."""

    def __init__(self, text_of: Callable[[int], str | None]) -> None:
        self._text_of: Final = text_of
        self._texts: Final[dict[int, bytes | None]] = {}
        self._last_code: i64 = 0
        self._last_text: bytes | None = None

    def of(self, code: i64) -> bytes | None:
        """The text in UTF-8."""
        if code != self._last_code or self._last_text is None:
            self._last_code = code
            self._last_text = self._find(code)
        return self._last_text

    def _find(self, code: int) -> bytes | None:
        encoded = self._texts.get(code)
        if encoded is None and code not in self._texts:
            text = self._text_of(code)
            encoded = self._texts[code] = None if text is None else text.encode()
        return encoded
