"""A connection to a server, as a bot sees it."""

from collections.abc import AsyncIterator

from acmotion.live.client.machine import ClientMachine
from acmotion.live.client.player import Player
from acmotion.live.ticker import Ticker
from acmotion.values.events import ClientEvent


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
        return not self._machine.is_closed()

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
        machine = self._machine
        while True:
            while machine.events.waiting:
                yield machine.events.waiting.popleft()
            if machine.error is not None:
                raise machine.error
            if machine.is_closed():
                return
            await self._ticker.next_frame()


def machine_of(client: Client) -> ClientMachine:
    """For acmotion's own front ends, which work the controller and draw the world directly."""
    return client._machine
