"""From a message's bytes to its class. `Message.encode` is the way back."""

from acmotion.core.messages import enchantments, login, objects, patching, stats, updates
from acmotion.core.messages.actions import read_action
from acmotion.core.messages.description import PLAYER_DESCRIPTION, read_player_description
from acmotion.core.messages.fields import Reader
from acmotion.core.messages.message import (
    GAME_ACTION,
    GAME_EVENT,
    GameEvent,
    MalformedMessageError,
    Message,
    UnknownEvent,
    UnknownMessage,
)
from acmotion.core.messages.on_request import read_further


def decode(data: bytes, from_server: bool, all_types: bool = False) -> Message:
    """Decode one whole message, or raise MalformedMessageError."""
    if len(data) < 4:
        raise MalformedMessageError(f"a message of {len(data)} bytes has no opcode")
    source = Reader(data)
    opcode = source.u32()
    try:
        message = _from_server(source, opcode) if from_server else _from_client(source, opcode)
        return read_further(message, from_server) if all_types else message
    except IndexError:
        problem = f"ends early, after {len(data)} bytes"
    except MalformedMessageError as error:
        problem = str(error)
    raise MalformedMessageError(f"message 0x{opcode:04X} {problem}")


def _from_server(source: Reader, opcode: int) -> Message:
    if opcode == updates.UPDATE_POSITION:
        return updates.read_update_position(source)
    if opcode == updates.UPDATE_MOTION:
        return updates.read_update_motion(source)
    if opcode == updates.VECTOR_UPDATE:
        return updates.read_vector_update(source)
    if opcode == updates.POSITION_AND_MOVEMENT:
        return updates.read_position_and_movement(source)
    if opcode == GAME_EVENT:
        return _event(source)
    if opcode in (
        stats.UPDATE_VITAL_CURRENT,
        stats.UPDATE_INT,
        stats.UPDATE_SKILL,
        stats.UPDATE_ATTRIBUTE,
        stats.UPDATE_VITAL,
    ):
        return stats.read_stat_update(source, opcode)
    return _about_objects(source, opcode)


def _about_objects(source: Reader, opcode: int) -> Message:
    if opcode in (objects.CREATE_OBJECT, objects.UPDATE_OBJECT):
        return objects.read_description(source, opcode)
    if opcode == objects.DELETE_OBJECT:
        return objects.DeleteObject(source.u32(), source.u16())
    if opcode == objects.SET_STATE:
        return objects.SetState(source.u32(), source.u32(), source.u16(), source.u16())
    if opcode == objects.PARENT_EVENT:
        return objects.ParentEvent(
            source.u32(), source.u32(), source.u32(), source.u32(), source.u16(), source.u16()
        )
    if opcode == objects.PICKUP_EVENT:
        return objects.PickupEvent(source.u32(), source.u16(), source.u16())
    if opcode == objects.PLAYER_CREATE:
        return objects.PlayerCreate(source.u32())
    if opcode == objects.PLAYER_TELEPORT:
        return objects.PlayerTeleport(source.u16())
    return _about_login(source, opcode)


def _about_login(source: Reader, opcode: int) -> Message:
    if opcode == login.CHARACTER_LIST:
        return login.read_character_list(source)
    if opcode == login.SERVER_NAME:
        return login.ServerName(source.i32(), source.i32(), source.string())
    if opcode == login.ENTER_WORLD_READY:
        return login.EnterWorldReady()
    if opcode == login.LOG_OFF:
        return login.LogOff()
    if opcode == login.CHARACTER_ERROR:
        return login.CharacterError(source.u32())
    if opcode == login.ACCOUNT_BOOT:
        return login.AccountBoot(login.read_reason(source))
    if opcode == login.ACCOUNT_BANNED:
        return login.AccountBanned(source.u32(), login.read_reason(source))
    if opcode == patching.DDD_INTERROGATION:
        return patching.read_ddd_interrogation(source)
    if opcode == patching.BEGIN_PATCHING:
        return patching.BeginPatching(source.rest())
    if opcode == patching.DDD_END:
        return patching.DddEnd()
    return UnknownMessage(opcode, source.rest())


def _event(source: Reader) -> GameEvent:
    object_id = source.u32()
    event_seq = source.u32()
    event_type = source.u32()
    if event_type == PLAYER_DESCRIPTION:
        return read_player_description(source, object_id, event_seq)
    if (
        enchantments.UPDATE_ONE <= event_type <= enchantments.DISPEL_MANY
        or event_type == enchantments.PURGE_HARMFUL
    ):
        return enchantments.read_enchantment_event(source, object_id, event_seq, event_type)
    return UnknownEvent(object_id, event_seq, event_type, source.rest())


def _from_client(source: Reader, opcode: int) -> Message:
    if opcode == GAME_ACTION:
        return read_action(source)
    if opcode == login.ENTER_WORLD_REQUEST:
        return login.EnterWorldRequest()
    if opcode == login.ENTER_WORLD:
        return login.EnterWorld(source.u32(), source.string())
    if opcode == login.LOG_OFF:
        return login.LogOff(source.u32())
    if opcode == patching.DDD_RESPONSE:
        return patching.read_ddd_response(source)
    if opcode == patching.DDD_END:
        return patching.DddEnd()
    return UnknownMessage(opcode, source.rest())
