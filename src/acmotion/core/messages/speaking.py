"""What a player says (docs/spec/actions.md §2.1)."""

from typing import ClassVar, Final, Literal, final

from acmotion.core.messages.fields import Writer
from acmotion.core.messages.message import SideAction

TALK: Final = 0x0015
TALK_DIRECT: Final = 0x0032
TELL: Final = 0x005D
EMOTE_TEXT: Final = 0x01DF
SOUL_EMOTE_TEXT: Final = 0x01E1


@final
class Talk(SideAction):
    """Speech, or a command if it starts with @."""

    type: ClassVar[Literal["talk"]] = "talk"
    FIELDS: ClassVar[str] = "action_seq text"

    def __init__(self, text: str, action_seq: int = 0) -> None:
        self.action_seq = action_seq
        self.text = text

    def write(self, out: Writer) -> None:
        self.write_head(out, TALK)
        out.string(self.text)


@final
class Tell(SideAction):
    type: ClassVar[Literal["tell"]] = "tell"
    FIELDS: ClassVar[str] = "action_seq text target_name"

    def __init__(self, text: str, target_name: str, action_seq: int = 0) -> None:
        self.action_seq = action_seq
        self.text = text
        self.target_name = target_name

    def write(self, out: Writer) -> None:
        self.write_head(out, TELL)
        out.string(self.text)
        out.string(self.target_name)


@final
class TalkDirect(SideAction):
    type: ClassVar[Literal["talk_direct"]] = "talk_direct"
    FIELDS: ClassVar[str] = "action_seq text target_id"

    def __init__(self, text: str, target_id: int, action_seq: int = 0) -> None:
        self.action_seq = action_seq
        self.text = text
        self.target_id = target_id

    def write(self, out: Writer) -> None:
        self.write_head(out, TALK_DIRECT)
        out.string(self.text)
        out.u32(self.target_id)


@final
class EmoteText(SideAction):
    type: ClassVar[Literal["emote_text"]] = "emote_text"
    FIELDS: ClassVar[str] = "action_seq text"

    def __init__(self, text: str, action_seq: int = 0) -> None:
        self.action_seq = action_seq
        self.text = text

    def write(self, out: Writer) -> None:
        self.write_head(out, EMOTE_TEXT)
        out.string(self.text)


@final
class SoulEmoteText(SideAction):
    type: ClassVar[Literal["soul_emote_text"]] = "soul_emote_text"
    FIELDS: ClassVar[str] = "action_seq text"

    def __init__(self, text: str, action_seq: int = 0) -> None:
        self.action_seq = action_seq
        self.text = text

    def write(self, out: Writer) -> None:
        self.write_head(out, SOUL_EMOTE_TEXT)
        out.string(self.text)
