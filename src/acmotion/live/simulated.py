"""A sandbox and its clients on a simulated clock, with no sockets: as fast as the engine runs."""

from collections.abc import Callable
from random import Random

from acmotion.core.world.clock import PASS_INTERVAL_S, TICKS_PER_SECOND
from acmotion.live.client.machine import ClientMachine
from acmotion.live.client.task import Steps
from acmotion.live.conventions import DEFAULT_PORT, LOOPBACK, Address
from acmotion.live.sandbox.bad_link import Packet
from acmotion.live.sandbox.server import SandboxServer

FIRST_CLIENT_PORT = 50000
PASSWORD = "simulated"

Tap = Callable[[float, Address, Address, bytes], None]  # time, source, destination, payload


class SimulatedNetwork:
    """The same seed and the same calls give the same datagrams."""

    def __init__(self, server: SandboxServer | None = None) -> None:
        self.server = server or SandboxServer(keys=Random(0))
        self.clients: dict[Address, ClientMachine] = {}
        self.taps: dict[Address, Tap] = {}  # each sees the traffic of one client
        self.frames = 0
        self._to_server: list[Packet] = []
        self._to_clients: dict[Address, list[bytes]] = {}

    @property
    def now(self) -> float:
        return self.frames * PASS_INTERVAL_S

    def add(self, account: str, password: str = PASSWORD, tap: Tap | None = None) -> ClientMachine:
        """A new client, which logs in as time passes."""
        return self.attach(ClientMachine(account, password, now=self.now), tap)

    def attach(self, client: ClientMachine, tap: Tap | None = None) -> ClientMachine:
        address = (LOOPBACK, FIRST_CLIENT_PORT + len(self.clients))
        self.clients[address] = client
        if tap is not None:
            self.taps[address] = tap
        return client

    def enter(self, account: str, tap: Tap | None = None) -> ClientMachine:
        """A new client, once it is in the world."""
        client = self.add(account, tap=tap)
        self.wait_for(client)
        return client

    def wait_for(self, client: ClientMachine) -> None:
        while not client.is_in_world():
            client.check_open()
            self.step()

    def finish(self, client: ClientMachine, steps: Steps, timeout: float | None = None) -> None:
        """Make a move, and raise if it fails."""
        move = client.begin("move", steps, timeout)
        while not move.is_over:
            self.step()
        move.check()

    def run(self, seconds: float) -> None:
        for _ in range(round(seconds * TICKS_PER_SECOND)):
            self.step()

    def step(self) -> None:
        self.step_server()
        self.step_clients()

    def step_server(self) -> None:
        self.frames += 1
        arrived, self._to_server = self._to_server, []
        for address, port, data in self.server.frame(self.now, arrived):
            self._to_clients.setdefault(address, []).append(data)
            if address in self.taps:
                self.taps[address](self.now, (LOOPBACK, DEFAULT_PORT + port), address, data)

    def step_clients(self) -> None:
        arrived, self._to_clients = self._to_clients, {}
        for address, client in self.clients.items():
            for port, data in client.frame(self.now, arrived.get(address, [])):
                self._to_server.append((address, port, data))
                if address in self.taps:
                    self.taps[address](self.now, address, (LOOPBACK, DEFAULT_PORT + port), data)
