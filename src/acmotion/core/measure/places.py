"""Where the capturing player went."""

from typing import Final, final

from acmotion.core.motion import events
from acmotion.core.motion.events import Event
from acmotion.core.replay.observer import Observer, Step
from acmotion.core.replay.selection import Selection
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.core.space.cells import landblock_of
from acmotion.core.space.position import Position

MAX_PLACES: Final = 1000
SAME_PLACE_M: Final = 1.0
SAME_ARRIVAL_S: Final = 10.0


@final
class Visit:
    def __init__(self, time: float, position: Position, by_teleport: bool) -> None:
        self.time: Final = time
        self.position: Final = position
        self.by_teleport: Final = by_teleport

    def is_like(self, time: float, position: Position) -> bool:
        """A server may announce one arrival twice: as the teleport begins, and as it ends."""
        is_near = self.position.distance_to(position) < SAME_PLACE_M
        return is_near and time - self.time < SAME_ARRIVAL_S


@final
class Places(Observer):
    """There is a visit for each teleport, and for each new landblock that is reached on foot."""

    def __init__(self, selection: Selection) -> None:
        super().__init__(0, [events.TELEPORTED])
        self.visits: Final[list[Visit]] = []
        self._landblocks: Final[set[int]] = set()
        self._selection: Final = selection

    def on_message(self, step: Step) -> None:
        tracked = step.tracked
        after = step.after
        if tracked is None or after is None or not (after.in_cell and tracked.body.is_local()):
            return
        # Only a reported position counts, because the simulation may have strayed over a border.
        is_reported = step.before is None or not step.record.from_server
        is_new = landblock_of(after.position.cell) not in self._landblocks
        if is_reported and is_new and self._selection.covers(step.time):
            self._visit(step.time, after.position, False)

    def on_event(self, event: Event, tracked: TrackedObject, packet: int) -> None:
        if tracked.body.is_local() and self._selection.covers(event.time):
            position = tracked.body.position()
            if self.visits and self.visits[-1].is_like(event.time, position):
                self.visits.pop()
            self._visit(event.time, position, True)

    def _visit(self, time: float, position: Position, by_teleport: bool) -> None:
        self._landblocks.add(landblock_of(position.cell))
        if len(self.visits) < MAX_PLACES:
            self.visits.append(Visit(time, position, by_teleport))
