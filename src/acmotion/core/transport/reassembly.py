"""Joining fragments into messages, in bounded memory (docs/spec/transport.md §3 and §8.3)."""

from typing import Final, final

from acmotion.core.transport.datagram import Fragment

MEMORY_S: Final = 300.0  # retail servers repeat messages up to 161 s later


@final
class _Unfinished:
    def __init__(self, count: int, packet: int) -> None:
        self.count: Final = count
        self.packet: Final = packet
        self.pieces: Final[dict[int, bytes]] = {}


@final
class Reassembler:
    """Gives each message once, however often its fragments come.

    Beyond `max_pieces` waiting pieces, the oldest unfinished message is abandoned. Finished ids are
    kept in two generations, so each is known for MEMORY_S or the next `max_ids` messages.
    """

    def __init__(self, max_pieces: int, max_ids: int) -> None:
        self.duplicates = 0
        self.mismatches = 0  # fragments whose count differed from their fellows'
        self.abandoned = 0
        self.waiting_pieces = 0
        self._max_pieces: Final = max_pieces
        self._max_ids: Final = max_ids
        self._unfinished: Final[dict[int, _Unfinished]] = {}
        self._finished: dict[int, set[int]] = {}  # by stream
        self._finished_earlier: dict[int, set[int]] = {}
        self._finished_count = 0
        self._generation_start = 0.0
        self._first_abandoned_packet = 0

    def add(self, fragment: Fragment, now: float, stream: int = 0, packet: int = 0) -> bytes | None:
        """The message that this fragment completes, if any. Streams do not share ids."""
        if now - self._generation_start > MEMORY_S or self._finished_count >= self._max_ids:
            self._finished_earlier = self._finished
            self._finished = {}
            self._finished_count = 0
            self._generation_start = now
        # With the sequence on top, the id fits a machine word.
        id = fragment.sequence << 32 | fragment.id
        finished = self._finished.get(stream)
        earlier = self._finished_earlier.get(stream)
        if (finished is not None and id in finished) or (earlier is not None and id in earlier):
            self.duplicates += 1
            return None
        message: bytes | None = fragment.data
        if fragment.count > 1 or (self.waiting_pieces and stream << 64 | id in self._unfinished):
            message = self._add_piece(stream << 64 | id, fragment, packet)
        if message is not None:
            if finished is None:
                finished = self._finished[stream] = set()
            finished.add(id)
            self._finished_count += 1
        return message

    def unfinished(self) -> int:
        return len(self._unfinished)

    def first_unfinished_packet(self) -> int:
        """Where the earliest message that is abandoned or still unfinished began."""
        if self.abandoned or not self._unfinished:
            return self._first_abandoned_packet
        return next(iter(self._unfinished.values())).packet

    def _add_piece(self, key: int, fragment: Fragment, packet: int) -> bytes | None:
        message = self._unfinished.get(key)
        if message is None:
            message = self._unfinished[key] = _Unfinished(fragment.count, packet)
        if fragment.count != message.count:
            self.mismatches += 1
            return None
        if fragment.index in message.pieces:
            self.duplicates += 1
            return None
        message.pieces[fragment.index] = fragment.data
        self.waiting_pieces += 1
        if len(message.pieces) == message.count:
            self._forget(key)
            return b"".join([message.pieces[index] for index in range(message.count)])
        if self.waiting_pieces > self._max_pieces:
            self._first_abandoned_packet = self.first_unfinished_packet()
            self._forget(next(iter(self._unfinished)))
            self.abandoned += 1
        return None

    def _forget(self, key: int) -> None:
        self.waiting_pieces -= len(self._unfinished.pop(key).pieces)
