"""What a `World` reports as it steps."""

from dataclasses import dataclass
from enum import StrEnum

from acmotion.core.content.animation import ANIMATION_DONE_HOOK, HOOK_NAMES
from acmotion.core.content.commands import command_name
from acmotion.core.motion import codes, events


class EventKind(StrEnum):
    HOOK = "hook"
    MOTION_DONE = "motion_done"
    MOVE_DONE = "move_done"
    LEFT_GROUND = "left_ground"
    LANDED = "landed"
    DISAPPEARED = "disappeared"


@dataclass(frozen=True)
class Event:
    """`name` is that of the hook or the motion, or says why a move or turn ended.

    `success` is false for a motion that was cut short, and for a move that did not arrive.
    """

    kind: EventKind
    object_id: int
    time: float
    name: str | None = None
    success: bool = True


PLAIN_KINDS = {
    events.LEFT_GROUND: EventKind.LEFT_GROUND,
    events.LANDED: EventKind.LANDED,
    events.DISAPPEARED: EventKind.DISAPPEARED,
}


def public_event(event: events.Event) -> Event | None:
    """None for what only the engine's own callers need."""
    who, when, code = event.object_id, event.time, event.code
    match event.kind:
        case events.HOOK if code != ANIMATION_DONE_HOOK:
            return Event(EventKind.HOOK, who, when, HOOK_NAMES[code])
        case events.MOTION_DONE | events.MOTION_FLUSHED:
            success = event.kind == events.MOTION_DONE
            return Event(EventKind.MOTION_DONE, who, when, command_name(code), success)
        case events.MOVE_DONE:
            success = code == codes.SUCCESS
            return Event(EventKind.MOVE_DONE, who, when, codes.meaning(code), success)
    return Event(PLAIN_KINDS[event.kind], who, when) if event.kind in PLAIN_KINDS else None
