"""The messages and motions that a replay could not use."""

from typing import Final, final

from acmotion.core.content.commands import INVALID
from acmotion.core.inbound.inbound import REJECTED, STALE
from acmotion.core.motion import events
from acmotion.core.motion.events import Event
from acmotion.core.replay.observer import Observer, Step
from acmotion.core.replay.tracked_object import TrackedObject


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
class SkippedMessages(Observer):
    def __init__(self) -> None:
        super().__init__(0, [events.UNPLAYABLE])
        self.stale: Final = Skipped()
        self.rejected: Final = Skipped()
        self.unplayable: Final = Skipped()

    def on_message(self, step: Step) -> None:
        if step.outcome == STALE:
            self.stale.add(step.record.packet)
        elif step.outcome == REJECTED:
            self.rejected.add(step.record.packet)

    def on_event(self, event: Event, tracked: TrackedObject, packet: int) -> None:
        if event.code != INVALID:  # The capture reader warns of an unknown index.
            self.unplayable.add(packet)
