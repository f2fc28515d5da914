"""What a player is told, in words or by a code (docs/spec/actions.md §2.2)."""

from typing import ClassVar, Final, Literal, final

from acmotion.core.messages.fields import Writer
from acmotion.core.messages.message import SideEvent, SideMessage

HEAR_EMOTE: Final = 0x01E0
HEAR_SOUL_EMOTE: Final = 0x01E2
HEAR_SPEECH: Final = 0x02BB
HEAR_RANGED_SPEECH: Final = 0x02BC
SERVER_MESSAGE: Final = 0xF7E0

# Game events.
POPUP: Final = 0x0004
WEENIE_ERROR: Final = 0x028A
WEENIE_ERROR_WITH_STRING: Final = 0x028B
HEAR_TELL: Final = 0x02BD
TRANSIENT_TEXT: Final = 0x02EB

# Values of `chat_type`.
GENERAL_CHAT: Final = 0
SPEECH_CHAT: Final = 2
TELL_CHAT: Final = 3
OWN_TELL_CHAT: Final = 4
HELP_CHAT: Final = 0x0F
SPELL_WORDS_CHAT: Final = 0x11
RECALL_CHAT: Final = 0x17


@final
class ServerMessage(SideMessage):
    type: ClassVar[Literal["server_message"]] = "server_message"
    FIELDS: ClassVar[str] = "text chat_type"

    def __init__(self, text: str, chat_type: int) -> None:
        self.text = text
        self.chat_type = chat_type

    def write(self, out: Writer) -> None:
        out.u32(SERVER_MESSAGE)
        out.string(self.text)
        out.u32(self.chat_type)


@final
class HearSpeech(SideMessage):
    type: ClassVar[Literal["hear_speech"]] = "hear_speech"
    FIELDS: ClassVar[str] = "text sender_name sender_id chat_type"

    def __init__(self, text: str, sender_name: str, sender_id: int, chat_type: int) -> None:
        self.text = text
        self.sender_name = sender_name
        self.sender_id = sender_id
        self.chat_type = chat_type

    def write(self, out: Writer) -> None:
        out.u32(HEAR_SPEECH)
        out.string(self.text)
        out.string(self.sender_name)
        out.u32(self.sender_id)
        out.u32(self.chat_type)


@final
class HearRangedSpeech(SideMessage):
    type: ClassVar[Literal["hear_ranged_speech"]] = "hear_ranged_speech"
    FIELDS: ClassVar[str] = "text sender_name sender_id range chat_type"

    def __init__(
        self, text: str, sender_name: str, sender_id: int, range: float, chat_type: int
    ) -> None:
        self.text = text
        self.sender_name = sender_name
        self.sender_id = sender_id
        self.range = range
        self.chat_type = chat_type

    def write(self, out: Writer) -> None:
        out.u32(HEAR_RANGED_SPEECH)
        out.string(self.text)
        out.string(self.sender_name)
        out.u32(self.sender_id)
        out.f32(self.range)
        out.u32(self.chat_type)


@final
class HearEmote(SideMessage):
    type: ClassVar[Literal["hear_emote"]] = "hear_emote"
    FIELDS: ClassVar[str] = "sender_id sender_name text"

    def __init__(self, sender_id: int, sender_name: str, text: str) -> None:
        self.sender_id = sender_id
        self.sender_name = sender_name
        self.text = text

    def write(self, out: Writer) -> None:
        out.u32(HEAR_EMOTE)
        out.u32(self.sender_id)
        out.string(self.sender_name)
        out.string(self.text)


@final
class HearSoulEmote(SideMessage):
    type: ClassVar[Literal["hear_soul_emote"]] = "hear_soul_emote"
    FIELDS: ClassVar[str] = "sender_id sender_name text"

    def __init__(self, sender_id: int, sender_name: str, text: str) -> None:
        self.sender_id = sender_id
        self.sender_name = sender_name
        self.text = text

    def write(self, out: Writer) -> None:
        out.u32(HEAR_SOUL_EMOTE)
        out.u32(self.sender_id)
        out.string(self.sender_name)
        out.string(self.text)


@final
class HearTell(SideEvent):
    type: ClassVar[Literal["hear_tell"]] = "hear_tell"
    FIELDS: ClassVar[str] = "object_id event_seq text sender_name sender_id target_id chat_type"

    def __init__(
        self,
        object_id: int,
        text: str,
        sender_name: str,
        sender_id: int,
        target_id: int,
        chat_type: int,
        event_seq: int = 0,
    ) -> None:
        self.object_id = object_id
        self.event_seq = event_seq
        self.text = text
        self.sender_name = sender_name
        self.sender_id = sender_id
        self.target_id = target_id
        self.chat_type = chat_type

    def write(self, out: Writer) -> None:
        self.write_head(out, HEAR_TELL)
        out.string(self.text)
        out.string(self.sender_name)
        out.u32(self.sender_id)
        out.u32(self.target_id)
        out.u32(self.chat_type)
        out.u32(0)


@final
class WeenieError(SideEvent):
    """Many codes are mere notices."""

    type: ClassVar[Literal["weenie_error"]] = "weenie_error"
    FIELDS: ClassVar[str] = "object_id event_seq code"

    def __init__(self, object_id: int, code: int, event_seq: int = 0) -> None:
        self.object_id = object_id
        self.event_seq = event_seq
        self.code = code

    def write(self, out: Writer) -> None:
        self.write_head(out, WEENIE_ERROR)
        out.u32(self.code)


@final
class WeenieErrorWithString(SideEvent):
    type: ClassVar[Literal["weenie_error_with_string"]] = "weenie_error_with_string"
    FIELDS: ClassVar[str] = "object_id event_seq code text"

    def __init__(self, object_id: int, code: int, text: str, event_seq: int = 0) -> None:
        self.object_id = object_id
        self.event_seq = event_seq
        self.code = code
        self.text = text

    def write(self, out: Writer) -> None:
        self.write_head(out, WEENIE_ERROR_WITH_STRING)
        out.u32(self.code)
        out.string(self.text)


@final
class TransientText(SideEvent):
    type: ClassVar[Literal["transient_text"]] = "transient_text"
    FIELDS: ClassVar[str] = "object_id event_seq text"

    def __init__(self, object_id: int, text: str, event_seq: int = 0) -> None:
        self.object_id = object_id
        self.event_seq = event_seq
        self.text = text

    def write(self, out: Writer) -> None:
        self.write_head(out, TRANSIENT_TEXT)
        out.string(self.text)


@final
class Popup(SideEvent):
    type: ClassVar[Literal["popup"]] = "popup"
    FIELDS: ClassVar[str] = "object_id event_seq text"

    def __init__(self, object_id: int, text: str, event_seq: int = 0) -> None:
        self.object_id = object_id
        self.event_seq = event_seq
        self.text = text

    def write(self, out: Writer) -> None:
        self.write_head(out, POPUP)
        out.string(self.text)
