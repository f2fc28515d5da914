"""The messages between the handshake and the world (docs/spec/messages.md §7)."""

from typing import ClassVar, Final, Literal, final

from acmotion.core.messages.fields import Reader, Writer
from acmotion.core.messages.message import Message, Structure

CHARACTER_LIST: Final = 0xF658
SERVER_NAME: Final = 0xF7E1
ENTER_WORLD_REQUEST: Final = 0xF7C8
ENTER_WORLD_READY: Final = 0xF7DF
ENTER_WORLD: Final = 0xF657
LOG_OFF: Final = 0xF653
CHARACTER_ERROR: Final = 0xF659
ACCOUNT_BOOT: Final = 0xF7DC
ACCOUNT_BANNED: Final = 0xF7C1

SANDBOX_NAME: Final = "acmotion sandbox"  # the ServerName that our own server gives


class LoginMessage(Message):
    """Part of logging in or out, and no part of the world."""


@final
class Character(Structure):
    FIELDS: ClassVar[str] = "object_id name delete_seconds"

    def __init__(self, object_id: int, name: str, delete_seconds: int = 0) -> None:
        self.object_id = object_id
        self.name = name
        self.delete_seconds = delete_seconds


@final
class CharacterList(LoginMessage):
    type: ClassVar[Literal["character_list"]] = "character_list"
    FIELDS: ClassVar[str] = "characters slots account"

    def __init__(self, characters: list[Character], slots: int = 11, account: str = "") -> None:
        self.characters = characters
        self.slots = slots
        self.account = account
        self.features = b"\1\0\0\0\1\0\0\0"

    def write(self, out: Writer) -> None:
        out.u32(CHARACTER_LIST)
        out.u32(0)
        out.u32(len(self.characters))
        for character in self.characters:
            out.u32(character.object_id)
            out.string(character.name)
            out.u32(character.delete_seconds)
        out.u32(0)
        out.u32(self.slots)
        out.string(self.account)
        out.raw(self.features)


@final
class ServerName(LoginMessage):
    type: ClassVar[Literal["server_name"]] = "server_name"
    FIELDS: ClassVar[str] = "connections max_connections name"

    def __init__(self, connections: int = 0, max_connections: int = -1, name: str = "") -> None:
        self.connections = connections
        self.max_connections = max_connections
        self.name = name

    def write(self, out: Writer) -> None:
        out.u32(SERVER_NAME)
        out.i32(self.connections)
        out.i32(self.max_connections)
        out.string(self.name)


@final
class EnterWorldRequest(LoginMessage):
    type: ClassVar[Literal["enter_world_request"]] = "enter_world_request"

    def write(self, out: Writer) -> None:
        out.u32(ENTER_WORLD_REQUEST)


@final
class EnterWorldReady(LoginMessage):
    type: ClassVar[Literal["enter_world_ready"]] = "enter_world_ready"

    def write(self, out: Writer) -> None:
        out.u32(ENTER_WORLD_READY)


@final
class EnterWorld(LoginMessage):
    type: ClassVar[Literal["enter_world"]] = "enter_world"
    FIELDS: ClassVar[str] = "object_id account"

    def __init__(self, object_id: int, account: str) -> None:
        self.object_id = object_id
        self.account = account

    def write(self, out: Writer) -> None:
        out.u32(ENTER_WORLD)
        out.u32(self.object_id)
        out.string(self.account)


@final
class LogOff(LoginMessage):
    """The client names its character, and the server's answer names none."""

    type: ClassVar[Literal["log_off"]] = "log_off"
    FIELDS: ClassVar[str] = "object_id"

    def __init__(self, object_id: int | None = None) -> None:
        self.object_id = object_id

    def write(self, out: Writer) -> None:
        out.u32(LOG_OFF)
        out.maybe_u32(self.object_id)


@final
class CharacterError(LoginMessage):
    type: ClassVar[Literal["character_error"]] = "character_error"
    FIELDS: ClassVar[str] = "code"

    def __init__(self, code: int) -> None:
        self.code = code

    def write(self, out: Writer) -> None:
        out.u32(CHARACTER_ERROR)
        out.u32(self.code)


@final
class AccountBoot(LoginMessage):
    type: ClassVar[Literal["account_boot"]] = "account_boot"
    FIELDS: ClassVar[str] = "reason"

    def __init__(self, reason: str | None = None) -> None:
        self.reason = reason

    def write(self, out: Writer) -> None:
        out.u32(ACCOUNT_BOOT)
        if self.reason is not None:
            out.string(self.reason)


@final
class AccountBanned(LoginMessage):
    type: ClassVar[Literal["account_banned"]] = "account_banned"
    FIELDS: ClassVar[str] = "seconds_left reason"

    def __init__(self, seconds_left: int = 0, reason: str | None = None) -> None:
        self.seconds_left = seconds_left
        self.reason = reason

    def write(self, out: Writer) -> None:
        out.u32(ACCOUNT_BANNED)
        out.u32(self.seconds_left)
        if self.reason is not None:
            out.string(self.reason)


def read_character_list(source: Reader) -> CharacterList:
    source.skip(4)
    characters = _read_characters(source)
    _read_characters(source)
    message = CharacterList(characters, source.u32(), source.string())
    message.features = source.rest()
    return message


def read_reason(source: Reader) -> str | None:
    return source.string() if source.left() > 0 else None


def _read_characters(source: Reader) -> list[Character]:
    return [Character(source.u32(), source.string(), source.u32()) for _ in range(source.count(12))]
