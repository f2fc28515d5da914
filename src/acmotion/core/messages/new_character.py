"""Asking for a new character, and the answer (docs/spec/actions.md §1)."""

from typing import ClassVar, Final, Literal, final

from acmotion.core.messages.fields import Reader, Writer
from acmotion.core.messages.login import LoginMessage

CHARACTER_CREATE: Final = 0xF656
CHARACTER_CREATE_RESPONSE: Final = 0xF643

STYLE_COUNT: Final = 14
HUE_COUNT: Final = 6
SKILL_COUNT: Final = 55
HEADGEAR_STYLE: Final = 6  # This is an index into `styles`.
BAREHEADED: Final = 0xFFFFFFFF
# This is not the order of the attributes' ids.
ATTRIBUTE_ORDER: Final = ["strength", "endurance", "coordination", "quickness", "focus", "self"]

# The response's codes.
CREATED: Final = 1
NAME_TAKEN: Final = 3
NAME_FORBIDDEN: Final = 4
STATS_NOT_ALLOWED: Final = 5
DATABASE_FAILED: Final = 6


@final
class CharacterCreate(LoginMessage):
    """The fields that are not arguments start as the request that a server is surest to accept."""

    type: ClassVar[Literal["character_create"]] = "character_create"
    FIELDS: ClassVar[str] = (
        "account heritage gender styles hues template attributes slot class_id skills name "
        "start_area is_admin is_sentinel"
    )

    def __init__(
        self, account: str, name: str, attributes: dict[str, int], skills: list[int]
    ) -> None:
        self.account = account
        self.heritage = 1
        self.gender = 1
        self.styles = [BAREHEADED if index == HEADGEAR_STYLE else 0 for index in range(STYLE_COUNT)]
        self.hues = [0.5] * HUE_COUNT
        self.template = 0
        self.attributes = attributes
        self.slot = 0
        self.class_id = 1
        self.skills = skills
        self.name = name
        self.start_area = 0
        self.is_admin = False
        self.is_sentinel = False

    def write(self, out: Writer) -> None:
        out.u32(CHARACTER_CREATE)
        out.string(self.account)
        for word in [1, self.heritage, self.gender, *self.styles]:
            out.u32(word)
        for hue in self.hues:
            out.f64(hue)
        out.i32(self.template)
        for name in ATTRIBUTE_ORDER:
            out.u32(self.attributes[name])
        for word in [self.slot, self.class_id, len(self.skills), *self.skills]:
            out.u32(word)
        out.string(self.name)
        for word in [self.start_area, int(self.is_admin), int(self.is_sentinel)]:
            out.u32(word)


@final
class CharacterCreateResponse(LoginMessage):
    """Only CREATED has more than its code."""

    type: ClassVar[Literal["character_create_response"]] = "character_create_response"
    FIELDS: ClassVar[str] = "code object_id name delete_seconds"

    def __init__(
        self,
        code: int,
        object_id: int | None = None,
        name: str | None = None,
        delete_seconds: int | None = None,
    ) -> None:
        self.code = code
        self.object_id = object_id
        self.name = name
        self.delete_seconds = delete_seconds

    def write(self, out: Writer) -> None:
        out.u32(CHARACTER_CREATE_RESPONSE)
        out.u32(self.code)
        out.maybe_u32(self.object_id)
        if self.name is not None:
            out.string(self.name)
        out.maybe_u32(self.delete_seconds)


def read_character_create(source: Reader) -> CharacterCreate:
    request = CharacterCreate(source.string(), "", {}, [])
    source.skip(4)
    request.heritage = source.u32()
    request.gender = source.u32()
    request.styles = [source.u32() for _ in range(STYLE_COUNT)]
    request.hues = [source.f64() for _ in range(HUE_COUNT)]
    request.template = source.i32()
    request.attributes = {name: source.u32() for name in ATTRIBUTE_ORDER}
    request.slot = source.u32()
    request.class_id = source.u32()
    request.skills = [source.u32() for _ in range(source.count(4))]
    request.name = source.string()
    request.start_area = source.u32()
    request.is_admin = source.u32() != 0
    request.is_sentinel = source.u32() != 0
    return request


def read_character_create_response(source: Reader) -> CharacterCreateResponse:
    code = source.u32()
    if code != CREATED:
        return CharacterCreateResponse(code)
    return CharacterCreateResponse(code, source.u32(), source.string(), source.u32())
