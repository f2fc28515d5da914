"""Records and time go in; physics passes run between the records; observers are told of both.

Nothing here looks ahead, so cutting a capture short changes nothing that came before the cut.
"""

from typing import Final, final

from acmotion.core.inbound.client_world import ClientWorld
from acmotion.core.messages.message import GameEvent, UnknownMessage
from acmotion.core.motion import events
from acmotion.core.replay.dispatch import Dispatcher
from acmotion.core.replay.object_table import UNKNOWN_PLAYER_ID, ObjectTable
from acmotion.core.replay.observer import Observer
from acmotion.core.replay.selection import Selection
from acmotion.core.replay.timeline import Timeline
from acmotion.core.replay.tracked_object import NO_PACKET, TrackedObject
from acmotion.core.traffic.traffic import Record, concerns_motion
from acmotion.core.world.clock import TICKS_PER_SECOND

TICKS_PER_TURN: Final = 256  # This bounds what observers gather before the caller can drain them.
ANONYMOUS_S: Final = 1.0  # The player stays out of sight this long, waiting for its id.


@final
class Replayer:
    def __init__(self, client: ClientWorld, selection: Selection) -> None:
        self.client: Final = client
        self.timeline: Final = Timeline()
        self.table: Final = ObjectTable(client, selection)
        self.observers: Final[list[Observer]] = []
        self._world: Final = client.world
        self._selection: Final = selection
        self._dispatcher: Final = Dispatcher(client, self.table, selection)

    def receive(self, record: Record) -> None:
        """Run the ticks that are due by the record's time, and then apply it."""
        self.timeline.move_to(record.time)
        self._run_due_ticks()
        self._apply(record)

    def advance_to(self, time: float) -> None:
        """Run the ticks that are due by this time, though no record has come."""
        self.timeline.wait_until(time)
        self._run_due_ticks()

    def play(self, records: list[Record], start: int) -> int:
        """Receive records from `start` for one turn, and return the index to go on from."""
        timeline = self.timeline
        ticks = 0
        for index in range(start, len(records)):
            record = records[index]
            timeline.move_to(record.time)
            while timeline.is_tick_due():
                if ticks == TICKS_PER_TURN:
                    return index
                self._tick()
                ticks += 1
            self._apply(record)
        return len(records)

    def name_player(self, object_id: int) -> None:
        """Say who the capturing player is. An id that no player can have is ignored."""
        self._dispatcher.name_player(object_id)

    def forget_gone(self, seconds: float) -> None:
        """For a run with no end: drop the objects that left this long ago.

        A tracked object's index is then no longer its place in the table, which outputs need.
        """
        self._dispatcher.forget_gone(self.timeline.now - seconds)

    def finish(self) -> None:
        """Run the tick that shows what the last messages did."""
        self._tick()
        for observer in self.observers:
            observer.on_end(self._world.now)

    def _run_due_ticks(self) -> None:
        while self.timeline.is_tick_due():
            self._tick()

    def _tick(self) -> None:
        tick = self.timeline.next_tick
        now = self.timeline.next_tick_time()
        self.timeline.next_tick += 1
        self.client.run_pass(now)
        if tick % TICKS_PER_SECOND == 0:
            self.table.relist()  # A body that walks out of the world raises no event.
        if self._world.context.events:
            self._announce_events(NO_PACKET)
        counts = self._selection.covers(now)
        for tracked in self.table.placed():
            tracked.odometer.tick(tracked.body, now, counts)
        for observer in self.observers:
            if observer.tick_interval and tick % observer.tick_interval == 0:
                observer.on_tick(tick, now, self._visible(now))

    def _visible(self, now: float) -> list[TrackedObject]:
        placed = self.table.placed()
        player = self.table.player
        if player and player.id == UNKNOWN_PLAYER_ID and now < player.first_time + ANONYMOUS_S:
            return [tracked for tracked in placed if tracked is not player]
        return placed

    def _apply(self, record: Record) -> None:
        message = record.message
        self._world.set_time(self.timeline.now)
        if isinstance(message, GameEvent):  # Whatever it says, it is addressed to the player.
            self.name_player(message.object_id)
        if concerns_motion(message):
            step = self._dispatcher.apply(record)
            for observer in self.observers:
                observer.on_message(step)
        elif isinstance(message, UnknownMessage) and record.from_server:
            self.client.inbound.redress(message)
        if self._world.context.events:
            self._announce_events(record.packet)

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
            for observer in self.observers:
                if event.kind in observer.event_kinds:
                    observer.on_event(event, tracked, cause)
