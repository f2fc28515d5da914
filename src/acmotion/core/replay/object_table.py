"""Everything that has appeared in a replay, kept in step with the world's bodies."""

from typing import Final, final

from acmotion.core.inbound.client_world import ClientWorld
from acmotion.core.inbound.inbound import CreationListener
from acmotion.core.inbound.server_object import ServerObject
from acmotion.core.motion import events
from acmotion.core.motion.events import Event
from acmotion.core.replay.selection import Selection
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.errors import InputError

MAX_TRACKED_OBJECTS: Final = 100_000  # Busy play brings about 2,000 an hour.
UNKNOWN_PLAYER_ID: Final = 0x5FFFFFFF  # Servers count up from 0x50000001.


@final
class ObjectTable(CreationListener):
    """`all` is in order of first appearance, and `by_id` has the latest to bear each id."""

    def __init__(self, client: ClientWorld, selection: Selection) -> None:
        self.all: Final[list[TrackedObject]] = []
        self.by_id: Final[dict[int, TrackedObject]] = {}
        self.player: TrackedObject | None = None
        self._count = 0
        self._client: Final = client
        self._selection: Final = selection
        self._placed: list[TrackedObject] | None = None
        client.inbound.creation_listener = self

    def created(self, known: ServerObject) -> None:
        tracked = self.by_id.get(known.body.id)
        if tracked is None or (tracked.is_described and _is_another(tracked, known)):
            tracked = self._add(known)
        tracked.enter(known)
        tracked.is_chosen = self._selection.chooses(tracked)
        self.note_player()
        self.relist()

    def note_player(self) -> None:
        """Call when the world may have a new player."""
        body = self._client.world.player
        if body is not None:
            tracked = self.player = self.by_id[body.id]
            tracked.is_local = True
            tracked.is_chosen = self._selection.chooses(tracked)

    def placed(self) -> list[TrackedObject]:
        """Those that are somewhere in the world, by ascending id. Every tick reads this list."""
        placed = self._placed
        if placed is None:
            bodies = self._client.world.in_order
            placed = self._placed = [self.by_id[body.id] for body in bodies if body.in_cell]
        return placed

    def relist(self) -> None:
        """Call when a body may have entered or left the world."""
        self._placed = None

    def take_events(self) -> list[Event]:
        taken = self._client.take_events()
        for event in taken:
            if event.kind == events.DISAPPEARED:
                self.relist()
        return taken

    def rename_unknown_player(self, object_id: int) -> None:
        """Its old id stays in the table, so that the last events under that id are announced."""
        tracked = self.by_id[UNKNOWN_PLAYER_ID]
        tracked.id = object_id
        self.by_id[object_id] = tracked

    def forget_gone(self, before: float) -> list[int]:
        """Drop those that have left, and were last spoken of before then. Return the freed ids."""
        kept, freed = [], []
        for each in self.all:
            if each.is_present or each.is_local or each.last_time >= before:
                kept.append(each)
            elif self.by_id.get(each.id) is each:
                del self.by_id[each.id]
                freed.append(each.id)
        self.all[:] = kept
        return freed

    def _add(self, known: ServerObject) -> TrackedObject:
        if len(self.all) >= MAX_TRACKED_OBJECTS:
            raise InputError(
                f"more than {MAX_TRACKED_OBJECTS:,} objects appear, which is the limit"
            )
        tracked = self.by_id[known.body.id] = TrackedObject(self._count, known)
        self._count += 1
        self.all.append(tracked)
        return tracked


def _is_another(tracked: TrackedObject, known: ServerObject) -> bool:
    """Whether the server has given the id to a different kind of object."""
    return tracked.description.class_id != known.description.class_id
