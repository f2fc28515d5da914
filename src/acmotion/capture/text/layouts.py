"""From the dictionary that a message's `to_dict` gives, back to the message.

Each class lists its own fields. This adds what kind of value each holds, and which may be absent.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from acmotion.capture.text import values
from acmotion.capture.text.values import FieldError, Read, inside, list_of, table_of, wrong
from acmotion.core.content.commands import command_names
from acmotion.core.messages import codec  # noqa: F401  (It imports every class of message.)
from acmotion.core.messages.description import ATTRIBUTE_NAMES, VITAL_NAMES
from acmotion.core.messages.enchantments import Enchantment, RemoveEnchantments, SpellLayer
from acmotion.core.messages.login import AccountBanned, AccountBoot, Character, LogOff
from acmotion.core.messages.message import Message, Structure
from acmotion.core.messages.movements import (
    InterpretedMovement,
    Movement,
    MoveParams,
    TurnParams,
    TurnToHeading,
    TurnToObject,
)
from acmotion.core.messages.new_character import (
    HUE_COUNT,
    STYLE_COUNT,
    CharacterCreate,
    CharacterCreateResponse,
)
from acmotion.core.messages.patching import DatFile
from acmotion.core.messages.physics import Attachment, Physics
from acmotion.core.messages.states import MAX_ACTIONS, Action, InterpretedState, RawState
from acmotion.core.messages.stats import Attribute, Skill, UpdateSkill, Vital
from acmotion.core.messages.updates import PositionAndMovement, UpdateMotion, UpdatePosition
from acmotion.core.messages.using import CastTargeted, CastUntargeted
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import identity
from acmotion.errors import InputError
from acmotion.support.text import did_you_mean, not_among


def message_from(fields: object) -> Message:
    """Raises an InputError that names the field. A record's own fields must be taken out first."""
    message: Message = _one_of("type", MESSAGE_CLASSES)(fields)
    return message


def choice(choices: Collection[str]) -> Read:
    def read(value: object) -> str:
        if not isinstance(value, str):
            raise wrong("a name", value)
        if value not in choices:
            raise InputError(not_among(value, choices))
        return value

    return read


def take(fields: Mapping[str, Any], name: str, read: Read) -> Any:
    if name not in fields:
        raise FieldError(f".{name}", "is missing")
    return inside(f".{name}", read, fields[name])


def _read_fields(value: object, kinds: Mapping[str, Read], optional: Collection[str] = ()) -> Any:
    fields = values.mapping(value)
    for name in fields:
        if name not in kinds:
            hint = did_you_mean(str(name), kinds)
            raise FieldError(f".{str(name)[:100]}", f"is not a field here{hint}")
    return {
        name: take(fields, name, read)
        for name, read in kinds.items()
        if name in fields or name not in optional
    }


def _structure(cls: type[Structure]) -> Read:
    def read(value: object) -> Structure:
        build: Callable[..., Structure] = _BUILDERS.get(cls, cls)
        optional = f"{_OPTIONAL.get(cls, '')} {_UNKNOWN_INDEXES}".split()
        fields = _read_fields(value, kinds_of(cls), optional)
        indexes = {name: fields.pop(name) for name in _UNKNOWN_INDEXES.split() if name in fields}
        structure = build(**fields)
        for name, index in indexes.items():
            setattr(structure, name, index)
        return structure

    return read


def kinds_of(cls: type[Structure]) -> dict[str, Read]:
    """How to read each field. A movement's `kind` is its class, and no argument of it."""
    own = _OWN_KINDS.get(cls, {})
    names = [name for name in cls.FIELDS.split() if name != "kind" or cls is DatFile]
    return {name: own.get(name) or _KINDS[name] for name in names}


def _one_of(key: str, classes: Mapping[str, type[Structure]]) -> Read:
    def read(value: object) -> Any:
        fields = values.mapping(value)
        cls = classes[take(fields, key, choice(classes))]
        return _structure(cls)({name: each for name, each in fields.items() if name != key})

    return read


def _position(value: object) -> Position:
    return Position(**_read_fields(value, {**_POINT, "rotation": values.numbers(4)}))


def _target(value: object) -> Position:
    return Position(**_read_fields(value, _POINT), rotation=identity())


def _position_and_movement(**fields: Any) -> PositionAndMovement:
    motion = {name: fields[name] for name in UpdateMotion.FIELDS.split()}
    place = {name: fields[name] for name in UpdatePosition.FIELDS.split() if name in fields}
    return PositionAndMovement(UpdatePosition(**place), UpdateMotion(**motion))


def _physics(**fields: Any) -> Physics:
    if "movement" in fields and "placement" in fields:
        raise FieldError(".placement", "cannot be sent together with a movement")
    return Physics(**fields)


def _character_create(**fields: Any) -> CharacterCreate:
    request = CharacterCreate("", "", {}, [])
    for name, value in fields.items():
        setattr(request, name, list(value) if isinstance(value, tuple) else value)
    return request


def _descendants(cls: type[Any]) -> Iterator[type[Any]]:
    for child in cls.__subclasses__():
        yield child
        yield from _descendants(child)


def _by_name(*groups: tuple[Read, str]) -> dict[str, Read]:
    return {name: read for read, names in groups for name in names.split()}


MESSAGE_CLASSES: dict[str, type[Message]] = {
    cls.type: cls for cls in _descendants(Message) if cls.type
}

_POINT = {"cell": values.hexadecimal, "origin": values.numbers(3)}
_COMMANDS = "style forward_command sidestep_command turn_command"
# These are attributes, which no constructor takes.
_UNKNOWN_INDEXES = " ".join(f"{name}_index" for name in f"{_COMMANDS} command".split())
_STAMPS = (
    "position_seq movement_seq state_seq vector_seq teleport_seq server_control_seq "
    "force_position_seq appearance_seq instance_seq"
)
_KINDS = _by_name(
    (
        values.hexadecimal,
        "object_id parent_id sticky_id target_id caster_id flags physics_state item_type "
        "object_flags mod_flags setup motion_table sound_table effect_table opcode event_type "
        "action_type sender_id",
    ),
    (values.listed_motion, f"{_COMMANDS} command"),
    (values.whole(len(command_names()), 0xFFFF), _UNKNOWN_INDEXES),
    (values.u8, "seq"),
    (values.whole(0, 0x7FFF), "stamp"),
    (values.u16, f"{_STAMPS} parent_instance_seq spell_id layer category"),
    (values.whole(0, 0x7FFFFFFF), "class_id"),
    (
        values.u32,
        "action_seq event_seq placement location default_script hold_key forward_hold_key "
        "sidestep_hold_key turn_hold_key ranks initial xp current training property skill "
        "attribute vital power mod_key spell_set delete_seconds slots code seconds_left region "
        "name_language product language kind id chat_type mode script heritage gender slot "
        "start_area",
    ),
    (values.i32, "value connections max_connections iterations template"),
    (
        values.binary32,
        "speed forward_speed sidestep_speed turn_speed run_rate distance_to_object min_distance "
        "fail_distance walk_run_threshold heading target_heading extent scale friction "
        "elasticity translucency default_script_intensity mod_value range",
    ),
    (values.binary64, "start_time duration"),
    (values.boolean, values.BOOLEAN_FIELDS),
    (values.string, "name account reason text sender_name target_name"),
    (values.raw_bytes, "body"),
    (values.numbers(3), "velocity acceleration omega"),
    (_position, "position"),
    (_target, "target"),
    (_one_of("kind", {cls.kind: cls for cls in _descendants(Movement)}), "movement"),
    (_structure(MoveParams), "params"),
    (_structure(InterpretedState), "state"),
    (_structure(RawState), "raw_state"),
    (_structure(Physics), "physics"),
    (_structure(Attachment), "parent"),
    (list_of(_structure(Attachment)), "children"),
    (list_of(_structure(Action), MAX_ACTIONS), "actions"),
    (list_of(_structure(Enchantment)), "enchantments"),
    (list_of(_structure(Character)), "characters"),
    (list_of(_structure(DatFile)), "files"),
    (list_of(values.u32), "languages"),
    (table_of(values.decimal_key, values.i32), "int_properties"),
    (table_of(values.decimal_key, _structure(Skill)), "skills"),
    (table_of(choice(ATTRIBUTE_NAMES), _structure(Attribute)), "attributes"),
    (table_of(choice(VITAL_NAMES), _structure(Vital)), "vitals"),
)
_OWN_KINDS: dict[type[Structure], dict[str, Read]] = {
    RawState: _by_name((values.motion, _COMMANDS)),
    TurnToObject: {"params": _structure(TurnParams)},
    TurnToHeading: {"params": _structure(TurnParams)},
    RemoveEnchantments: {"enchantments": list_of(_structure(SpellLayer))},
    Skill: {"ranks": values.u16},
    UpdateSkill: {"ranks": values.u16},
    CastTargeted: {"spell_id": values.u32},
    CastUntargeted: {"spell_id": values.u32},
    CharacterCreate: {
        "styles": values.numbers(STYLE_COUNT, values.u32),
        "hues": values.numbers(HUE_COUNT, values.binary64),
        "attributes": lambda value: _read_fields(value, dict.fromkeys(ATTRIBUTE_NAMES, values.u32)),
        "skills": list_of(values.u32),
        "class_id": values.u32,
    },
}
_OPTIONAL: dict[type[Structure], str] = {
    UpdatePosition: "velocity placement",
    PositionAndMovement: "velocity placement",
    InterpretedMovement: "sticky_id",
    InterpretedState: InterpretedState.FIELDS,
    RawState: RawState.FIELDS,
    Physics: Physics.FIELDS.removeprefix("physics_state").removesuffix(_STAMPS),
    Enchantment: "spell_set",
    LogOff: "object_id",
    AccountBoot: "reason",
    AccountBanned: "reason",
    CharacterCreateResponse: "object_id name delete_seconds",
}
_BUILDERS: dict[type[Structure], Callable[..., Structure]] = {
    PositionAndMovement: _position_and_movement,
    Physics: _physics,
    CharacterCreate: _character_create,
}
