"""What a replay's summary says beyond its objects: accuracy, what was skipped, and places."""

from typing import Final, final

from acmotion.core.content.commands import INVALID
from acmotion.core.inbound.inbound import REJECTED, STALE
from acmotion.core.motion import events
from acmotion.core.motion.events import Event
from acmotion.core.replay.fix import Fix
from acmotion.core.replay.histogram import Histogram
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
class Skipped:
    def __init__(self) -> None:
        self.count = 0
        self.first_packet = 0

    def add(self, packet: int) -> None:
        if self.count == 0:
            self.first_packet = packet
        self.count += 1


@final
class ReplayCounts(Observer):
    def __init__(self, selection: Selection) -> None:
        super().__init__(0, [events.UNPLAYABLE, events.TELEPORTED])
        self.local: Final = Histogram()  # errors, in the groups of docs/spec/nominal.md §4
        self.remote: Final = Histogram()
        self.still: Final = Histogram()
        self.stale: Final = Skipped()
        self.rejected: Final = Skipped()
        self.unknown_motions: Final = Skipped()
        self.unplayable: Final = Skipped()
        self.visits: Final[list[Visit]] = []  # each teleport, and each new landblock on foot
        self._landblocks: Final[set[int]] = set()
        self._selection: Final = selection

    def on_message(self, step: Step) -> None:
        if step.outcome == STALE:
            self.stale.add(step.record.packet)
        elif step.outcome == REJECTED:
            self.rejected.add(step.record.packet)
        tracked = step.tracked
        if tracked is None or not self._selection.covers(step.time):
            return
        if step.fix is not None and tracked.is_chosen:
            self._score(step.fix, tracked, step.record.from_server)
        after = step.after
        if after is not None and after.in_cell and tracked.body.is_local():
            self._note_place(step, after.position)

    def on_event(self, event: Event, tracked: TrackedObject, packet: int) -> None:
        if event.kind == events.UNPLAYABLE:
            (self.unknown_motions if event.code == INVALID else self.unplayable).add(packet)
        elif tracked.body.is_local() and self._selection.covers(event.time):
            position = tracked.body.position()
            if self.visits and self.visits[-1].is_like(event.time, position):
                self.visits.pop()
            self._visit(event.time, position, True)

    def _score(self, fix: Fix, tracked: TrackedObject, from_server: bool) -> None:
        is_animated = tracked.is_described and bool(tracked.description.physics.motion_table)
        if fix.is_scored() and (is_animated or not from_server):
            moving = self.remote if from_server else self.local
            (moving if fix.has_moved() else self.still).add(fix.error)

    def _note_place(self, step: Step, position: Position) -> None:
        # Only a reported position counts: the simulation may have strayed over a border.
        is_reported = step.before is None or not step.record.from_server
        if is_reported and landblock_of(position.cell) not in self._landblocks:
            self._visit(step.time, position, False)

    def _visit(self, time: float, position: Position, by_teleport: bool) -> None:
        self._landblocks.add(landblock_of(position.cell))
        if len(self.visits) < MAX_PLACES:
            self.visits.append(Visit(time, position, by_teleport))
