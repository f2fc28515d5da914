"""Everything that has appeared in a replay, kept in step with the world's bodies."""

from typing import Final, final

from acmotion.core.inbound.inbound import Inbound
from acmotion.core.inbound.server_object import ServerObject
from acmotion.core.motion import events
from acmotion.core.motion.events import Event
from acmotion.core.replay.selection import Selection
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.core.world.world import LOST_LIFETIME_S
from acmotion.errors import InputError

MAX_TRACKED_OBJECTS: Final = 100_000  # busy play brings about 2,000 an hour
SIGHT_RANGE_M: Final = 600.0  # beyond the far corner of the neighbouring landblocks
UNKNOWN_PLAYER_ID: Final = 0x5FFFFFFF  # servers count up from 0x50000001


@final
class ObjectTable:
    def __init__(self, inbound: Inbound, selection: Selection) -> None:
        self.tracked_objects: Final[list[TrackedObject]] = []  # in order of first appearance
        self.by_id: Final[dict[int, TrackedObject]] = {}
        self.player: TrackedObject | None = None
        self._inbound: Final = inbound
        self._selection: Final = selection
        self._placed: list[TrackedObject] | None = None
        self._events_seen = 0

    def placed(self) -> list[TrackedObject]:
        """Those that are somewhere in the world, in a hand included, by ascending id."""
        placed = self._placed
        if placed is None:
            by_id = self.by_id
            placed = self._placed = [
                by_id[body.id] for body in self._inbound.world.in_order if body.in_cell
            ]
        return placed

    def reconsider(self) -> None:
        """Call when a body may have entered or left the world."""
        self._placed = None

    def enter(self, known: ServerObject, is_described: bool) -> None:
        """Take note of a new body."""
        body = known.body
        tracked = self.by_id.get(body.id)
        if tracked is None or (tracked.is_described and _is_another(tracked, known)):
            tracked = self._add(known)
        tracked.description = known.description
        tracked.body = body
        tracked.is_present = True
        tracked.is_described = tracked.is_described or is_described
        tracked.near_time = body.context.now
        tracked.last_report = None
        tracked.odometer.forget_place()
        tracked.odometer.skip_to(body)
        tracked.is_chosen = self._selection.chooses(tracked)
        self.reconsider()

    def admit_new(self) -> None:
        """Catch up with the bodies that have come and gone, and with who the player is."""
        world = self._inbound.world
        raised = world.context.events
        for index in range(self._events_seen, len(raised)):
            if raised[index].kind == events.APPEARED or raised[index].kind == events.DISAPPEARED:
                self._review(raised[index].object_id)
        self._events_seen = len(raised)
        if world.player is not None:
            tracked = self.player = self.by_id[world.player.id]
            if not tracked.is_local:
                tracked.is_local = True
                tracked.is_chosen = self._selection.chooses(tracked)

    def take_events(self) -> list[Event]:
        self.admit_new()
        self._events_seen = 0
        return self._inbound.world.take_events()

    def rename_unknown_player(self, object_id: int) -> None:
        """Its id is known at last."""
        tracked = self.by_id.pop(UNKNOWN_PLAYER_ID)
        tracked.id = object_id
        self.by_id[object_id] = tracked

    def drop_distant(self, now: float) -> None:
        """A server does not delete what the player has left behind: the client forgets it."""
        world = self._inbound.world
        for tracked in self.placed():
            body = tracked.body
            if not body.in_cell:  # it has walked out of the world
                self.reconsider()
            elif body.parent is not None or body.player_distance <= SIGHT_RANGE_M:
                tracked.near_time = now
            elif now - max(tracked.near_time, tracked.last_time) > LOST_LIFETIME_S:
                for each in [*(body.children or []), body]:
                    if each is not world.player:
                        world.remove(each)

    def _review(self, object_id: int) -> None:
        known = self._inbound.find(object_id)
        tracked = self.by_id.get(object_id)
        if known is not None and (tracked is None or tracked.body is not known.body):
            self.enter(known, True)
        elif known is None and tracked is not None:
            tracked.is_present = False
        self.reconsider()

    def _add(self, known: ServerObject) -> TrackedObject:
        if len(self.tracked_objects) >= MAX_TRACKED_OBJECTS:
            raise InputError(
                f"more than {MAX_TRACKED_OBJECTS:,} objects appear, which is the limit"
            )
        body = known.body
        earlier = self.by_id.get(body.id)
        if earlier is not None:
            earlier.is_present = False
        tracked = TrackedObject(
            len(self.tracked_objects), known.description, body, body.context.now
        )
        self.tracked_objects.append(tracked)
        self.by_id[body.id] = tracked
        return tracked


def _is_another(tracked: TrackedObject, known: ServerObject) -> bool:
    """Whether the server has given the subject's id to a different kind of object."""
    return tracked.description.class_id != known.description.class_id
