"""The engine's events as users get them: from a `World`, and from a client's world."""

from collections import deque
from dataclasses import dataclass
from enum import StrEnum

from acmotion.core.content.animation import ANIMATION_DONE_HOOK, HOOK_NAMES
from acmotion.core.content.commands import ACTION_BIT, command_name
from acmotion.core.inbound.client_world import ClientWorld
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


MAX_QUEUED_EVENTS = 10_000  # Beyond this, the oldest are dropped.


class ClientEventKind(StrEnum):
    LANDED = "landed"
    MOTION_DONE = "motion_done"
    MOVE_DONE = "move_done"
    TELEPORTED = "teleported"
    CORRECTED = "corrected"
    APPEARED = "appeared"
    DISAPPEARED = "disappeared"
    CHAT = "chat"
    DISCONNECTED = "disconnected"
    RECONNECTED = "reconnected"
    NODE_SKIPPED = "node_skipped"


@dataclass(frozen=True)
class ClientEvent:
    """`time` is in seconds since connecting, or on an `Engine`'s own clock.

    `name` is that of the motion, move or object. `success` is false for a motion or move that was
    cut short. `distance_m` is how far a teleport or a correction moved the object. `text` is what
    was said on a `channel`, or why the connection dropped. Print it with `repr`: it is not ours.
    """

    kind: ClientEventKind
    object_id: int
    time: float
    name: str | None = None
    success: bool = True
    distance_m: float | None = None
    text: str | None = None
    channel: str | None = None


_JUMPS = {events.TELEPORTED: ClientEventKind.TELEPORTED, events.FORCED: ClientEventKind.CORRECTED}
_ABOUT_ANYONE = frozenset((events.APPEARED, events.DISAPPEARED, events.TELEPORTED))
_MOTION_ENDS = frozenset((events.MOTION_DONE, events.MOTION_FLUSHED))
CLIENT_EVENT_KINDS = frozenset((*_JUMPS, *_ABOUT_ANYONE, *_MOTION_ENDS, events.LANDED))


class EventQueue:
    """Of other objects it keeps only comings, goings and actions, so a crowd cannot fill it."""

    def __init__(self) -> None:
        self.waiting: deque[ClientEvent] = deque(maxlen=MAX_QUEUED_EVENTS)
        self.names: dict[int, str] = {}  # It names each object that has appeared and not left.

    def add(self, happened: list[events.Event], client: ClientWorld) -> None:
        player_id = client.inbound.player_id
        for event in happened:
            is_wanted = (
                event.object_id == player_id
                or event.kind in _ABOUT_ANYONE
                or (event.code & ACTION_BIT and event.kind in _MOTION_ENDS)
            )
            if is_wanted and (public := self._public(event, client)) is not None:
                self.waiting.append(public)

    def _public(self, event: events.Event, client: ClientWorld) -> ClientEvent | None:
        who, when = event.object_id, event.time
        if event.kind == events.APPEARED:
            known = client.inbound.objects.get(who)
            self.names[who] = "" if known is None else known.description.name
            return ClientEvent(ClientEventKind.APPEARED, who, when, self.names[who])
        if who not in self.names:
            return None  # it is still being put in its place
        if event.kind == events.DISAPPEARED:
            return ClientEvent(ClientEventKind.DISAPPEARED, who, when, self.names.pop(who))
        if event.kind in _MOTION_ENDS:
            name, success = command_name(event.code), event.kind == events.MOTION_DONE
            return ClientEvent(ClientEventKind.MOTION_DONE, who, when, name, success)
        if event.kind in _JUMPS:
            return ClientEvent(_JUMPS[event.kind], who, when, self.names[who], True, event.distance)
        if event.kind == events.LANDED:
            return ClientEvent(ClientEventKind.LANDED, who, when)
        return None
