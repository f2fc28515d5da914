"""The sending half of a link: packing, numbering, and keeping until acknowledged."""

from typing import Final, final

from acmotion.core.transport.datagram import MAX_PAYLOAD_BYTES, RETRANSMISSION, Datagram, Fragment
from acmotion.core.transport.isaac import Isaac

MAX_UNACKNOWLEDGED: Final = 250  # ACE ends a session that runs 256 past a gap
MAX_BACKLOG: Final = 8192  # This many more datagrams may wait their turn to be sent.
OVERDUE_S: Final = 2.0  # By this age a datagram has been left out of two acks.


@final
class _Sent:
    def __init__(self, datagram: Datagram, key: int, time: float) -> None:
        self.datagram: Final = datagram
        self.key: Final = key
        self.time = time


@final
class Outbox:
    def __init__(self, seed: int) -> None:
        self.last_sequence = 1
        self.resent = 0
        self.overflowed = False
        self._keys: Final = Isaac(seed)
        self._backlog: list[Datagram] = []
        self._acknowledged = 1
        self._waiting_since = 0.0  # This is when the oldest kept datagram became the oldest.
        self._sent: Final[dict[int, _Sent]] = {}
        self._wanted_again: Final[set[int]] = set()

    def add(self, datagram: Datagram) -> None:
        if len(self._backlog) < MAX_BACKLOG:
            self._backlog.append(datagram)
        else:
            self.overflowed = True

    def add_message(self, fragments: list[Fragment]) -> None:
        """Pack as ACE does: one queue to a datagram, and a short last piece first if it fits."""
        if self._join_last(fragments[-1]):
            fragments.pop()
        for fragment in fragments:
            self.add(Datagram().add_fragment(fragment))

    def is_full(self) -> bool:
        return len(self._backlog) + len(self._sent) >= MAX_UNACKNOWLEDGED

    def has_work(self) -> bool:
        return len(self._backlog) + len(self._wanted_again) > 0

    def acknowledge(self, sequence: int, now: float) -> None:
        if not self._acknowledged <= sequence <= self.last_sequence:
            return
        while self._acknowledged < sequence:
            self._acknowledged += 1
            del self._sent[self._acknowledged]
            self._waiting_since = now

    def resend_overdue(self, now: float) -> None:
        """Resend only the oldest datagram: past a gap, ACE may spend a key and keep nothing."""
        oldest = self._sent.get(self._acknowledged + 1)
        if oldest is not None and now - oldest.time > OVERDUE_S:
            self._wanted_again.add(oldest.datagram.sequence)

    def last_queued(self) -> int:
        """The number that the newest datagram has, or will have once it is sent."""
        return self.last_sequence + len(self._backlog)

    def is_acknowledged(self, sequence: int) -> bool:
        return sequence <= self._acknowledged

    def unacknowledged(self) -> int:
        return len(self._sent)

    def seconds_stalled(self, now: float) -> float:
        return now - self._waiting_since if self._sent else 0.0

    def resend(self, sequence: int) -> bool:
        """Send a datagram again, if it is still kept."""
        if sequence in self._sent:
            self._wanted_again.add(sequence)
        return sequence in self._sent

    def flush(self, now: float, header: Datagram) -> list[bytes]:
        """Encode all that may go now. `header` has the id, time and iteration to give it."""
        out = self._flush_resends(now) if self._wanted_again else []
        count = min(len(self._backlog), MAX_UNACKNOWLEDGED - len(self._sent))
        if not self._sent:
            self._waiting_since = now
        for datagram in self._backlog[:count]:
            self.last_sequence += 1
            datagram.sequence = self.last_sequence
            datagram.id = header.id
            datagram.time = header.time
            datagram.iteration = header.iteration
            key = self._keys.next_key() if datagram.is_encrypted() else 0
            self._sent[datagram.sequence] = _Sent(datagram, key, now)
            out.append(datagram.encode(key))
        self._backlog = self._backlog[count:]
        return out

    def _flush_resends(self, now: float) -> list[bytes]:
        out: list[bytes] = []
        for sequence in sorted(self._wanted_again):
            sent = self._sent.get(sequence)
            if sent is not None:
                sent.time = now
                sent.datagram.flags |= RETRANSMISSION
                out.append(sent.datagram.encode(sent.key))
                self.resent += 1
        self._wanted_again.clear()
        return out

    def _join_last(self, fragment: Fragment) -> bool:
        if not self._backlog:
            return False
        last = self._backlog[-1]
        if not last.fragments or last.fragments[0].queue != fragment.queue:
            return False
        if last.size + fragment.size() > MAX_PAYLOAD_BYTES:
            return False
        last.add_fragment(fragment)
        return True
