"""Recalling, by a command or by a spell (docs/spec/recalls.md). Only a teleport means success."""

from acmotion.core.messages import using
from acmotion.core.messages.message import Message
from acmotion.core.messages.stats import UpdateInt
from acmotion.core.messages.updates import UpdateMotion
from acmotion.core.messages.using import CastTargeted, ChangeCombatMode, Recall, UseDone
from acmotion.errors import InputError, MoveRefusedError, MoveTimeoutError
from acmotion.live import rules
from acmotion.live.client.exchange import ANSWER_S, Exchange
from acmotion.live.client.machine import ClientMachine
from acmotion.live.client.moves import steered
from acmotion.live.client.refusals import check_refusal, remark_in
from acmotion.live.client.steering import Steering
from acmotion.live.client.task import Frames, Steps
from acmotion.support.text import did_you_mean

COMMANDS = {
    "ls": using.LIFESTONE_RECALL,
    "lifestone": using.LIFESTONE_RECALL,
    "mp": using.MARKETPLACE_RECALL,
    "marketplace": using.MARKETPLACE_RECALL,
    "house recall": using.HOUSE_RECALL,
    "hom": using.MANSION_RECALL,
    "ah": using.HOMETOWN_RECALL,
}
HIGHEST_SPELL_ID = 0xFFFF
GESTURES_S = 60.0  # Their length is in the game's files. The longest known wait is 14 s.
STANCE_S = 10.0  # A change of mode waits for the last one's animation.


def recall_command(text: str) -> int | None:
    """The game action that a command such as `/ls` stands for, if it is a recall."""
    return COMMANDS.get(_folded(text))


def recall(machine: ClientMachine, how: str | int) -> Steps:
    action_type = recall_command(how) if isinstance(how, str) else None
    if action_type is not None:
        return steered(lambda steering: _travel(machine, steering, Recall(action_type)))
    spell_id = _spell_id(how)
    return steered(lambda steering: _cast(machine, steering, spell_id))


def _spell_id(how: object) -> int:
    if type(how) is int and 0 < how <= HIGHEST_SPELL_ID:
        return how
    if isinstance(how, str) and _folded(how) in rules.RECALL_SPELLS:
        return rules.RECALL_SPELLS[_folded(how)]
    names = [*(f"/{each}" for each in COMMANDS), *map(str.title, rules.RECALL_SPELLS)]
    hint = did_you_mean(str(how), names) or f"; give a spell's id, or one of {', '.join(names)}"
    raise InputError(f"{how!r} is not a recall{hint}")


def _folded(text: str) -> str:
    return " ".join(text.lower().split()).lstrip("/@")


def _cast(machine: ClientMachine, steering: Steering, spell_id: int) -> Frames:
    cast = CastTargeted(steering.body.id, spell_id)
    if machine.stats.properties.get(rules.COMBAT_MODE_PROPERTY) == rules.MAGIC_MODE:
        yield from _travel(machine, steering, cast)
        return
    yield from _change_mode(machine, steering, rules.MAGIC_MODE)
    try:
        yield from _travel(machine, steering, cast)
    except MoveRefusedError:
        yield from _change_mode(machine, steering, rules.PEACE_MODE)
        raise
    except BaseException:  # There is no waiting now. This also makes a cast under way fizzle.
        machine.send(ChangeCombatMode(rules.PEACE_MODE))
        raise
    yield from _change_mode(machine, steering, rules.PEACE_MODE)


def _change_mode(machine: ClientMachine, steering: Steering, mode: int) -> Frames:
    answer, has_stance = None, False
    with Exchange(machine, steering.controller) as exchange:
        exchange.send(ChangeCombatMode(mode))
        while answer is None or not has_stance:
            if exchange.has_waited(STANCE_S):
                raise MoveTimeoutError("the server did not answer a change of combat mode")
            yield
            for message in exchange.take():
                has_stance = has_stance or _is_order(message, steering)
                if (
                    isinstance(message, UpdateInt)
                    and message.property == rules.COMBAT_MODE_PROPERTY
                ):
                    answer = message.value
    if answer != mode:
        raise MoveRefusedError("the recall was refused: a spell needs a wielded wand, orb or staff")
    yield from steering.settle()


def _travel(machine: ClientMachine, steering: Steering, request: Recall | CastTargeted) -> Frames:
    """An accepted recall begins with a motion. A spell's `use_done` precedes its teleport."""
    has_begun = is_done = False
    remark = ""
    with Exchange(machine, steering.controller) as exchange, machine.agenda.riding_teleports():
        exchange.send(request)
        while not exchange.has_teleported():
            for message in exchange.take():
                check_refusal(message, "the recall")
                remark = remark_in(message) or remark
                has_begun = has_begun or _is_order(message, steering)
                if isinstance(message, UseDone) and isinstance(request, CastTargeted):
                    is_done = True
                    exchange.wait_afresh()
            is_under_way = not is_done and (has_begun or isinstance(request, CastTargeted))
            if exchange.has_waited(GESTURES_S if is_under_way else ANSWER_S):
                raise MoveRefusedError(f"the recall did nothing{remark}")
            yield
    yield from steering.settle()


def _is_order(message: Message, steering: Steering) -> bool:
    """Whether the server is moving the player, and not just echoing its keys."""
    return (
        isinstance(message, UpdateMotion)
        and message.object_id == steering.body.id
        and not message.autonomous
    )
