"""The receiving half of a link: keys, duplicates, gaps and whole messages."""

from typing import Final, final

from acmotion.core.transport.datagram import Datagram, Fragment
from acmotion.core.transport.isaac import KeyWindow
from acmotion.core.transport.reassembly import Reassembler

MAX_WAITING_PIECES: Final = 4096
# Sequence numbers catch duplicates first, so few message ids are needed.
MAX_REMEMBERED_IDS: Final = 256
MAX_EARLY_MESSAGES: Final = 1024
MAX_EARLY_BYTES: Final = 2 << 20
MAX_REQUESTED: Final = 114  # This many sequence numbers fit in one datagram.
PAST_GAP_FOR_SERVER: Final = 256
PAST_GAP_FOR_CLIENT: Final = 4096


@final
class Inbox:
    """A client uses a datagram at once. A server, `in_order`, holds it until the gap is filled."""

    def __init__(self, seed: int, in_order: bool) -> None:
        self.complete_to = 1  # every sequence up to this one has arrived
        self.newest = 1  # This is the highest sequence that the peer is known to have used.
        self.overflowed = False
        self._in_order: Final = in_order
        self._max_past_gap: Final = PAST_GAP_FOR_SERVER if in_order else PAST_GAP_FOR_CLIENT
        self._keys: Final = KeyWindow(seed, self._max_past_gap)
        self._past_gap: Final[dict[int, list[Fragment]]] = {}
        self._taken_by_acks: Final[set[int]] = set()
        self.reassembler: Final = Reassembler(MAX_WAITING_PIECES, MAX_REMEMBERED_IDS)
        self._next_message = 1
        self._early: Final[dict[int, bytes]] = {}
        self._early_bytes = 0
        self._messages: list[bytes] = []

    def add(self, datagram: Datagram, now: float) -> bool:
        """Take in a datagram with a sequence number of its own, if it is new and genuine."""
        sequence = datagram.sequence
        if self._has(sequence):
            return False
        if datagram.is_encrypted() and not self._keys.accept(datagram.key()):
            return False
        if not self.hear_of(sequence):
            self.overflowed = self.overflowed or datagram.is_encrypted()
            return False
        if sequence in self._taken_by_acks:
            return False  # Its key is spent, so no later copy can fill the gap either.
        if self._in_order:
            self._arrive(sequence, datagram.fragments, now)
        else:
            self._assemble(datagram.fragments, now)
            self._arrive(sequence, [], now)
        return True

    def hear_of(self, sequence: int) -> bool:
        """Note that the peer has used this number, unless it is too far ahead."""
        if sequence > self.complete_to + self._max_past_gap:
            return False
        self.newest = max(self.newest, sequence)
        return True

    def hold_ack(self, sequence: int) -> None:
        """Past a gap, ACE keeps a plain ack in the place of the datagram whose number it bears."""
        if sequence > self.complete_to + 1 and sequence not in self._past_gap:
            self._taken_by_acks.add(sequence)

    def give_up(self, sequence: int, now: float) -> None:
        if sequence <= self.newest and not self._has(sequence):
            self._arrive(sequence, [], now)

    def missing(self) -> list[int]:
        sequences = range(self.complete_to + 1, self.newest + 1)
        lost = [number for number in sequences if number not in self._past_gap]
        return [number for number in lost if number not in self._taken_by_acks][:MAX_REQUESTED]

    def take_messages(self) -> list[bytes]:
        messages = self._messages
        self._messages = []
        return messages

    def _has(self, sequence: int) -> bool:
        return sequence <= self.complete_to or sequence in self._past_gap

    def _arrive(self, sequence: int, held: list[Fragment], now: float) -> None:
        self._past_gap[sequence] = held
        while self.complete_to + 1 in self._past_gap:
            self.complete_to += 1
            self._assemble(self._past_gap.pop(self.complete_to), now)
        self._taken_by_acks.discard(self.complete_to + 1)

    def _assemble(self, fragments: list[Fragment], now: float) -> None:
        for fragment in fragments:
            message = self.reassembler.add(fragment, now)
            if message is None:
                continue
            if self._in_order:
                self._release_in_order(fragment.sequence, message)
            else:
                self._messages.append(message)

    def _release_in_order(self, number: int, message: bytes) -> None:
        if number < self._next_message or number in self._early:
            return
        if len(self._early) >= MAX_EARLY_MESSAGES or self._early_bytes > MAX_EARLY_BYTES:
            self.overflowed = True
            return
        self._early[number] = message
        self._early_bytes += len(message)
        while self._next_message in self._early:
            self._messages.append(self._early.pop(self._next_message))
            self._early_bytes -= len(self._messages[-1])
            self._next_message += 1
