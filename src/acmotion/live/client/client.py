"""A connection to a server, as a bot sees it."""

from collections import deque
from collections.abc import AsyncIterator
from typing import TypeVar, cast

from acmotion.capture.api import encode_message
from acmotion.core.messages.message import Message
from acmotion.errors import InputError
from acmotion.live.client.machine import ClientMachine
from acmotion.live.client.player import Player
from acmotion.live.ticker import Ticker
from acmotion.messages import AnyMessage
from acmotion.values.events import MAX_QUEUED_EVENTS, ClientEvent

MESSAGE_BYTES = range(4, 65_537)

Item = TypeVar("Item")


class Client:
    """Made by `acmotion.connect`. Its world runs in the background, at 30 frames a second."""

    def __init__(self, machine: ClientMachine, ticker: Ticker) -> None:
        self._machine = machine
        self._ticker = ticker
        self.player = Player(machine, ticker)

    def __repr__(self) -> str:
        state = "connected to" if self.is_connected else "disconnected from"
        return f"<Client {self.player.name!r}, {state} {self.server_name!r}>"

    @property
    def server_name(self) -> str:
        return self._machine.server_name

    @property
    def is_connected(self) -> bool:
        return self._machine.is_connected()

    @property
    def time(self) -> float:
        """Seconds since connecting, on the clock of the events."""
        return self._machine.now

    @property
    def round_trip(self) -> float:
        """Seconds to the server and back, by the latest echo. It is 0 until the first."""
        return self._machine.session.round_trip

    async def events(self) -> AsyncIterator[ClientEvent]:
        """What has happened since connecting, and goes on happening. Each event is given once.

        It ends when the client is closed, and raises a SessionError if the connection is lost.
        """
        async for event in self._drain(self._machine.events.waiting):
            yield event

    async def messages(self) -> AsyncIterator[AnyMessage]:
        """Every message from the server, each once, starting with the latest few. See `events`."""
        machine = self._machine
        if machine.unread.maxlen != MAX_QUEUED_EVENTS:
            machine.unread = deque(machine.unread, MAX_QUEUED_EVENTS)
        async for message in self._drain(machine.unread):
            yield cast(AnyMessage, message)

    def send(self, data: bytes | Message) -> None:
        """Send one whole message, opcode first, on the next frame and exactly as it is given."""
        if not isinstance(data, bytes | bytearray | memoryview | Message):
            raise InputError(f"data must be bytes or a message, not {type(data).__name__}")
        whole = encode_message(data) if isinstance(data, Message) else bytes(data)
        if len(whole) not in MESSAGE_BYTES:
            raise InputError(f"a message has 4 to {MESSAGE_BYTES[-1]:,} bytes, not {len(whole):,}")
        self._machine.check_connected()
        self._machine.send(whole)

    async def _drain(self, waiting: deque[Item]) -> AsyncIterator[Item]:
        machine = self._machine
        while True:
            while waiting:
                yield waiting.popleft()
            if machine.error is not None:
                raise machine.error
            if machine.is_closed():
                return
            await self._ticker.next_frame()


def machine_of(client: Client) -> ClientMachine:
    """For acmotion's own front ends, which work the controller and draw the world directly."""
    return client._machine
