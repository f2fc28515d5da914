"""A capture's records go in; physics passes run between them; observers are told of both.

Nothing here looks ahead, so cutting a capture short changes nothing that came before the cut.
"""

from typing import Final, final

from acmotion.core.motion import events
from acmotion.core.replay.cast import UNKNOWN_PLAYER_ID, Cast
from acmotion.core.replay.director import Director
from acmotion.core.replay.observer import Observer, Step
from acmotion.core.replay.selection import Selection
from acmotion.core.replay.subject import NO_PACKET, Subject
from acmotion.core.replay.timeline import TICKS_PER_SECOND, Timeline
from acmotion.core.wire.message import GameEvent
from acmotion.core.wire.traffic import Record, concerns_motion
from acmotion.core.world.inbound import Inbound

TICKS_PER_TURN: Final = 256  # bounds what observers gather before the caller can drain them
ANONYMOUS_S: Final = 1.0  # the player stays out of sight this long, waiting for its id


@final
class Replayer:
    def __init__(self, inbound: Inbound, selection: Selection, observers: list[Observer]) -> None:
        self.inbound: Final = inbound
        self.world: Final = inbound.world
        self.timeline: Final = Timeline()
        self.cast: Final = Cast(inbound, selection)
        self._selection: Final = selection
        self._observers: Final = observers
        self._director: Final = Director(inbound, self.cast)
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
            self.cast.drop_distant(now)
        if self.world.stage.events:
            self._announce_events(NO_PACKET)
        counts = self._selection.covers(now)
        for subject in self.cast.placed():
            subject.odometer.tick(subject.body, now, counts)
        for observer in self._observers:
            if observer.tick_interval and tick % observer.tick_interval == 0:
                observer.on_tick(tick, now, self._visible(now))

    def _visible(self, now: float) -> list[Subject]:
        placed = self.cast.placed()
        player = self.cast.player
        if player and player.id == UNKNOWN_PLAYER_ID and now < player.first_time + ANONYMOUS_S:
            return [subject for subject in placed if subject is not player]
        return placed

    def _receive(self, record: Record) -> None:
        message = record.message
        now = self.timeline.now
        self.world.set_time(now)
        if isinstance(message, GameEvent):
            self._director.overhear(message)
        if concerns_motion(message):
            step = Step(record, now)
            self._director.apply(step)
            self._take_stock(step)
            for observer in self._observers:
                observer.on_message(step)
        if self.world.stage.events:
            self._announce_events(record.packet)

    def _take_stock(self, step: Step) -> None:
        before = step.before
        after = step.after
        if before is None or after is None or before.in_cell != after.in_cell:
            self.cast.reconsider()
        subject = step.subject
        if subject is not None and after is not None and after.waypoints:
            subject.odometer.expect_pull()
        if subject is not None and step.fix is not None and self._selection.covers(step.time):
            subject.learn_from(step.fix)

    def _announce_events(self, packet: int) -> None:
        for event in self.cast.take_events():
            subject = self.cast.by_id.get(event.object_id)
            if subject is None:
                continue
            cause = packet
            if event.kind == events.BLIPPED:
                subject.odometer.discount(subject.body)
                cause = subject.position_packet
            elif packet == NO_PACKET:
                cause = subject.motion_packet
            for observer in self._observers:
                if event.kind in observer.event_kinds:
                    observer.on_event(event, subject, cause)
