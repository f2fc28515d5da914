"""The sandbox with no socket or clock: datagrams and the time go in, datagrams come out."""

from collections.abc import Iterable
from random import Random, SystemRandom

from acmotion.core.wire import handshake
from acmotion.core.wire.link import FIRST_PORT
from acmotion.core.wire.login import AccountBoot, CharacterError
from acmotion.core.wire.message import Message
from acmotion.core.wire.server import ServerSession, login_in
from acmotion.live.conventions import Address
from acmotion.live.sandbox.accounts import Account, Accounts
from acmotion.live.sandbox.character import Character
from acmotion.live.sandbox.creatures import INHABITANTS, Species
from acmotion.live.sandbox.guest import Guest
from acmotion.live.sandbox.link import Conditions, DelayLine, Packet
from acmotion.live.sandbox.realm import Realm
from acmotion.simulation.position import Position

MAX_SESSIONS = 256
MAX_REFUSALS = 64  # sessions beyond the limit, kept only to say that the server is full
GAME_TIME_AT_START_S = 3e8  # about where the last retail servers' clocks stood

# Character errors.
ACCOUNT_IN_USE = 1
SHUTTING_DOWN = 4
BAD_LOGIN = 9
SERVER_FULL = 21


class SandboxServer:
    def __init__(
        self,
        *,
        seed: int = 0,
        inhabitants: Iterable[Species] = INHABITANTS,
        keys: Random | None = None,
        first_stamp: int = 0,
    ) -> None:
        """`seed` decides the creatures' lives and the link's luck, and `keys` the sessions'."""
        self.conditions = Conditions()
        self.realm = Realm(inhabitants, seed, first_stamp)
        self.guests: dict[Address, Guest] = {}
        self.now = 0.0
        self._accounts = Accounts()
        self._keys = keys or SystemRandom()
        self._inward = DelayLine(self.conditions, Random(f"{seed} in"))
        self._outward = DelayLine(self.conditions, Random(f"{seed} out"))

    def frame(self, now: float, arrived: list[Packet]) -> list[Packet]:
        self.now = now
        self.realm.advance(now)
        for packet in self._inward.carry(arrived, now):
            self._receive(*packet)
        return self._outward.carry(self._poll(), now)

    def shut_down(self) -> list[Packet]:
        """The farewells, which the link does not spoil."""
        for guest in self.guests.values():
            guest.dismiss(CharacterError(SHUTTING_DOWN), self.now)
        return self._poll()

    def teleport(self, who: str | int, place: Position | str) -> Character:
        character = self.realm.find_character(who)
        character.teleport(self.realm.find_place(character, place))
        return character

    def force_position(self, who: str | int, place: Position | str) -> Character:
        character = self.realm.find_character(who)
        character.force_position(self.realm.find_place(character, place))
        return character

    def _receive(self, address: Address, port: int, data: bytes) -> None:
        guest = self.guests.get(address)
        if guest is not None:
            for message in guest.session.receive(data, port, self.now):
                guest.receive(message, self.now)
            if guest.session.closed:
                self._forget(address)
        elif port == FIRST_PORT and len(self.guests) < MAX_SESSIONS + MAX_REFUSALS:
            request = login_in(data)
            if request is not None:
                self._open(address, request)

    def _open(self, address: Address, request: handshake.LoginRequest) -> None:
        bits = self._keys.getrandbits
        server_time = GAME_TIME_AT_START_S + self.now
        offer = handshake.ConnectRequest(server_time, bits(64), 1 + bits(15), bits(32), bits(32))
        guest = Guest(ServerSession(offer, self.now), self.realm)
        verdict = self._judge(request)
        if isinstance(verdict, Account):
            guest.welcome(verdict)
        else:
            guest.dismiss(verdict, self.now)
        self.guests[address] = guest

    def _judge(self, request: handshake.LoginRequest) -> Account | Message:
        """The account to let in, or the refusal to send."""
        if request.version != handshake.VERSION:
            return AccountBoot(" because the client version is not the one expected")
        is_named = 0 < len(request.account) <= handshake.MAX_ACCOUNT_CHARACTERS
        if request.auth_type != handshake.PASSWORD_AUTH or not (is_named and request.password):
            return CharacterError(BAD_LOGIN)
        if len(self.guests) >= MAX_SESSIONS:
            return CharacterError(SERVER_FULL)
        account = self._accounts.find_or_create(request.account, request.password)
        if account is None:
            return CharacterError(SERVER_FULL)
        if not account.has_password(request.password):
            return AccountBoot(" because the password entered for this account was not correct")
        for rival in self.guests.values():
            if rival.account is account:  # as on ACE, both go, so that a second try works
                rival.dismiss(CharacterError(ACCOUNT_IN_USE), self.now)
                return CharacterError(ACCOUNT_IN_USE)
        return account

    def _poll(self) -> list[Packet]:
        packets: list[Packet] = []
        for address, guest in list(self.guests.items()):
            packets += [(address, port, data) for port, data in guest.session.poll(self.now)]
            if guest.session.closed:
                self._forget(address)
        return packets

    def _forget(self, address: Address) -> None:
        self.guests.pop(address).leave_world()
