"""Handing each thing that a character does to the part of the sandbox that answers it."""

from acmotion.core.messages import using
from acmotion.core.messages.message import Message
from acmotion.live.sandbox import chat, recalls
from acmotion.live.sandbox.character import Character
from acmotion.live.sandbox.world import SandboxWorld


def act(world: SandboxWorld, character: Character, message: Message, now: float) -> None:
    if isinstance(message, chat.Spoken):
        chat.hear(world, character, message)
    elif isinstance(message, using.Use):
        world.using.begin(character, world.known_to(character, message.target_id))
    elif isinstance(message, using.ChangeCombatMode):
        recalls.change_mode(character, message.mode)
    elif isinstance(message, using.CastTargeted):
        recalls.cast(character, message.spell_id, message.target_id)
    elif isinstance(message, using.CastUntargeted):
        recalls.cast(character, message.spell_id, None)
    elif isinstance(message, using.Recall):
        recalls.recall(character, message.action_type)
    else:
        start = character.replicated.position
        character.receive(message, now)
        world.using.walk_through_portals(character, start)
