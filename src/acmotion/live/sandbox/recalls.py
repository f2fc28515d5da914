"""Combat mode, the two recall spells and the recall commands (docs/spec/recalls.md).

Every character holds a wand and knows both spells. None has a house or an allegiance.
"""

from collections.abc import Iterator

from acmotion.core.content.commands import MAGIC, NON_COMBAT, READY
from acmotion.core.messages import using
from acmotion.core.messages.hearing import RECALL_CHAT, WeenieError
from acmotion.core.messages.movements import InterpretedMovement
from acmotion.core.messages.states import InterpretedState
from acmotion.core.messages.using import PlayEffect, UseDone
from acmotion.core.space.position import Position
from acmotion.live import rules
from acmotion.live.sandbox.character import Character
from acmotion.live.sandbox.places import PLACES
from acmotion.values.position import core_position

MARKETPLACE = core_position(PLACES["house"])
MARKETPLACE_WAIT_S = 14.0
LIFESTONE_WAIT_S = 0.0  # It is the length of an animation that the proving ground lacks.
MAX_STRAYING_M = 8.0
GESTURES_S = 1.0
RECOVERY_S = 1.0  # from a spell's release to `use_done`, and from that to the teleport
RECALL_SCRIPT = 0x74
REFUSALS = {
    using.HOUSE_RECALL: rules.NO_HOUSE,
    using.MANSION_RECALL: rules.NO_ALLEGIANCE,
    using.HOMETOWN_RECALL: rules.NO_ALLEGIANCE,
}


def change_mode(character: Character, mode: int) -> None:
    """With a wand in hand, any mode but magic comes out as peace."""
    if mode == rules.MAGIC_MODE == character.combat_mode:
        return
    is_magic = mode == rules.MAGIC_MODE
    character.set_combat_mode(mode if is_magic else rules.PEACE_MODE)
    style = MAGIC if is_magic else NON_COMBAT
    ready = InterpretedMovement(InterpretedState(style, READY), style=style)
    character.replicated.tell_motion(ready, autonomous=False)


def recall(character: Character, action_type: int) -> None:
    refusal = rules.BUSY if character.recall is not None else REFUSALS.get(action_type)
    if refusal is not None:
        character.send_event(WeenieError(character.id, refusal))
        return
    if character.combat_mode != rules.PEACE_MODE:
        change_mode(character, rules.PEACE_MODE)
    character.send_text(f"{character.replicated.name} begins a recall.", RECALL_CHAT)
    ready = InterpretedMovement(InterpretedState(NON_COMBAT, READY))
    character.replicated.tell_motion(ready, autonomous=False)
    if action_type == using.LIFESTONE_RECALL:
        character.recall = _leave_after(character, LIFESTONE_WAIT_S, character.saved.lifestone)
    else:
        character.recall = _leave_after(character, MARKETPLACE_WAIT_S, MARKETPLACE)


def cast(caster: Character, spell_id: int, target_id: int | None) -> None:
    is_known = spell_id in rules.RECALL_SPELLS.values()
    if caster.combat_mode != rules.MAGIC_MODE:
        caster.send_event(UseDone(caster.id, 0))
    elif caster.recall is not None or caster.in_portal_space:
        caster.send_event(UseDone(caster.id, rules.BUSY))
    elif is_known and target_id in (None, caster.id):
        caster.recall = _cast(caster, spell_id)
    elif target_id is not None:
        caster.send_event(UseDone(caster.id, rules.NO_TARGET if is_known else rules.UNKNOWN_SPELL))


def _leave_after(character: Character, seconds: float, destination: Position) -> Iterator[None]:
    start = character.replicated.position
    yield from _wait(character, seconds)
    if start.distance_to(character.replicated.position) > MAX_STRAYING_M:
        character.send_event(WeenieError(character.id, rules.MOVED_TOO_FAR))
    else:
        character.teleport(destination)


def _cast(caster: Character, spell_id: int) -> Iterator[None]:
    yield from _wait(caster, GESTURES_S)
    saved = caster.saved
    destination = saved.lifestone if spell_id == rules.LIFESTONE_SPELL else saved.last_portal
    if destination is None:
        caster.send_event(WeenieError(caster.id, rules.NO_PORTAL))
    else:
        caster.replicated.tell(PlayEffect(caster.id, RECALL_SCRIPT, 1.0))
    yield from _wait(caster, RECOVERY_S)
    caster.send_event(UseDone(caster.id, 0))
    if destination is not None:
        yield from _wait(caster, RECOVERY_S)
        caster.teleport(destination)


def _wait(character: Character, seconds: float) -> Iterator[None]:
    end = character.now + seconds
    while character.now < end:
        yield
