"""The types that are decoded only on request: chat, using things, and making a character.

They have nothing to do with motion, so a replay leaves them unknown.
"""

from acmotion.core.messages import hearing, new_character, speaking, using
from acmotion.core.messages.fields import Reader
from acmotion.core.messages.message import Message, UnknownAction, UnknownEvent, UnknownMessage


def read_further(message: Message, from_server: bool) -> Message:
    """Give an unknown message its type, if it is one of these. A short one raises IndexError."""
    if isinstance(message, UnknownAction):
        return _action(message, Reader(message.body))
    if isinstance(message, UnknownEvent):
        return _event(message, Reader(message.body))
    if isinstance(message, UnknownMessage):
        if from_server:
            return _from_server(message, Reader(message.body))
        if message.opcode == new_character.CHARACTER_CREATE:
            return new_character.read_character_create(Reader(message.body))
    return message


def _action(unknown: UnknownAction, source: Reader) -> Message:
    kind, seq = unknown.action_type, unknown.action_seq
    if kind == speaking.TALK:
        return speaking.Talk(source.string(), seq)
    if kind == speaking.TELL:
        return speaking.Tell(source.string(), source.string(), seq)
    if kind == speaking.TALK_DIRECT:
        return speaking.TalkDirect(source.string(), source.u32(), seq)
    if kind == speaking.EMOTE_TEXT:
        return speaking.EmoteText(source.string(), seq)
    if kind == speaking.SOUL_EMOTE_TEXT:
        return speaking.SoulEmoteText(source.string(), seq)
    if kind == using.USE:
        return using.Use(source.u32(), seq)
    if kind == using.CHANGE_COMBAT_MODE:
        return using.ChangeCombatMode(source.u32(), seq)
    if kind == using.CAST_UNTARGETED:
        return using.CastUntargeted(source.u32(), seq)
    if kind == using.CAST_TARGETED:
        return using.CastTargeted(source.u32(), source.u32(), seq)
    return using.Recall(kind, seq) if kind in using.RECALLS else unknown


def _event(unknown: UnknownEvent, source: Reader) -> Message:
    kind, id, seq = unknown.event_type, unknown.object_id, unknown.event_seq
    if kind == hearing.HEAR_TELL:
        text, name = source.string(), source.string()
        return hearing.HearTell(id, text, name, source.u32(), source.u32(), source.u32(), seq)
    if kind == hearing.WEENIE_ERROR:
        return hearing.WeenieError(id, source.u32(), seq)
    if kind == hearing.WEENIE_ERROR_WITH_STRING:
        return hearing.WeenieErrorWithString(id, source.u32(), source.string(), seq)
    if kind == hearing.TRANSIENT_TEXT:
        return hearing.TransientText(id, source.string(), seq)
    if kind == hearing.POPUP:
        return hearing.Popup(id, source.string(), seq)
    return using.UseDone(id, source.u32(), seq) if kind == using.USE_DONE else unknown


def _from_server(unknown: UnknownMessage, source: Reader) -> Message:
    opcode = unknown.opcode
    if opcode == hearing.SERVER_MESSAGE:
        return hearing.ServerMessage(source.string(), source.u32())
    if opcode == hearing.HEAR_SPEECH:
        return hearing.HearSpeech(source.string(), source.string(), source.u32(), source.u32())
    if opcode == hearing.HEAR_RANGED_SPEECH:
        text, name = source.string(), source.string()
        return hearing.HearRangedSpeech(text, name, source.u32(), source.f32(), source.u32())
    if opcode == hearing.HEAR_EMOTE:
        return hearing.HearEmote(source.u32(), source.string(), source.string())
    if opcode == hearing.HEAR_SOUL_EMOTE:
        return hearing.HearSoulEmote(source.u32(), source.string(), source.string())
    if opcode == using.PLAY_EFFECT:
        return using.PlayEffect(source.u32(), source.u32(), source.f32())
    if opcode == new_character.CHARACTER_CREATE_RESPONSE:
        return new_character.read_character_create_response(source)
    return unknown
