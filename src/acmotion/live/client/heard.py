"""What a server says in words, as an event."""

from acmotion.core.messages import hearing
from acmotion.core.messages.message import Message
from acmotion.values.events import ClientEvent, ClientEventKind

NOBODY = 0  # The server's own words have this for their speaker's id.


def chat_event(message: Message, now: float) -> ClientEvent | None:
    name: str | None
    match message:
        case hearing.HearSpeech() | hearing.HearRangedSpeech():
            channel, id, name = "speech", message.sender_id, message.sender_name
        case hearing.HearTell():
            channel, id, name = "tell", message.sender_id, message.sender_name
        case hearing.HearEmote() | hearing.HearSoulEmote():
            channel, id, name = "emote", message.sender_id, message.sender_name
        case hearing.ServerMessage() | hearing.TransientText() | hearing.Popup():
            channel, id, name = "server", NOBODY, None
        case _:
            return None
    return ClientEvent(ClientEventKind.CHAT, id, now, name, text=message.text, channel=channel)
