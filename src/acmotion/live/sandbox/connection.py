"""One client of the sandbox, from the character list to logging off (transport.md §6.2, §6.4)."""

from acmotion.core.messages import login
from acmotion.core.messages.login import SANDBOX_NAME
from acmotion.core.messages.message import Message
from acmotion.core.messages.new_character import CharacterCreate
from acmotion.core.messages.patching import DddEnd, DddInterrogation, DddResponse
from acmotion.core.transport.refusals import STILL_IN_WORLD
from acmotion.core.transport.server import ServerSession
from acmotion.live.sandbox.accounts import SLOTS, Account, Accounts
from acmotion.live.sandbox.actions import act
from acmotion.live.sandbox.character import Character
from acmotion.live.sandbox.making import answers_to
from acmotion.live.sandbox.world import SandboxWorld

NOT_THIS_ACCOUNTS = 15  # This character error says that the character belongs to another account.


class Connection:
    def __init__(
        self, session: ServerSession, world: SandboxWorld, accounts: Accounts, log_off_s: float
    ) -> None:
        self.session = session
        self.account: Account | None = None  # A refused connection has no account.
        self._world = world
        self._accounts = accounts
        self._log_off_s = log_off_s
        self._character: Character | None = None
        self._is_logging_off = False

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
            self._world.leave(self.account.name, self._log_off_s)

    def receive(self, message: Message, now: float) -> None:
        """A message that comes in the wrong phase is dropped."""
        if self.account is None or self._is_logging_off:
            return
        if self._character is None:
            self._answer_in_lobby(self.account, message, now)
        elif isinstance(message, login.LogOff):
            self._is_logging_off = True
            self.leave_world()
        else:
            act(self._world, self._character, message, now)

    def confirm_log_off(self) -> None:
        """Call once a frame. The client is answered when its character has gone."""
        account = self.account
        if self._is_logging_off and account and account.name not in self._world.characters:
            self._is_logging_off = False
            self.session.send(login.LogOff())
            self._list_characters(account)

    def _answer_in_lobby(self, account: Account, message: Message, now: float) -> None:
        if isinstance(message, DddResponse):
            self.session.send(DddEnd())
        elif isinstance(message, CharacterCreate):
            self._create(account, message, now)
        elif isinstance(message, login.EnterWorldRequest):
            self.session.send(login.EnterWorldReady())
        elif isinstance(message, login.EnterWorld):
            self._enter(account, message)

    def _create(self, account: Account, request: CharacterCreate, now: float) -> None:
        creature_names = [each.replicated.name for each in self._world.creatures]
        for answer in answers_to(request, account, self._accounts, creature_names):
            if isinstance(answer, login.AccountBoot):
                self.dismiss(answer, now)
            else:
                self.session.send(answer)

    def _enter(self, account: Account, request: login.EnterWorld) -> None:
        saved = next((each for each in account.characters if each.id == request.object_id), None)
        if saved is None or request.account != account.name:
            self.session.send(login.CharacterError(NOT_THIS_ACCOUNTS))
        elif account.name in self._world.characters:
            self.session.send(login.CharacterError(STILL_IN_WORLD))
        else:
            self._character = self._world.enter(account.name, saved, self.session)

    def _list_characters(self, account: Account) -> None:
        # These share a datagram, so a client knows the server's name before it can enter.
        characters = [login.Character(each.id, each.name) for each in account.characters]
        self.session.send(login.ServerName(len(self._world.characters), name=SANDBOX_NAME))
        self.session.send(login.CharacterList(characters, SLOTS, account.name))
