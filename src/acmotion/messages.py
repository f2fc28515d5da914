"""The classes of decoded messages, and of their parts. docs/spec/wire.md describes the fields.

A type checker narrows an `AnyMessage` by its `type`, as well as by `isinstance` and `match`.
"""

from typing import TYPE_CHECKING, TypeAlias

from acmotion.core.messages.actions import AutonomousPosition, Jump, LoginComplete, MoveToState
from acmotion.core.messages.description import PlayerDescription
from acmotion.core.messages.enchantments import (
    Enchantment,
    PurgeEnchantments,
    RemoveEnchantments,
    SpellLayer,
    UpdateEnchantments,
)
from acmotion.core.messages.hearing import (
    HearEmote,
    HearRangedSpeech,
    HearSoulEmote,
    HearSpeech,
    HearTell,
    Popup,
    ServerMessage,
    TransientText,
    WeenieError,
    WeenieErrorWithString,
)
from acmotion.core.messages.login import (
    AccountBanned,
    AccountBoot,
    Character,
    CharacterError,
    CharacterList,
    EnterWorld,
    EnterWorldReady,
    EnterWorldRequest,
    LogOff,
    ServerName,
)
from acmotion.core.messages.message import Message, UnknownAction, UnknownEvent, UnknownMessage
from acmotion.core.messages.movements import (
    InterpretedMovement,
    Movement,
    MoveParams,
    MoveToObject,
    MoveToPosition,
    TurnParams,
    TurnToHeading,
    TurnToObject,
)
from acmotion.core.messages.new_character import CharacterCreate, CharacterCreateResponse
from acmotion.core.messages.objects import (
    CreateObject,
    DeleteObject,
    ParentEvent,
    PickupEvent,
    PlayerCreate,
    PlayerTeleport,
    SetState,
    UpdateObject,
)
from acmotion.core.messages.patching import (
    BeginPatching,
    DatFile,
    DddEnd,
    DddInterrogation,
    DddResponse,
)
from acmotion.core.messages.physics import Attachment, Physics
from acmotion.core.messages.speaking import EmoteText, SoulEmoteText, Talk, TalkDirect, Tell
from acmotion.core.messages.states import Action, InterpretedState, RawState
from acmotion.core.messages.stats import (
    Attribute,
    Skill,
    UpdateAttribute,
    UpdateInt,
    UpdateSkill,
    UpdateVital,
    UpdateVitalCurrent,
    Vital,
)
from acmotion.core.messages.updates import (
    PositionAndMovement,
    UpdateMotion,
    UpdatePosition,
    VectorUpdate,
)
from acmotion.core.messages.using import (
    CastTargeted,
    CastUntargeted,
    ChangeCombatMode,
    PlayEffect,
    Recall,
    Use,
    UseDone,
)
from acmotion.core.traffic import traffic

AnyMessage: TypeAlias = (
    AccountBanned
    | AccountBoot
    | AutonomousPosition
    | BeginPatching
    | CastTargeted
    | CastUntargeted
    | ChangeCombatMode
    | CharacterCreate
    | CharacterCreateResponse
    | CharacterError
    | CharacterList
    | CreateObject
    | DddEnd
    | DddInterrogation
    | DddResponse
    | DeleteObject
    | EmoteText
    | EnterWorld
    | EnterWorldReady
    | EnterWorldRequest
    | HearEmote
    | HearRangedSpeech
    | HearSoulEmote
    | HearSpeech
    | HearTell
    | Jump
    | LogOff
    | LoginComplete
    | MoveToState
    | ParentEvent
    | PickupEvent
    | PlayEffect
    | PlayerCreate
    | PlayerDescription
    | PlayerTeleport
    | Popup
    | PositionAndMovement
    | PurgeEnchantments
    | Recall
    | RemoveEnchantments
    | ServerMessage
    | ServerName
    | SetState
    | SoulEmoteText
    | Talk
    | TalkDirect
    | Tell
    | TransientText
    | UnknownAction
    | UnknownEvent
    | UnknownMessage
    | UpdateAttribute
    | UpdateEnchantments
    | UpdateInt
    | UpdateMotion
    | UpdateObject
    | UpdatePosition
    | UpdateSkill
    | UpdateVital
    | UpdateVitalCurrent
    | Use
    | UseDone
    | VectorUpdate
    | WeenieError
    | WeenieErrorWithString
)

if TYPE_CHECKING:
    # The core holds the base class, since it would test every member of a union at each use.
    class Record(traffic.Record):  # type: ignore[misc]
        message: AnyMessage  # type: ignore[misc]

else:
    Record = traffic.Record

__all__ = [
    "AccountBanned",
    "AccountBoot",
    "Action",
    "AnyMessage",
    "Attachment",
    "Attribute",
    "AutonomousPosition",
    "BeginPatching",
    "CastTargeted",
    "CastUntargeted",
    "ChangeCombatMode",
    "Character",
    "CharacterCreate",
    "CharacterCreateResponse",
    "CharacterError",
    "CharacterList",
    "CreateObject",
    "DatFile",
    "DddEnd",
    "DddInterrogation",
    "DddResponse",
    "DeleteObject",
    "EmoteText",
    "Enchantment",
    "EnterWorld",
    "EnterWorldReady",
    "EnterWorldRequest",
    "HearEmote",
    "HearRangedSpeech",
    "HearSoulEmote",
    "HearSpeech",
    "HearTell",
    "InterpretedMovement",
    "InterpretedState",
    "Jump",
    "LogOff",
    "LoginComplete",
    "Message",
    "MoveParams",
    "MoveToObject",
    "MoveToPosition",
    "MoveToState",
    "Movement",
    "ParentEvent",
    "Physics",
    "PickupEvent",
    "PlayEffect",
    "PlayerCreate",
    "PlayerDescription",
    "PlayerTeleport",
    "Popup",
    "PositionAndMovement",
    "PurgeEnchantments",
    "RawState",
    "Recall",
    "Record",
    "RemoveEnchantments",
    "ServerMessage",
    "ServerName",
    "SetState",
    "Skill",
    "SoulEmoteText",
    "SpellLayer",
    "Talk",
    "TalkDirect",
    "Tell",
    "TransientText",
    "TurnParams",
    "TurnToHeading",
    "TurnToObject",
    "UnknownAction",
    "UnknownEvent",
    "UnknownMessage",
    "UpdateAttribute",
    "UpdateEnchantments",
    "UpdateInt",
    "UpdateMotion",
    "UpdateObject",
    "UpdatePosition",
    "UpdateSkill",
    "UpdateVital",
    "UpdateVitalCurrent",
    "Use",
    "UseDone",
    "VectorUpdate",
    "Vital",
    "WeenieError",
    "WeenieErrorWithString",
]
