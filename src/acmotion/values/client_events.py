"""What a client reports as its world runs."""

from collections import deque
from dataclasses import dataclass
from enum import StrEnum

from acmotion.core.content.commands import ACTION_BIT, command_name
from acmotion.core.inbound.inbound import Inbound
from acmotion.core.motion import events

MAX_QUEUED_EVENTS = 10_000  # then the oldest are dropped


class ClientEventKind(StrEnum):
    LANDED = "landed"
    MOTION_DONE = "motion_done"
    MOVE_DONE = "move_done"
    TELEPORTED = "teleported"
    CORRECTED = "corrected"
    APPEARED = "appeared"
    DISAPPEARED = "disappeared"


@dataclass(frozen=True)
class ClientEvent:
    """`time` is in seconds since connecting. `name` is that of the motion, move or object.

    `success` is false for a motion or move that was cut short. `distance_m` is how far a teleport
    or a correction moved the object.
    """

    kind: ClientEventKind
    object_id: int
    time: float
    name: str | None = None
    success: bool = True
    distance_m: float | None = None


_JUMPS = {events.TELEPORTED: ClientEventKind.TELEPORTED, events.FORCED: ClientEventKind.CORRECTED}
_ABOUT_ANYONE = frozenset((events.APPEARED, events.DISAPPEARED, events.TELEPORTED))
_MOTION_ENDS = frozenset((events.MOTION_DONE, events.MOTION_FLUSHED))


class EventQueue:
    """Of other objects it keeps only comings, goings and actions, so a crowd cannot fill it."""

    def __init__(self) -> None:
        self.waiting: deque[ClientEvent] = deque(maxlen=MAX_QUEUED_EVENTS)
        self.names: dict[int, str] = {}  # of the objects that have appeared and not left

    def add(self, happened: list[events.Event], inbound: Inbound) -> None:
        player_id = inbound.player_id
        for event in happened:
            is_wanted = (
                event.object_id == player_id
                or event.kind in _ABOUT_ANYONE
                or (event.code & ACTION_BIT and event.kind in _MOTION_ENDS)
            )
            if is_wanted and (public := self._public(event, inbound)) is not None:
                self.waiting.append(public)

    def _public(self, event: events.Event, inbound: Inbound) -> ClientEvent | None:
        who, when = event.object_id, event.time
        if event.kind == events.APPEARED:
            known = inbound.objects.get(who)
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
