"""Stepping a script, and writing down each entity's row after every tick."""

from collections.abc import Iterator

from acmotion.core.body.body import Body
from acmotion.core.content.commands import command_name
from acmotion.core.motion import events
from acmotion.core.space.vector import Vec
from acmotion.core.world.script import Script
from acmotion.scenario.traces.format import Row
from acmotion.support.values import hex_id
from acmotion.values.events import Event, EventKind, public_event

DECIMALS = 6


def record(script: Script, ticks: int) -> Iterator[Row]:
    for tick in range(ticks):
        happened: dict[int, list[Row]] = {}
        for event in script.step():
            if described := _event(event):
                happened.setdefault(event.object_id, []).append(described)
        for body in script.world.in_order:
            yield _row(tick, body, happened.get(body.id, []))


def _row(tick: int, body: Body, happened: list[Row]) -> Row:
    interpreter, sequence = body.need_interpreter(), body.sequence
    player = body.table_player()
    return {
        "tick": tick,
        "entity": body.id,
        "cell": hex_id(body.cell),
        "origin": _rounded(body.origin),
        "heading": round(body.heading(), DECIMALS) % 360.0,
        "contact": body.contact.is_set,
        "on_walkable": body.on_walkable,
        "velocity": _rounded(body.velocity),
        "style": player and command_name(player.style),
        "substate": player and command_name(player.substate),
        "animation": sequence.current and hex_id(sequence.current.animation_id),
        "frame": round(sequence.playhead, DECIMALS),
        "queued_animations": len(sequence.nodes),
        "pending_motions": len(interpreter.pending),
        "events": happened,
    }


def _rounded(vector: Vec) -> list[float]:
    return [round(value, DECIMALS) + 0.0 for value in vector]  # Adding zero turns -0.0 into 0.0.


def _event(event: events.Event) -> Row | None:
    if event.kind == events.REFUSED:
        return {"type": "refused", "op": event.subject, "code": event.code}
    match public_event(event):
        case Event(EventKind.HOOK, name=name):
            return {"type": "hook", "hook": name}
        case Event(EventKind.MOTION_DONE, name=name, success=success):
            return {"type": "motion_done", "motion": name, "success": success}
        case Event(EventKind.MOVE_DONE):
            return {"type": "move_to_done", "code": event.code}
    return None
