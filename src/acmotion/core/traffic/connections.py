"""Who is talking to whom in a capture, and which of them is the server (transport.md §8.3)."""

from typing import Final, final

from acmotion.core.messages.message import GAME_ACTION, GAME_EVENT
from acmotion.core.traffic.delivery import Delivery
from acmotion.core.traffic.frames import FIRST_USUAL_PORT, LAST_USUAL_PORT, UdpPacket
from acmotion.core.transport import datagram as wire
from acmotion.core.transport.datagram import Datagram
from acmotion.core.transport.queues import (
    ACTION_QUEUE,
    INTERFACE_QUEUE,
    WORLD_QUEUE,
    is_about_world,
    opcode_of,
)

MAX_FLOWS: Final = 20_000  # A connection has up to four.

_ACLOG_CLIENT: Final = 0x7F000001 << 16 | 12345
_OPENING: Final = wire.LOGIN_REQUEST | wire.WORLD_LOGIN_REQUEST
_ONLY_FROM_CLIENT: Final = _OPENING | wire.CONNECT_RESPONSE | wire.ECHO_REQUEST
_ONLY_FROM_SERVER: Final = wire.CONNECT_REQUEST | wire.ECHO_RESPONSE


@final
class Client:
    def __init__(self, endpoint: int) -> None:
        self.endpoint: Final = endpoint
        self.delivery: Final = Delivery()
        self.number = 0  # A client gets its number with its first message.
        self.connections: Final[dict[int, Connection]] = {}  # by the server's first port


@final
class Connection:
    def __init__(self, client: Client, serial: int) -> None:
        self.client: Final = client
        self.serial = serial  # It changes whenever message ids start afresh.
        self.cookie = b""


@final
class Flow:
    """One direction between two endpoints."""

    def __init__(self, connection: Connection, from_server: bool, packet: UdpPacket) -> None:
        self.connection: Final = connection
        self.from_server: Final = from_server
        self.client_end: Final = packet.destination if from_server else packet.source
        self.server_end: Final = packet.source if from_server else packet.destination

    def stream(self) -> int:
        return 2 * self.connection.serial + (1 if self.from_server else 0)


@final
class Connections:
    def __init__(self, server_ports: list[int]) -> None:
        self._server_ports: Final = {port + step for port in server_ports for step in [0, 1]}
        self._clients: Final[dict[int, Client]] = {}
        self._flows: Final[dict[int, dict[int, Flow]]] = {}  # by source, then destination
        self._flow_count = 0
        self._serials = 0

    def find(self, packet: UdpPacket) -> Flow | None:
        flows = self._flows.get(packet.source)
        return None if flows is None else flows.get(packet.destination)

    def is_full(self) -> bool:
        return self._flow_count >= MAX_FLOWS

    def open(self, packet: UdpPacket, datagram: Datagram, from_server: bool) -> Flow:
        endpoint = packet.destination if from_server else packet.source
        server = packet.source if from_server else packet.destination
        client = self._clients.setdefault(endpoint, Client(endpoint))
        # A client sends its messages to the first port of the pair, which is usually even.
        is_first_port = not from_server and datagram.flags & (_OPENING | wire.HAS_FRAGMENTS) != 0
        if not is_first_port and server not in client.connections:
            server = server - 1 if server - 1 in client.connections else server & ~1
        if server not in client.connections:
            client.connections[server] = Connection(client, self._next_serial())
        return self._add(Flow(client.connections[server], from_server, packet), packet)

    def join(self, packet: UdpPacket, original: Flow) -> None:
        """Learn that these are the original's two ends, as they are known across a NAT."""
        connection = original.connection
        flow = self._add(Flow(connection, original.from_server, packet), packet)
        client = connection.client
        self._clients.setdefault(flow.client_end, client)
        is_first_port = client.connections.get(original.server_end) is connection
        client.connections.setdefault(flow.server_end - (0 if is_first_port else 1), connection)

    def note_cookie(self, connection: Connection, cookie: bytes) -> None:
        if cookie != connection.cookie:
            connection.cookie = cookie
            connection.serial = self._next_serial()

    def is_from_server(self, packet: UdpPacket, datagram: Datagram | None) -> bool | None:
        """Go by the first clue that tells the two ends apart. None if there is no such clue."""
        sender = self._clues(packet.source)
        receiver = self._clues(packet.destination)
        if sender != receiver:
            return sender > receiver
        return None if datagram is None or datagram.damage else _sounds_like_server(datagram)

    def _add(self, flow: Flow, packet: UdpPacket) -> Flow:
        self._flows.setdefault(packet.source, {})[packet.destination] = flow
        self._flow_count += 1
        return flow

    def _clues(self, endpoint: int) -> int:
        """Signs of being the server, as bits, with the surest highest."""
        port = endpoint & 0xFFFF
        return (
            (8 if port in self._server_ports else 0)
            | (0 if endpoint in self._clients else 4)
            | (2 if FIRST_USUAL_PORT <= port <= LAST_USUAL_PORT else 0)
            | (0 if endpoint == _ACLOG_CLIENT else 1)
        )

    def _next_serial(self) -> int:
        self._serials += 1
        return self._serials


def _sounds_like_server(datagram: Datagram) -> bool | None:
    if datagram.flags & (_ONLY_FROM_CLIENT | _ONLY_FROM_SERVER):
        return datagram.flags & _ONLY_FROM_SERVER != 0
    for fragment in datagram.fragments:
        opcode = opcode_of(fragment.data) if fragment.index == 0 else 0
        if opcode in (GAME_ACTION, GAME_EVENT) or is_about_world(opcode):
            return opcode != GAME_ACTION
    for fragment in datagram.fragments:
        if fragment.queue in (ACTION_QUEUE, INTERFACE_QUEUE, WORLD_QUEUE):
            return fragment.queue != ACTION_QUEUE
    return None
