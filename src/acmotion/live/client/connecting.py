"""`connect`, and the socket under it."""

import asyncio
import socket
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from ipaddress import IPv4Address
from math import inf

from acmotion.core.transport.link import Outgoing
from acmotion.errors import ConnectionLostError, InputError, NoAnswerError
from acmotion.gamedata.find import find_game_data, game_data_for_server
from acmotion.live import conventions
from acmotion.live.client.client import Client
from acmotion.live.client.machine import SILENCE_S, ClientMachine
from acmotion.live.client.recording import Recording
from acmotion.live.conventions import Address, checked_port
from acmotion.live.ticker import Ticker, shared_ticker
from acmotion.live.udp import port_towards
from acmotion.support.files import StrPath
from acmotion.values.checks import within


@asynccontextmanager
async def connect(
    host: str,
    *,
    account: str,
    password: str,
    character: str | None = None,
    port: int | None = None,
    dats: StrPath | None = None,
    level_ground: bool = False,
    record: StrPath | None = None,
    timeout: float = SILENCE_S,
    create: bool = False,
    reconnect: bool = False,
) -> AsyncIterator[Client]:
    """Log in and enter the world: `async with acmotion.connect(...) as client`.

    With no `character` it takes the account's only one. `port` is 9000 unless given. The sandbox's
    world is known; for any other server's, `dats` names the game's files. Without them the player
    refuses to move, unless `level_ground` says that having no hills or walls will do. `record` is a
    pcap to write, and `timeout` how many seconds the server may stay silent.

    With `create`, the named character is made if the account lacks it. With `reconnect`, the client
    logs in again whenever the connection drops.
    """
    for name, text in {"host": host, "account": account, "password": password}.items():
        _check_text(name, text)
    if character is not None:
        _check_text("character", character)
    # The default is looked up now, so that a test can move it to a free port.
    port = checked_port(conventions.DEFAULT_PORT if port is None else port, 1)
    named = None if dats is None else find_game_data(dats)
    machine = ClientMachine(
        account,
        password,
        character,
        timestamp=int(time.time()),
        timeout=within("timeout", timeout, (0, inf)),
        game_data_for=lambda name: game_data_for_server(name, named),
        level_ground=level_ground,
        server=f"{host}:{port}",
        create=create,
        reconnect=reconnect,
    )
    server = await _resolve(host), port
    ticker = shared_ticker()
    recording = None if record is None else Recording(record)
    with closing(Line(machine, server, ticker, recording)):
        await ticker.until(lambda: machine.is_in_world() or machine.is_closed())
        machine.check_open()
        if recording is not None:
            recording.keep()
        # An exception or Ctrl-C skips the long wait, since disconnecting logs the player off too.
        yield Client(machine, ticker)
        machine.log_off()
        await ticker.until(machine.is_closed)
    if recording is not None and recording.failure is not None:
        raise recording.failure


class Line:
    """Carries one client's datagrams on each frame, until it is closed."""

    def __init__(
        self, machine: ClientMachine, server: Address, ticker: Ticker, recording: Recording | None
    ) -> None:
        self._machine = machine
        self._server = server
        self._ticker = ticker
        self._recording = recording
        self._session = machine.session
        self._port = port_towards(server[0])
        # A recording shows every session at this address, so that a replay sees one client.
        self._first_address = self._port.address
        self._began = time.time()
        ticker.add(self._frame)

    def close(self) -> None:
        self._ticker.remove(self._frame)
        self._send(self._machine.close())
        self._port.close()
        if self._recording is not None:
            self._recording.close()

    def _frame(self, now: float) -> None:
        # The server answers from either of its ports, so only the address is checked.
        arrived = [each for each in self._port.read() if each[1][0] == self._server[0]]
        try:
            outgoing = self._machine.frame(now, [data for data, _ in arrived])
            self._follow_session()
        except Exception as fault:  # the loop would only log it, and leave the bot waiting
            error = ConnectionLostError(f"the client has failed: {fault!r}")
            error.__cause__ = fault
            outgoing = self._machine.close(error)
        for data, source in arrived:
            self._record(source, self._first_address, data)
        self._send(outgoing)
        if self._recording is not None:
            self._recording.save()
            if self._recording.failure is not None:
                self._send(self._machine.close(self._recording.failure))

    def _follow_session(self) -> None:
        """A new session takes a new port, since the server may still hold the old one."""
        if self._machine.session is not self._session:
            self._session = self._machine.session
            old, self._port = self._port, port_towards(self._server[0])
            old.close()

    def _send(self, outgoing: list[Outgoing]) -> None:
        host, first_port = self._server
        for offset, data in outgoing:
            self._port.send(data, (host, first_port + offset))
            self._record(self._first_address, (host, first_port + offset), data)

    def _record(self, source: Address, destination: Address, data: bytes) -> None:
        if self._recording is not None:
            self._recording.writer.write(self._began + self._machine.now, source, destination, data)


def _check_text(name: str, value: object) -> None:
    if not isinstance(value, str):  # its type alone is named, since it may be a password
        raise InputError(f"{name} must be a string, not {type(value).__name__}")


async def _resolve(host: str) -> str:
    try:
        return str(IPv4Address(host))
    except ValueError:
        if ":" in host:
            raise InputError(f"{host!r}: give an IPv4 address or a name, and port= apart") from None
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, family=socket.AF_INET)
    except (OSError, UnicodeError):
        raise NoAnswerError(f"{host!r}: there is no host of that name") from None
    return str(found[0][4][0])
