"""A client's session with an ACE server, with no socket or clock (docs/spec/transport.md §6).

The owner passes in every datagram from the server's address, and sends what `poll` returns, some
ten or more times a second. Either call raises a SessionError once, when the session fails; one more
`poll` then gives the datagram that tells the server.
"""

from enum import Enum
from typing import Final, final

from acmotion.core.messages.codec import decode
from acmotion.core.messages.fields import Reader, Writer
from acmotion.core.messages.login import CharacterError, LoginMessage, LogOff
from acmotion.core.messages.message import GameAction, MalformedMessageError, Message
from acmotion.core.messages.patching import DatFile
from acmotion.core.transport import datagram as wire
from acmotion.core.transport.datagram import Datagram
from acmotion.core.transport.handshake import (
    MAX_ACCOUNT_CHARACTERS,
    MAX_PASSWORD_CHARACTERS,
    LoginRequest,
    read_connect_request,
)
from acmotion.core.transport.link import (
    FIRST_PORT,
    SECOND_PORT,
    Link,
    Outgoing,
    sound_datagram,
    time_sync,
)
from acmotion.core.transport.login_flow import LoginFlow
from acmotion.core.transport.refusals import ACCOUNT_IN_USE, STILL_IN_WORLD, refusal_in
from acmotion.errors import (
    ConnectionLostError,
    InputError,
    KickedError,
    NoAnswerError,
    SessionError,
)

LOGIN_REPEAT_S: Final = 2.0
RESPONSE_REPEAT_S: Final = 1.0 / 3.0
RESPONSE_PATIENCE_S: Final = 5.0  # After this long the handshake begins again.
ECHO_S: Final = 3.0
KEEP_ALIVE_S: Final = 110.0
STALL_TIMEOUTS: Final = 1.5  # An ack takes a round trip, so it is given longer than silence is.
ENTRY_S: Final = 120.0
LOG_OFF_S: Final = 30.0  # ACE takes at least 6 s to log a player off.

_KEEP_ALIVE: Final = b"\1\0\0\0\0\0\0\0"


class Phase(Enum):
    HANDSHAKE = 0
    ENTERING = 1  # from the character list to the player's own object
    PORTAL_SPACE = 2
    IN_WORLD = 3  # only now does the server heed the player's movement
    LOGGING_OFF = 4
    CLOSED = 5


@final
class ClientSession:
    def __init__(
        self,
        account: str,
        password: str,
        character: str | None = None,
        *,
        now: float = 0.0,
        timestamp: int = 0,
        timeout: float = 20.0,
        dat_files: list[DatFile] | None = None,
        create: bool = False,
    ) -> None:
        """`timestamp` is Unix time. `timeout` is how many seconds the server may stay silent."""
        self.phase = Phase.HANDSHAKE
        self.entry: Final = LoginFlow(character, dat_files or [], create)
        self.link: Link | None = None
        self.round_trip = 0.0  # seconds, by the latest echo
        self.was_too_soon = False  # It was refused only because an earlier session lingers.
        self.dropped = 0  # datagrams that were unsound, forged or repeated
        self._login = _login_datagram(account, password, timestamp)
        self._timeout: Final = timeout
        self._start: Final = now
        self._phase_start = now
        self._offered_at = now
        self._next_handshake = now
        self._next_echo = now + ECHO_S
        self._next_keep_alive = now + KEEP_ALIVE_S
        self._game_time_offset = 0.0
        self._action_seq = 0
        self._last_words: list[Outgoing] = []

    def game_time(self, now: float) -> float:
        return now + self._game_time_offset

    def send(self, message: Message | bytes) -> None:
        """Queue a message for the next `poll`. A GameAction is given its `action_seq`."""
        if self.link is None or self.phase is Phase.CLOSED:
            return
        if isinstance(message, GameAction):
            self._action_seq += 1
            message.action_seq = self._action_seq
        self.link.send(message if isinstance(message, bytes) else message.encode())

    def log_off(self, now: float) -> None:
        """Leave the world, and close when the server confirms it."""
        if self.phase in (Phase.PORTAL_SPACE, Phase.IN_WORLD):
            self.send(LogOff(self.entry.player_id))
            self._enter(Phase.LOGGING_OFF, now)
        elif self.phase is not Phase.LOGGING_OFF:
            self.close(now)

    def close(self, now: float) -> None:
        """Disconnect without waiting, which also logs the player off."""
        link = self.link
        if link is not None and self.phase is not Phase.CLOSED:
            self._last_words = link.flush(now, FIRST_PORT)
            farewell = link.header(now).add_section(wire.DISCONNECT)
            farewell.time = 0
            self._last_words.append((FIRST_PORT, farewell.encode()))
        self._enter(Phase.CLOSED, now)

    def receive(self, data: bytes, now: float) -> list[Message]:
        """The messages that this datagram completes."""
        datagram = sound_datagram(data)
        if datagram is None or self.phase is Phase.CLOSED:
            self.dropped += 1
            return []
        try:
            return self._receive(datagram, now)
        except SessionError:
            self.close(now)
            raise

    def poll(self, now: float) -> list[Outgoing]:
        """The datagrams to send now, each with the server's port that it goes to."""
        if self.phase is Phase.CLOSED:
            last_words = self._last_words
            self._last_words = []
            return last_words
        link = self.link
        try:
            if link is None or self.phase is Phase.HANDSHAKE:
                return self._shake_hands(now)
            self._check_patience(link, now)
            self._send_replies(now)
        except SessionError:
            self.close(now)
            raise
        if self.phase is Phase.LOGGING_OFF and now - self._phase_start > LOG_OFF_S:
            self.close(now)
            return self.poll(now)
        return self._keep_up(link, now)

    def __repr__(self) -> str:
        return f"<ClientSession {self.phase.name}>"

    def _enter(self, phase: Phase, now: float) -> None:
        self.phase = phase
        self._phase_start = now
        self._login = b""  # The login request holds the password, so it is not kept.

    def _shake_hands(self, now: float) -> list[Outgoing]:
        link = self.link
        if now - self._start > self._timeout:
            what = "answer" if link is None else "finish the handshake (is its next port open?)"
            raise NoAnswerError(f"the server did not {what} within {self._timeout:g} s")
        if now < self._next_handshake:
            return []
        if link is None or now - self._offered_at > RESPONSE_PATIENCE_S:
            self._next_handshake = now + LOGIN_REPEAT_S
            return [(FIRST_PORT, self._login)]
        self._next_handshake = now + RESPONSE_REPEAT_S
        response = link.header(now).add_section(wire.CONNECT_RESPONSE, link.offer.response())
        return [(SECOND_PORT, response.encode())]

    def _check_patience(self, link: Link, now: float) -> None:
        if now - link.last_heard > self._timeout:
            raise ConnectionLostError(f"the server has been silent for {self._timeout:g} s")
        patience = STALL_TIMEOUTS * self._timeout
        if link.outbox.seconds_stalled(now) > patience:
            raise ConnectionLostError(f"the server has acknowledged nothing new for {patience:g} s")
        if link.overflowed():
            raise ConnectionLostError("too many datagrams were lost for the link to recover")
        is_waiting = self.phase in (Phase.ENTERING, Phase.PORTAL_SPACE)
        if is_waiting and now - self._phase_start > ENTRY_S:
            raise NoAnswerError(f"the character was not let into the world in {ENTRY_S:g} s")

    def _keep_up(self, link: Link, now: float) -> list[Outgoing]:
        # If ACE may have a gap, a plain ack could take the place of the datagram whose number it
        # repeats. So the ack then goes with an echo, under a new number, as the retail client's do.
        carries_ack = link.is_ack_due(now) and link.outbox.unacknowledged() > 1
        if carries_ack or now >= self._next_echo:
            self._next_echo = now + ECHO_S
            clock = Writer()
            clock.f32(now - self._start)
            echo = time_sync(self.game_time(now)).add_section(wire.ECHO_REQUEST, clock.finish())
            link.outbox.add(echo.add_section(wire.ACK, link.take_ack(now)) if carries_ack else echo)
        out = link.poll(now, FIRST_PORT)
        if now >= self._next_keep_alive:
            self._next_keep_alive = now + KEEP_ALIVE_S
            out.append((SECOND_PORT, Datagram().add_section(wire.COMMAND, _KEEP_ALIVE).encode()))
        return out

    def _receive(self, datagram: Datagram, now: float) -> list[Message]:
        link = self.link
        if datagram.flags == wire.CONNECT_REQUEST:
            self._take_offer(datagram, now)
        elif link is None:
            self._raise_early_refusal(datagram)
        elif datagram.flags == wire.DISCONNECT:
            self._end("closed the connection", now)
        elif link.receive(datagram, now):
            if self.phase is Phase.HANDSHAKE:
                self._enter(Phase.ENTERING, now)
            self._read_sections(datagram, now)
            return self._read_messages(link.take_messages(), now)
        else:
            self.dropped += 1
        return []

    def _take_offer(self, datagram: Datagram, now: float) -> None:
        if self.phase is not Phase.HANDSHAKE:
            return
        offer = read_connect_request(datagram.sections[wire.CONNECT_REQUEST])
        if self.link is None or self.link.offer.cookie != offer.cookie:
            self.link = Link(offer, False, now, datagram.iteration)
            self._game_time_offset = offer.server_time - now
        self._offered_at = now
        self._next_handshake = now

    def _read_sections(self, datagram: Datagram, now: float) -> None:
        if datagram.flags & wire.TIME_SYNC:
            self._game_time_offset = Reader(datagram.sections[wire.TIME_SYNC]).f64() - now
        if datagram.flags & wire.ECHO_RESPONSE:
            sent = self._start + Reader(datagram.sections[wire.ECHO_RESPONSE]).f32()
            self.round_trip = max(0.0, now - sent)
        if datagram.flags & (wire.DISCONNECT | wire.NET_ERROR_DISCONNECT):
            self._end("closed the connection", now)

    def _read_messages(self, messages: list[Message], now: float) -> list[Message]:
        for message in messages:
            if isinstance(message, LogOff):
                self._end("logged the character off", now)
            elif isinstance(message, LoginMessage):
                self._raise_refusal(message)
            self.entry.receive(message, now)
        self._send_replies(now)
        return messages

    def _send_replies(self, now: float) -> None:
        if self.phase in (Phase.LOGGING_OFF, Phase.CLOSED):
            return
        entry = self.entry
        entry.advance(now)
        while entry.replies:
            self.send(entry.replies.pop(0))
        phase = Phase.PORTAL_SPACE if entry.hidden else Phase.IN_WORLD
        if entry.has_body and phase is not self.phase:
            self._enter(phase, now)

    def _raise_refusal(self, message: Message) -> None:
        code = message.code if isinstance(message, CharacterError) else 0
        if code == ACCOUNT_IN_USE and self.entry.is_listed:
            raise KickedError("another login to the account has ended this session")
        refusal = refusal_in(message)
        if refusal is not None:
            self.was_too_soon = code in (ACCOUNT_IN_USE, STILL_IN_WORLD)
            raise refusal

    def _raise_early_refusal(self, datagram: Datagram) -> None:
        """A refusal can come in place of the connect request, with no keys to check it by."""
        for fragment in datagram.fragments:
            if fragment.index == 0:
                try:
                    self._raise_refusal(decode(fragment.data, True))
                except MalformedMessageError:
                    continue

    def _end(self, what_the_server_did: str, now: float) -> None:
        if self.phase not in (Phase.LOGGING_OFF, Phase.CLOSED):
            raise ConnectionLostError(f"the server {what_the_server_did}")
        self.close(now)


def _login_datagram(account: str, password: str, timestamp: int) -> bytes:
    if not account.isascii() or not 0 < len(account) <= MAX_ACCOUNT_CHARACTERS:
        raise InputError(f"an account name is 1 to {MAX_ACCOUNT_CHARACTERS} ASCII characters")
    if not password.isascii() or len(password) > MAX_PASSWORD_CHARACTERS:
        raise InputError(f"a password is at most {MAX_PASSWORD_CHARACTERS} ASCII characters")
    return LoginRequest(account.lower(), password, timestamp).datagram()
