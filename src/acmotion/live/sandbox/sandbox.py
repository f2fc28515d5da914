"""The sandbox on real sockets."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Self

from acmotion.errors import AcmotionError, NoAnswerError
from acmotion.live import conventions
from acmotion.live.conventions import LOOPBACK, checked_port
from acmotion.live.sandbox.accounts import DEMO_ACCOUNTS
from acmotion.live.sandbox.bad_link import Packet
from acmotion.live.sandbox.character import Character
from acmotion.live.sandbox.creatures import INHABITANTS
from acmotion.live.sandbox.places import PLACES
from acmotion.live.sandbox.server import SandboxServer
from acmotion.live.ticker import Ticker, shared_ticker
from acmotion.live.udp import Port, listen_on_pair
from acmotion.values.checks import within
from acmotion.values.position import Position

DELAY_S = (0, conventions.MAX_DELAY_S)
LOSS = (0, 1)
LOG_OFF_S = (0, conventions.MAX_LOG_OFF_S)
CONFIRMATION_S = 30.0


class Sandbox:
    """A motion sandbox, not a game server: the proving ground behind the real protocol.

    Use it as `async with acmotion.Sandbox() as sandbox`. It listens on `port` and the next one;
    0 picks a free pair. `latency` and `jitter` (seconds) and `loss` (0 to 1) spoil each direction
    of the link, and may be changed at any time. `seed` decides the creatures' lives.

    `accounts` maps account names to the names of their characters, and is `{"me": "Scout"}` unless
    given. Any other account gets a character of its own name, and one mapped to None gets none.
    `log_off_time` is how many seconds a character takes to leave the world; on ACE it is 6 or more.
    """

    places: Mapping[str, Position] = MappingProxyType(PLACES)

    def __init__(
        self,
        host: str = LOOPBACK,
        *,
        port: int | None = None,
        latency: float = 0.0,
        jitter: float = 0.0,
        loss: float = 0.0,
        creatures: bool = True,
        seed: int = 0,
        accounts: Mapping[str, str | None] | None = None,
        log_off_time: float = 0.0,
    ) -> None:
        self.host = host
        # The default is looked up now, so that a test can move it to a free port.
        self.port = checked_port(conventions.DEFAULT_PORT if port is None else port, 0)
        self._server = SandboxServer(
            seed=seed,
            inhabitants=INHABITANTS if creatures else (),
            accounts=DEMO_ACCOUNTS if accounts is None else accounts,
            log_off_s=within("log_off_time", log_off_time, LOG_OFF_S),
        )
        self._ports: list[Port] = []
        self._ticker: Ticker | None = None
        self.latency, self.jitter, self.loss = latency, jitter, loss

    def __repr__(self) -> str:
        return f"<Sandbox at {self.host}:{self.port}, characters={len(self.characters)}>"

    async def __aenter__(self) -> Self:
        if self._ticker is not None:
            raise AcmotionError("a sandbox runs only once; make another")
        self._ports = listen_on_pair(self.host, self.port)
        self.port = self._ports[0].address[1]
        self._ticker = shared_ticker()
        self._ticker.add(self._frame)
        return self

    async def __aexit__(self, *failure: object) -> None:
        self._send(self._server.shut_down())
        for port in self._ports:
            port.close()
        shared_ticker().remove(self._frame)

    @property
    def latency(self) -> float:
        return self._server.conditions.latency

    @latency.setter
    def latency(self, seconds: float) -> None:
        self._server.conditions.latency = within("latency, in seconds,", seconds, DELAY_S)

    @property
    def jitter(self) -> float:
        return self._server.conditions.jitter

    @jitter.setter
    def jitter(self, seconds: float) -> None:
        self._server.conditions.jitter = within("jitter, in seconds,", seconds, DELAY_S)

    @property
    def loss(self) -> float:
        return self._server.conditions.loss

    @loss.setter
    def loss(self, fraction: float) -> None:
        self._server.conditions.loss = within("loss, as a fraction,", fraction, LOSS)

    @property
    def characters(self) -> list[str]:
        """The names of those that are in the world."""
        return [
            character.replicated.name
            for character in self._server.sandbox_world.characters.values()
        ]

    async def teleport(self, character: str | int, place: Position | str) -> None:
        """Send a character, by name or object id, through a portal, and wait until it is out.

        The place is one of `places` by name, a `/loc` line, map coordinates or a Position.
        """
        sent = self._server.teleport(character, place)
        await self._confirmation(sent, lambda: not sent.in_portal_space)

    async def force_position(self, character: str | int, place: Position | str) -> None:
        """Rubber-band a character, and wait until its client has reported from there."""
        sent = self._server.force_position(character, place)
        await self._confirmation(sent, lambda: not sent.unconfirmed_force)

    async def _confirmation(self, character: Character, has_come: Callable[[], bool]) -> None:
        deadline = self._server.now + CONFIRMATION_S
        while not has_come():
            is_present = character in self._server.sandbox_world.characters.values()
            if not is_present or self._server.now > deadline:
                raise NoAnswerError(f"the client of {character.replicated.name!r} did not answer")
            await shared_ticker().next_frame()

    def _frame(self, now: float) -> None:
        arrived = [
            (address, offset, data)
            for offset, port in enumerate(self._ports)
            for data, address in port.read()
        ]
        self._send(self._server.frame(now, arrived))

    def _send(self, packets: list[Packet]) -> None:
        for address, offset, data in packets:
            self._ports[offset].send(data, address)
