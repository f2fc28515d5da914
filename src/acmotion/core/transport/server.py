"""A server's transport for one client, as ACE has it, with no socket or clock (transport.md §5-6).

The owner keeps one session for each client address. A datagram from any other address goes to
`login_in`; if that gives a request, the owner makes a session and then accepts or refuses it.
"""

from typing import Final, final

from acmotion.core.messages.fields import Reader, Writer
from acmotion.core.messages.message import Message
from acmotion.core.transport import datagram as wire
from acmotion.core.transport.datagram import Datagram
from acmotion.core.transport.handshake import ConnectRequest, LoginRequest, read_login_request
from acmotion.core.transport.link import (
    FIRST_PORT,
    SECOND_PORT,
    Link,
    Outgoing,
    sound_datagram,
    time_sync,
)

LOGIN_S: Final = 15.0
SILENCE_S: Final = 60.0
TIME_SYNC_S: Final = 20.0
REFUSAL_S: Final = 2.0  # A refused session lasts this long.


def login_in(data: bytes) -> LoginRequest | None:
    datagram = sound_datagram(data)
    if datagram is None or datagram.flags != wire.LOGIN_REQUEST:
        return None
    return read_login_request(datagram.sections[wire.LOGIN_REQUEST])


@final
class ServerSession:
    def __init__(self, offer: ConnectRequest, now: float) -> None:
        """The offer's cookie and seeds should be random."""
        self.link: Final = Link(offer, True, now)
        self.connected = False  # the handshake is over, so that messages flow
        self.ending = ""  # why the session is closed, once it is
        self.dropped = 0  # datagrams that were unsound, forged or repeated
        self._accepted = False
        self._refused = False
        self._offer_due = True
        self._deadline = now + LOGIN_S
        self._next_time_sync = now
        self._held: list[bytes] = []

    @property
    def closed(self) -> bool:
        return self.ending != ""

    def accept(self) -> None:
        """Let the handshake finish. Until this is called, connect responses are ignored."""
        self._accepted = True

    def refuse(self, message: Message, now: float) -> None:
        """Send one last message, at any point of the session, and close shortly after."""
        if not self._refused:
            self.link.send(message.encode())
            self._refused = True
            self._deadline = now + REFUSAL_S

    def send(self, message: Message | bytes) -> None:
        """Queue a message. To send one to many clients, encode it once and pass the bytes."""
        if self._refused or self.closed:
            return
        data = message if isinstance(message, bytes) else message.encode()
        if self.connected:
            self.link.send(data)
        else:
            self._held.append(data)

    def receive(self, data: bytes, port: int, now: float) -> list[Message]:
        """The messages that a datagram to FIRST_PORT or SECOND_PORT releases, in their order."""
        datagram = sound_datagram(data)
        if datagram is None or self.closed or not self._receive(datagram, port, now):
            self.dropped += 1
            return []
        messages = self.link.take_messages()
        return [] if self._refused else messages

    def poll(self, now: float) -> list[Outgoing]:
        """The datagrams to send now, each with the port that it leaves from."""
        self._check_patience(now)
        if self.closed:
            return []
        out: list[Outgoing] = []
        if self._offer_due:
            self._offer_due = False
            offer = self.link.header(now).add_section(
                wire.CONNECT_REQUEST, self.link.offer.encode()
            )
            out.append((FIRST_PORT, offer.encode()))
        if self.connected:
            self._sync_time(now)
            out.extend(self.link.poll(now, SECOND_PORT))
        elif self._refused:
            out.extend(self.link.flush(now, FIRST_PORT))
        return out

    def _check_patience(self, now: float) -> None:
        if self.closed:
            return
        if self.link.overflowed():
            self.ending = "overflowed"
        elif now > self._deadline:
            self.ending = "refused" if self._refused else "timed out"

    def _receive(self, datagram: Datagram, port: int, now: float) -> bool:
        # The client is asking again, so our offer was lost.
        if datagram.flags == wire.LOGIN_REQUEST:
            self._offer_due = not self.connected
            return self._offer_due
        if datagram.flags == wire.COMMAND:  # a keep-alive
            return True
        if datagram.id != self.link.offer.client_id:
            return False
        if port == SECOND_PORT:
            return datagram.flags == wire.CONNECT_RESPONSE and self._connect(datagram, now)
        if datagram.flags == wire.DISCONNECT:
            self.ending = "disconnected"
            return True
        if not self.connected or not self.link.receive(datagram, now):
            return False
        if not self._refused and not datagram.flags & wire.REQUEST_RETRANSMIT:
            self._deadline = now + SILENCE_S
        if datagram.flags & wire.ECHO_REQUEST:
            self._answer_echo(Reader(datagram.sections[wire.ECHO_REQUEST]).f32(), now)
        return True

    def _connect(self, datagram: Datagram, now: float) -> bool:
        if datagram.sections[wire.CONNECT_RESPONSE] != self.link.offer.response():
            return False
        if self._accepted and not self._refused and not self.connected:
            self.connected = True
            self._deadline = now + SILENCE_S
            self._sync_time(now)
            for message in self._held:
                self.link.send(message)
            self._held = []
        return True

    def _sync_time(self, now: float) -> None:
        if now >= self._next_time_sync:
            self._next_time_sync = now + TIME_SYNC_S
            self.link.outbox.add(time_sync(self.link.game_time(now)))

    def _answer_echo(self, client_time: float, now: float) -> None:
        out = Writer()
        out.f32(client_time)
        out.f32(self.link.game_time(now) - client_time)
        self.link.outbox.add(Datagram().add_section(wire.ECHO_RESPONSE, out.finish()))
