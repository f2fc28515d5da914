"""One client of the sandbox, from the character list to logging off (transport.md §6.2, §6.4)."""

from acmotion.core.messages import login
from acmotion.core.messages.login import SANDBOX_NAME
from acmotion.core.messages.message import Message
from acmotion.core.messages.patching import DddEnd, DddInterrogation, DddResponse
from acmotion.core.transport.server import ServerSession
from acmotion.live.sandbox.accounts import Account
from acmotion.live.sandbox.character import Character
from acmotion.live.sandbox.world import SandboxWorld

NOT_THIS_ACCOUNTS = 15  # This character error says that the character belongs to another account.


class Connection:
    def __init__(self, session: ServerSession, sandbox_world: SandboxWorld) -> None:
        self.session = session
        self.account: Account | None = None  # A refused connection has no account.
        self._sandbox_world = sandbox_world
        self._character: Character | None = None

    def welcome(self, account: Account) -> None:
        self.account = account
        self.session.accept()
        self._list_characters(account)
        self.session.send(DddInterrogation())

    def dismiss(self, reason: Message, now: float) -> None:
        self.leave_world()
        self.account = None
        self.session.refuse(reason, now)

    def leave_world(self) -> None:
        if self.account is not None and self._character is not None:
            self._character = None
            self._sandbox_world.leave(self.account)

    def receive(self, message: Message, now: float) -> None:
        """A message that comes in the wrong phase is dropped."""
        if self.account is None:
            return
        if self._character is None:
            self._answer_in_lobby(self.account, message)
        elif isinstance(message, login.LogOff):
            self.leave_world()
            self.session.send(login.LogOff())
            self._list_characters(self.account)
        else:
            self._character.receive(message, now)

    def _answer_in_lobby(self, account: Account, message: Message) -> None:
        if isinstance(message, DddResponse):
            self.session.send(DddEnd())
        elif isinstance(message, login.EnterWorldRequest):
            self.session.send(login.EnterWorldReady())
        elif isinstance(message, login.EnterWorld):
            if (message.object_id, message.account) == (account.character_id, account.name):
                self._character = self._sandbox_world.enter(account, self.session)
            else:
                self.session.send(login.CharacterError(NOT_THIS_ACCOUNTS))

    def _list_characters(self, account: Account) -> None:
        # These share a datagram, so a client knows the server's name before it can enter.
        character = login.Character(account.character_id, account.character_name)
        self.session.send(login.ServerName(len(self._sandbox_world.characters), name=SANDBOX_NAME))
        self.session.send(login.CharacterList([character], account=account.name))
