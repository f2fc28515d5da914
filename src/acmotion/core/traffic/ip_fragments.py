"""Putting together a UDP datagram that IP has split (docs/spec/transport.md §8.1)."""

from typing import Final, final

from acmotion.core.traffic.tally import Tally

MAX_SPLIT_DATAGRAMS: Final = 256
MAX_PIECES: Final = 256  # of one datagram
MAX_DATAGRAM_BYTES: Final = 0xFFFF
PATIENCE_S: Final = 30.0  # Linux waits as long. After that, the id may be another datagram's.


@final
class _Split:
    def __init__(self, time: float, packet: int) -> None:
        self.time: Final = time
        self.packet: Final = packet
        self.pieces: Final[dict[int, bytes]] = {}  # by offset
        self.held = 0
        self.size = -1  # The last piece tells.
        self.is_done = False

    def whole(self) -> bytes | None:
        if not 0 <= self.size <= self.held:
            return None
        data = b""
        for offset in sorted(self.pieces):
            if offset > len(data):
                return None
            data += self.pieces[offset][len(data) - offset :]
        return data if len(data) >= self.size else None


@final
class IpFragments:
    """A finished datagram is remembered, so that a second sighting of a piece starts no other."""

    def __init__(self, tally: Tally) -> None:
        self._tally: Final = tally
        self._splits: Final[dict[bytes, _Split]] = {}

    def add(
        self, key: bytes, offset: int, is_last: bool, piece: bytes, time: float
    ) -> bytes | None:
        """Return the datagram, if this completes it. `key` is its id and addresses."""
        split = self._splits.get(key)
        if split is not None:
            is_fresh = abs(time - split.time) <= PATIENCE_S
            if is_fresh and split.pieces.get(offset) == piece:
                return None
            is_full = len(split.pieces) >= MAX_PIECES or split.held > MAX_DATAGRAM_BYTES
            if split.is_done or offset in split.pieces or is_full or not is_fresh:
                self._drop(key)
        if key not in self._splits:
            if len(self._splits) >= MAX_SPLIT_DATAGRAMS:
                self._drop(next(iter(self._splits)))
            self._splits[key] = _Split(time, self._tally.packets)
        current = self._splits[key]
        current.pieces[offset] = piece
        current.held += len(piece)
        if is_last:
            current.size = offset + len(piece)
        data = current.whole()
        current.is_done = data is not None
        return data

    def finish(self) -> None:
        for key in list(self._splits):
            self._drop(key)

    def _drop(self, key: bytes) -> None:
        split = self._splits.pop(key)
        if not split.is_done:
            what = "IP fragments that lack the rest"
            self._tally.pass_over(what, True, len(split.pieces), split.packet)
