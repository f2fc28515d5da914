"""A capture's records go in; physics passes run between them; observers are told of both.

Nothing here looks ahead, so cutting a capture short changes nothing that came before the cut.
"""

from typing import Final, final

from acmotion.core.inbound.inbound import Inbound
from acmotion.core.messages.message import GameEvent
from acmotion.core.motion import events
from acmotion.core.replay.dispatch import Dispatcher
from acmotion.core.replay.object_table import UNKNOWN_PLAYER_ID, ObjectTable
from acmotion.core.replay.observer import Observer, Step
from acmotion.core.replay.selection import Selection
from acmotion.core.replay.timeline import TICKS_PER_SECOND, Timeline
from acmotion.core.replay.tracked_object import NO_PACKET, TrackedObject
from acmotion.core.traffic.traffic import Record, concerns_motion

TICKS_PER_TURN: Final = 256  # bounds what observers gather before the caller can drain them
ANONYMOUS_S: Final = 1.0  # the player stays out of sight this long, waiting for its id


@final
class Replayer:
    def __init__(self, inbound: Inbound, selection: Selection, observers: list[Observer]) -> None:
        self.inbound: Final = inbound
        self.world: Final = inbound.world
        self.timeline: Final = Timeline()
        self.table: Final = ObjectTable(inbound, selection)
        self._selection: Final = selection
        self._observers: Final = observers
        self._dispatcher: Final = Dispatcher(inbound, self.table)
        self._records: list[Record] = []
        self._next = 0

    def load(self, records: list[Record]) -> None:
        self._records = records
        self._next = 0

    def play(self) -> bool:
        """Play some of the loaded records. Return whether any are left."""
        timeline = self.timeline
        ticks = 0
        while self._next < len(self._records):
            record = self._records[self._next]
            timeline.move_to(record.time)
            while timeline.next_tick_time() <= timeline.now:
                if ticks == TICKS_PER_TURN:
                    return True
                self._tick()
                ticks += 1
            self._receive(record)
            self._next += 1
        return False

    def finish(self) -> None:
        """Run the tick that shows what the last messages did."""
        self._tick()
        for observer in self._observers:
            observer.on_end(self.world.now)

    def _tick(self) -> None:
        tick = self.timeline.next_tick
        now = self.timeline.next_tick_time()
        self.timeline.next_tick += 1
        self.world.set_time(now)
        self.world.run_pass()
        if tick % TICKS_PER_SECOND == 0:
            self.table.drop_distant(now)
        if self.world.context.events:
            self._announce_events(NO_PACKET)
        counts = self._selection.covers(now)
        for tracked in self.table.placed():
            tracked.odometer.tick(tracked.body, now, counts)
        for observer in self._observers:
            if observer.tick_interval and tick % observer.tick_interval == 0:
                observer.on_tick(tick, now, self._visible(now))

    def _visible(self, now: float) -> list[TrackedObject]:
        placed = self.table.placed()
        player = self.table.player
        if player and player.id == UNKNOWN_PLAYER_ID and now < player.first_time + ANONYMOUS_S:
            return [tracked for tracked in placed if tracked is not player]
        return placed

    def _receive(self, record: Record) -> None:
        message = record.message
        now = self.timeline.now
        self.world.set_time(now)
        if isinstance(message, GameEvent):
            self._dispatcher.overhear(message)
        if concerns_motion(message):
            step = Step(record, now)
            self._dispatcher.apply(step)
            self._take_stock(step)
            for observer in self._observers:
                observer.on_message(step)
        if self.world.context.events:
            self._announce_events(record.packet)

    def _take_stock(self, step: Step) -> None:
        before = step.before
        after = step.after
        if before is None or after is None or before.in_cell != after.in_cell:
            self.table.reconsider()
        tracked = step.tracked
        if tracked is not None and after is not None and after.waypoints:
            tracked.odometer.expect_pull()
        if tracked is not None and step.fix is not None and self._selection.covers(step.time):
            tracked.learn_from(step.fix)

    def _announce_events(self, packet: int) -> None:
        for event in self.table.take_events():
            tracked = self.table.by_id.get(event.object_id)
            if tracked is None:
                continue
            cause = packet
            if event.kind == events.BLIPPED:
                tracked.odometer.discount(tracked.body)
                cause = tracked.position_packet
            elif packet == NO_PACKET:
                cause = tracked.motion_packet
            for observer in self._observers:
                if event.kind in observer.event_kinds:
                    observer.on_event(event, tracked, cause)
