"""The client's side of the talk that takes a character into the world (transport.md §6.2-6.3)."""

from math import inf
from typing import Final, final

from acmotion.core.content.flags import HIDDEN
from acmotion.core.messages.actions import LoginComplete
from acmotion.core.messages.counters import is_newer
from acmotion.core.messages.login import (
    CharacterList,
    EnterWorld,
    EnterWorldReady,
    EnterWorldRequest,
)
from acmotion.core.messages.message import Message, ObjectMessage
from acmotion.core.messages.new_character import CharacterCreateResponse
from acmotion.core.messages.objects import CreateObject, PlayerTeleport, SetState
from acmotion.core.messages.patching import DatFile, DddEnd, DddInterrogation, DddResponse
from acmotion.core.messages.updates import PositionPack
from acmotion.core.transport.making import checked_name, created_id, request_for
from acmotion.core.transport.refusals import choose_character, has_character
from acmotion.errors import NoAnswerError

INTERROGATION_S: Final = 3.0  # A server that has not asked about DAT files by then never will.
CREATION_S: Final = 20.0
DESTINATION_S: Final = 1.0  # A teleport is answered after this long, even without its position.


@final
class LoginFlow:
    """Messages may come in any order. The answers collect in `replies`."""

    def __init__(self, wanted_name: str | None, dat_files: list[DatFile], create: bool) -> None:
        """With `create`, the wanted character is made if the account lacks it."""
        self.replies: Final[list[Message]] = []
        self.is_listed = False  # The server has accepted the account, and listed its characters.
        self.player_id = 0
        self.has_body = False
        self.hidden = True  # in portal space, where the server ignores the player's positions
        self._wanted_name: Final = wanted_name
        self._name_to_create: Final = checked_name(wanted_name) if create else ""
        self._create_by = inf
        self._dat_files: Final = dat_files
        self._account = ""
        self._interrogated = False
        self._dats_agreed = False
        self._requested = False
        self._listed_at = 0.0
        self._state_seq = 0
        self._teleport_seq = 0
        self._has_new_place = False
        self._teleporting = False
        self._teleported_at = 0.0

    def receive(self, message: Message, now: float) -> None:
        if isinstance(message, ObjectMessage):
            if message.object_id == self.player_id:
                self._follow_player(message)
        elif isinstance(message, PlayerTeleport):
            self.hidden = True
            self._teleporting = True
            self._teleported_at = now
        elif isinstance(message, DddInterrogation):
            self._interrogated = True
            self.replies.append(DddResponse(files=self._dat_files))
        elif isinstance(message, DddEnd) and not self._dats_agreed:
            self._dats_agreed = True
            self.replies.append(DddEnd())
        elif isinstance(message, CharacterList) and not self.is_listed:
            self._take_list(message, now)
        elif isinstance(message, CharacterCreateResponse) and self._create_by < inf:
            self._create_by = inf
            self.player_id = created_id(message, self._name_to_create)
        elif isinstance(message, EnterWorldReady) and self._requested and not self.has_body:
            self.replies.append(EnterWorld(self.player_id, self._account))

    def advance(self, now: float) -> None:
        """Take the steps that wait for two messages, or for time."""
        if now > self._create_by:
            raise NoAnswerError(
                f"the server did not answer the request for a character within {CREATION_S:g} s; "
                "its game files may lack the plain appearance that acmotion asks for"
            )
        if self.player_id and not self._requested:
            never_asked = not self._interrogated and now - self._listed_at > INTERROGATION_S
            if self._dats_agreed or never_asked:
                self._requested = True
                self.replies.append(EnterWorldRequest())
        is_due = self._has_new_place or now - self._teleported_at > DESTINATION_S
        if self._teleporting and self.has_body and is_due:
            self._teleporting = False
            self._has_new_place = False
            self.replies.append(LoginComplete())

    def _take_list(self, listed: CharacterList, now: float) -> None:
        self.is_listed = True
        self._account = listed.account
        self._listed_at = now
        if self._name_to_create and not has_character(listed.characters, self._name_to_create):
            self.replies.append(request_for(self._name_to_create, listed))
            self._create_by = now + CREATION_S
        else:
            self.player_id = choose_character(listed.characters, self._wanted_name).object_id

    def _follow_player(self, message: ObjectMessage) -> None:
        if isinstance(message, CreateObject) and not self.has_body:
            self.has_body = True
            self.hidden = message.physics.physics_state & HIDDEN != 0
            self._state_seq = message.physics.state_seq
            self._teleport_seq = message.physics.teleport_seq
            self.replies.append(LoginComplete())
        elif isinstance(message, SetState) and is_newer(message.state_seq, self._state_seq):
            self._state_seq = message.state_seq
            self.hidden = message.physics_state & HIDDEN != 0
        elif isinstance(message, PositionPack) and self.has_body:
            self._note_place(message.teleport_seq)

    def _note_place(self, teleport_seq: int) -> None:
        if is_newer(teleport_seq, self._teleport_seq):
            self._teleport_seq = teleport_seq
            self._has_new_place = True
