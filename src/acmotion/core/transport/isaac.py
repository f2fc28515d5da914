"""The keys of encrypted checksums: ISAAC, and which of them to accept (transport.md §4)."""

from typing import Final, final

KEYS_AHEAD: Final = 256

_WORD: Final = 0xFFFFFFFF
_WORDS: Final = 256
_GOLDEN_RATIO: Final = 0x9E3779B9
_MIX_SHIFTS: Final = [11, -2, 8, -16, 10, -4, 8, -9]  # A negative shift is to the right.
_ROUND_SHIFTS: Final = [13, -6, 2, -16]


def _shifted(word: int, shift: int) -> int:
    return word << shift & _WORD if shift > 0 else word >> -shift


def _mix(words: list[int]) -> None:
    for i, shift in enumerate(_MIX_SHIFTS):
        words[i] ^= _shifted(words[(i + 1) % 8], shift)
        words[(i + 3) % 8] = words[(i + 3) % 8] + words[i] & _WORD
        words[(i + 1) % 8] = words[(i + 1) % 8] + words[(i + 2) % 8] & _WORD


def _initial_memory() -> list[int]:
    memory = [0] * _WORDS
    words = [_GOLDEN_RATIO] * 8
    for _ in range(4):
        _mix(words)
    for _ in range(2):
        for start in range(0, _WORDS, 8):
            words = [word + memory[start + i] & _WORD for i, word in enumerate(words)]
            _mix(words)
            memory[start : start + 8] = words
    return memory


_INITIAL_MEMORY: Final = _initial_memory()


@final
class Isaac:
    """Bob Jenkins's generator, with his names, seeded as the game seeds it."""

    def __init__(self, seed: int) -> None:
        self._memory: Final = _INITIAL_MEMORY.copy()
        self._results: Final[list[int]] = []
        self._a = seed
        self._b = seed
        self._c = seed

    def next_key(self) -> int:
        if not self._results:
            self._run_round()
        return self._results.pop()

    def _run_round(self) -> None:
        memory = self._memory
        self._c = self._c + 1 & _WORD
        a = self._a
        b = self._b + self._c & _WORD
        for i in range(_WORDS):
            x = memory[i]
            a = (a ^ _shifted(a, _ROUND_SHIFTS[i % 4])) + memory[(i + 128) % _WORDS] & _WORD
            y = memory[(x >> 2) % _WORDS] + a + b & _WORD
            memory[i] = y
            b = memory[(y >> 10) % _WORDS] + x & _WORD
            self._results.append(b)
        self._a = a
        self._b = b


@final
class KeyWindow:
    """The peer's unused keys: those it skipped, for lost datagrams, and the next KEYS_AHEAD.

    A sequence number does not tell the key, since ACE's rejections take a number and no key.
    """

    def __init__(self, seed: int, max_skipped: int) -> None:
        self._isaac: Final = Isaac(seed)
        self._max_skipped: Final = max_skipped
        self._keys: Final = [self._isaac.next_key() for _ in range(KEYS_AHEAD)]

    def accept(self, key: int) -> bool:
        """Return whether this is an unused key, and if so mark it as used."""
        for index, candidate in enumerate(self._keys):
            if candidate == key:
                self._use(index)
                return True
        return False

    def _use(self, index: int) -> None:
        keys = self._keys
        keys.pop(index)
        while len(keys) < index + KEYS_AHEAD:
            keys.append(self._isaac.next_key())
        while len(keys) > self._max_skipped + KEYS_AHEAD:
            keys.pop(0)
