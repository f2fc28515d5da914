"""The sandbox with no socket or clock: datagrams and the time go in, datagrams come out."""

from collections.abc import Iterable, Mapping
from random import Random, SystemRandom

from acmotion.core.messages.login import AccountBoot, CharacterError
from acmotion.core.messages.message import Message
from acmotion.core.transport import handshake
from acmotion.core.transport.link import FIRST_PORT
from acmotion.core.transport.refusals import ACCOUNT_IN_USE
from acmotion.core.transport.server import ServerSession, login_in
from acmotion.live.conventions import Address
from acmotion.live.sandbox.accounts import DEMO_ACCOUNTS, Account, Accounts
from acmotion.live.sandbox.bad_link import Conditions, DelayLine, Packet
from acmotion.live.sandbox.character import Character
from acmotion.live.sandbox.connection import Connection
from acmotion.live.sandbox.creatures import INHABITANTS, Species
from acmotion.live.sandbox.fixtures import FIXTURES, Fixture
from acmotion.live.sandbox.making import WRONG_VERSION
from acmotion.live.sandbox.world import SandboxWorld
from acmotion.values.position import Position

MAX_SESSIONS = 256
MAX_REFUSALS = 64  # This many more sessions are kept, only to tell them that the server is full.
LINGER_S = 2.0  # An account stays in use for this long after its session, or a try to log in.
GAME_TIME_AT_START_S = 3e8  # about where the last retail servers' clocks stood

# Character errors.
SHUTTING_DOWN = 4
BAD_LOGIN = 9
NO_SUCH_ACCOUNT = 10
SERVER_FULL = 21


class SandboxServer:
    def __init__(
        self,
        *,
        seed: int = 0,
        inhabitants: Iterable[Species] = INHABITANTS,
        fixtures: Iterable[Fixture] = FIXTURES,
        keys: Random | None = None,
        accounts: Mapping[str, str | None] = DEMO_ACCOUNTS,
        log_off_s: float = 0.0,
    ) -> None:
        """`seed` decides the creatures' lives and the link's faults. `keys` gives session keys."""
        self.conditions = Conditions()
        self.sandbox_world = SandboxWorld(inhabitants, fixtures, seed)
        self.connections: dict[Address, Connection] = {}
        self.now = 0.0
        self._accounts = Accounts(accounts)
        self._log_off_s = log_off_s
        self._keys = keys or SystemRandom()
        self._inward = DelayLine(self.conditions, Random(f"{seed} in"))
        self._outward = DelayLine(self.conditions, Random(f"{seed} out"))

    def frame(self, now: float, arrived: list[Packet]) -> list[Packet]:
        self.now = now
        self.sandbox_world.advance(now)
        for packet in self._inward.carry(arrived, now):
            self._receive(*packet)
        return self._outward.carry(self._poll(), now)

    def shut_down(self) -> list[Packet]:
        """Return the last datagrams, which skip the link's delay and loss."""
        for connection in self.connections.values():
            connection.dismiss(CharacterError(SHUTTING_DOWN), self.now)
        return self._poll()

    def teleport(self, who: str | int, place: Position | str) -> Character:
        character = self.sandbox_world.find_character(who)
        character.teleport(self.sandbox_world.find_place(character, place))
        return character

    def force_position(self, who: str | int, place: Position | str) -> Character:
        character = self.sandbox_world.find_character(who)
        character.force_position(self.sandbox_world.find_place(character, place))
        return character

    def _receive(self, address: Address, port: int, data: bytes) -> None:
        connection = self.connections.get(address)
        if connection is not None:
            for message in connection.session.receive(data, port, self.now):
                connection.receive(message, self.now)
            if connection.session.closed:
                self._forget(address)
        elif port == FIRST_PORT and len(self.connections) < MAX_SESSIONS + MAX_REFUSALS:
            request = login_in(data)
            if request is not None:
                self._open(address, request)

    def _open(self, address: Address, request: handshake.LoginRequest) -> None:
        bits = self._keys.getrandbits
        server_time = GAME_TIME_AT_START_S + self.now
        offer = handshake.ConnectRequest(server_time, bits(64), 1 + bits(15), bits(32), bits(32))
        session = ServerSession(offer, self.now)
        connection = Connection(session, self.sandbox_world, self._accounts, self._log_off_s)
        verdict = self._judge(request)
        if isinstance(verdict, Account):
            connection.welcome(verdict)
        else:
            connection.dismiss(verdict, self.now)
        self.connections[address] = connection

    def _judge(self, request: handshake.LoginRequest) -> Account | Message:
        """The account to let in, or the refusal to send."""
        if request.version != handshake.VERSION:
            return WRONG_VERSION
        is_named = 0 < len(request.account) <= handshake.MAX_ACCOUNT_CHARACTERS
        if request.auth_type != handshake.PASSWORD_AUTH or not is_named:
            return CharacterError(BAD_LOGIN)
        if not request.password and not self._accounts.exists(request.account):
            return CharacterError(NO_SUCH_ACCOUNT)
        if len(self.connections) >= MAX_SESSIONS:
            return CharacterError(SERVER_FULL)
        account = self._accounts.find_or_create(request.account, request.password)
        if account is None:
            return CharacterError(SERVER_FULL)
        if not account.has_password(request.password):
            return AccountBoot(" because the password entered for this account was not correct")
        rivals = [each for each in self.connections.values() if each.account is account]
        for rival in rivals:  # As on ACE, both sessions end, so a later try works.
            rival.dismiss(CharacterError(ACCOUNT_IN_USE), self.now)
        if rivals or self.now < account.in_use_until:
            account.in_use_until = self.now + LINGER_S
            return CharacterError(ACCOUNT_IN_USE)
        return account

    def _poll(self) -> list[Packet]:
        packets: list[Packet] = []
        for address, connection in list(self.connections.items()):
            connection.confirm_log_off()
            packets += [(address, port, data) for port, data in connection.session.poll(self.now)]
            if connection.session.closed:
                self._forget(address)
        return packets

    def _forget(self, address: Address) -> None:
        connection = self.connections.pop(address)
        connection.leave_world()
        if connection.account is not None:
            connection.account.in_use_until = self.now + LINGER_S
