"""Saying, telling and giving commands. Each checks its text at once, and returns the steps."""

from collections.abc import Callable

from acmotion.core.messages.hearing import OWN_TELL_CHAT, HearSpeech, ServerMessage, WeenieError
from acmotion.core.messages.message import Message
from acmotion.core.messages.speaking import Talk, Tell
from acmotion.core.messages.using import Recall
from acmotion.core.player.controller import Controller
from acmotion.errors import ChatError, InputError
from acmotion.live import rules
from acmotion.live.client.exchange import Exchange
from acmotion.live.client.machine import ClientMachine
from acmotion.live.client.recalls import recall_command
from acmotion.live.client.task import Frames, Steps

COMMAND_S = 1.0  # A command that has done nothing by this long after its ack is taken to be over.


def say(machine: ClientMachine, text: str) -> Steps:
    """Text from elsewhere, such as another player's, can never be run as a command."""
    line = _checked("the text", text)
    if line.lstrip().startswith("@"):
        raise InputError("text that starts with @ would be run as a command; use command() for it")

    def is_echo(message: Message) -> bool:
        return isinstance(message, HearSpeech) and message.sender_id == machine.player_id

    return _delivery(machine, Talk(line), is_echo)


def tell(machine: ClientMachine, name: str, text: str) -> Steps:
    request = Tell(_checked("the text", text), _checked("the name", name).strip())

    def is_receipt(message: Message) -> bool:
        if isinstance(message, WeenieError) and message.code == rules.NOBODY_THERE:
            raise ChatError(f"nobody named {name!r} is there to tell")
        return isinstance(message, ServerMessage) and message.chat_type == OWN_TELL_CHAT

    return _delivery(machine, request, is_receipt)


def command(machine: ClientMachine, text: str) -> Steps:
    """It ends at the first reply or teleport, or when it is clear that none is coming."""
    line = _checked("a command", text).strip()
    if not line.startswith(("@", "/")):
        raise InputError(f"a command starts with @ or /, and {line[:40]!r} does not")
    recall = recall_command(line)
    request = Talk(f"@{line[1:]}") if recall is None else Recall(recall)

    def steps(controller: Controller) -> Frames:
        with Exchange(machine, controller) as exchange:
            exchange.send(request)
            while not (exchange.has_teleported() or exchange.has_waited(COMMAND_S)):
                if any(isinstance(each, ServerMessage) for each in exchange.take()):
                    return
                yield

    return steps


def _delivery(
    machine: ClientMachine, request: Message, is_confirmation: Callable[[Message], bool]
) -> Steps:
    def steps(controller: Controller) -> Frames:
        with Exchange(machine, controller) as exchange:
            exchange.send(request)
            while not any(map(is_confirmation, exchange.take())):
                if exchange.has_waited():
                    raise ChatError("the server did not pass the text on; the player may be gagged")
                yield

    return steps


def _checked(what: str, text: object) -> str:
    if not isinstance(text, str) or not text.strip() or len(text) > rules.MAX_CHAT_CHARACTERS:
        raise InputError(
            f"{what} must be a string of 1 to {rules.MAX_CHAT_CHARACTERS:,} characters, not blank"
        )
    line = text.rstrip()  # A line that was read from a file still has its ending.
    for character in line:
        if not (character.isascii() and character.isprintable()):
            raise InputError(f"{what} holds {character!a}, but ACE reads only one line of ASCII")
    return line
