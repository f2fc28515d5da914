"""A reliable link between two ends that have shaken hands (docs/spec/transport.md §5).

Datagrams and the time go in; datagrams and whole messages come out, each message exactly once.
A plain ack or a request for a resend travels alone, and repeats the last sequence number.
Every other datagram takes a number of its own and is kept until it is acknowledged.
"""

from typing import Final, final

from acmotion.core.messages.codec import decode
from acmotion.core.messages.fields import Reader, Writer
from acmotion.core.messages.message import MalformedMessageError, Message
from acmotion.core.transport.datagram import (
    ACK,
    NEEDS_KEY,
    REJECT_RETRANSMIT,
    REQUEST_RETRANSMIT,
    RETRANSMISSION,
    TIME_SYNC,
    Datagram,
    parse_datagram,
)
from acmotion.core.transport.handshake import ConnectRequest
from acmotion.core.transport.inbox import MAX_REQUESTED, Inbox
from acmotion.core.transport.outbox import Outbox
from acmotion.core.transport.queues import fragments_of

# A server has two ports. Each is named by its offset from the first.
FIRST_PORT: Final = 0
SECOND_PORT: Final = 1

MAX_DATAGRAM_BYTES: Final = 1024
SERVER_ID: Final = 11
ACK_S: Final = 2.0
ACK_DATAGRAMS: Final = 64  # An ack goes early after this many, so a busy peer never waits.
CLIENT_REQUEST_S: Final = 0.6
SERVER_REQUEST_S: Final = 1.0

Outgoing = tuple[int, bytes]  # FIRST_PORT or SECOND_PORT, and a UDP payload


def sound_datagram(data: bytes) -> Datagram | None:
    """Parse what a socket gave, unless it is oversized, damaged or has a wrong plain checksum."""
    datagram = parse_datagram(data) if len(data) <= MAX_DATAGRAM_BYTES else None
    if datagram is None or datagram.damage:
        return None
    if datagram.is_encrypted() or (datagram.flags & NEEDS_KEY == 0 and datagram.key() == 0):
        return datagram
    return None


def time_sync(game_time: float) -> Datagram:
    out = Writer()
    out.f64(game_time)
    return Datagram().add_section(TIME_SYNC, out.finish())


@final
class Link:
    def __init__(
        self, offer: ConnectRequest, is_server: bool, now: float, iteration: int = 1
    ) -> None:
        self.offer: Final = offer
        self.outbox: Final = Outbox(offer.server_seed if is_server else offer.client_seed)
        self.inbox: Final = Inbox(offer.client_seed if is_server else offer.server_seed, is_server)
        self.last_heard = now
        self._is_server: Final = is_server
        self._iteration: Final = iteration
        self._start: Final = now
        self._messages_sent = 0
        self._next_ack = now + ACK_S
        self._last_acked = 1
        self._next_request = now

    def game_time(self, now: float) -> float:
        return self.offer.server_time + (now - self._start)

    def header(self, now: float, sequence: int = 0) -> Datagram:
        """An empty datagram from this end."""
        if self._is_server:
            return Datagram(sequence, SERVER_ID, int(self.game_time(now)) & 0xFFFF, self._iteration)
        half_seconds = int(2.0 * (now - self._start)) & 0xFFFF
        return Datagram(sequence, self.offer.client_id & 0xFFFF, half_seconds, self._iteration)

    def send(self, message: bytes) -> None:
        self.outbox.add_message(fragments_of(message, self._messages_sent, self._is_server))
        self._messages_sent += 1

    def overflowed(self) -> bool:
        """Whether a limit on memory cost a message, so that the link can no longer be trusted."""
        return self.inbox.overflowed or self.outbox.overflowed

    def receive(self, datagram: Datagram, now: float) -> bool:
        """Take in a sound datagram. Return whether it was new and genuine."""
        is_bare = datagram.flags & ~(ACK | REQUEST_RETRANSMIT | RETRANSMISSION) == 0
        if not (
            self.inbox.hear_of(datagram.sequence) if is_bare else self.inbox.add(datagram, now)
        ):
            return False
        self.last_heard = now
        if datagram.flags == ACK and self._is_server:
            self.inbox.hold_ack(datagram.sequence)
        if datagram.flags & ACK:
            self.outbox.acknowledge(Reader(datagram.sections[ACK]).u32(), now)
            if not self._is_server:  # ACE asks for nothing until two datagrams follow a lost one.
                self.outbox.resend_overdue(now)
        if datagram.flags & REQUEST_RETRANSMIT:
            self._answer_request(_read_sequences(datagram.sections[REQUEST_RETRANSMIT]))
        if datagram.flags & REJECT_RETRANSMIT and not self._is_server:
            for sequence in _read_sequences(datagram.sections[REJECT_RETRANSMIT]):
                self.inbox.give_up(sequence, now)
        return True

    def take_messages(self) -> list[Message]:
        messages: list[Message] = []
        for data in self.inbox.take_messages():
            try:
                messages.append(decode(data, not self._is_server, True))
            except MalformedMessageError:
                continue  # The link is sound, so the next message may be readable.
        return messages

    def is_ack_due(self, now: float) -> bool:
        return now >= self._next_ack or self.inbox.complete_to - self._last_acked >= ACK_DATAGRAMS

    def take_ack(self, now: float) -> bytes:
        """The contents of an ack section, which the caller must send."""
        self._next_ack = now + ACK_S
        self._last_acked = self.inbox.complete_to
        return self._last_acked.to_bytes(4, "little")

    def poll(self, now: float, port: int) -> list[Outgoing]:
        """Everything that is due to be sent."""
        out: list[bytes] = []
        complete_to = self.inbox.complete_to
        if self.is_ack_due(now):
            out.append(self._bare(now, ACK, self.take_ack(now)))
        # ACE asks for a resend only once it has a datagram two past the one that it expects.
        patience = 2 if self._is_server else 0
        if self.inbox.newest > complete_to + patience and now >= self._next_request:
            pause = SERVER_REQUEST_S if self._is_server else CLIENT_REQUEST_S
            self._next_request = now + pause
            out.append(self._bare(now, REQUEST_RETRANSMIT, _sequence_list(self.inbox.missing())))
        return [(port, data) for data in out] + self.flush(now, port)

    def flush(self, now: float, port: int) -> list[Outgoing]:
        """Return only the queued messages and resends, with no ack or other upkeep."""
        if not self.outbox.has_work():
            return []
        return [(port, data) for data in self.outbox.flush(now, self.header(now))]

    def _bare(self, now: float, flag: int, contents: bytes) -> bytes:
        return self.header(now, self.outbox.last_sequence).add_section(flag, contents).encode()

    def _answer_request(self, sequences: list[int]) -> None:
        gone = [sequence for sequence in sequences if not self.outbox.resend(sequence)]
        if gone and self._is_server and not self.outbox.is_full():
            section = _sequence_list(gone[:MAX_REQUESTED])
            self.outbox.add(Datagram().add_section(REJECT_RETRANSMIT, section))


def _read_sequences(section: bytes) -> list[int]:
    source = Reader(section)
    return [source.u32() for _ in range(source.u32())]


def _sequence_list(sequences: list[int]) -> bytes:
    out = Writer()
    out.u32(len(sequences))
    for sequence in sequences:
        out.u32(sequence)
    return out.finish()
