"""How to watch a replay. An observer only reads: it must change nothing that it is shown."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.body.body import Body
from acmotion.core.inbound.inbound import IGNORED
from acmotion.core.motion.events import Event
from acmotion.core.replay.fix import Fix
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.core.traffic.traffic import Record


@final
class Snapshot:
    """A body at one moment."""

    def __init__(self, body: Body) -> None:
        self.position: Final = body.position()
        self.in_cell: Final = body.in_cell
        self.waypoints: Final = len(body.interpolation.waypoints) if body.interpolation else 0


@final
class Step:
    """One message, and what came of it. `time` is the record's, unless the clock was repaired."""

    def __init__(self, record: Record, time: float) -> None:
        self.record: Final = record
        self.time: Final = time
        self.outcome = IGNORED  # It is one of the outcomes in core/inbound/inbound.py.
        self.tracked: TrackedObject | None = None  # The message is about this, if it ever appeared.
        self.before: Snapshot | None = None  # It is None while the object has no body.
        self.after: Snapshot | None = None
        self.fix: Fix | None = None
        self.position_status = ""  # It is one of those in sent_positions.py.


@mypyc_attr(allow_interpreted_subclasses=True)
class Observer:
    """`on_tick` is called for every `tick_interval`th tick, and `on_event` for `event_kinds`."""

    def __init__(self, tick_interval: int = 0, event_kinds: list[int] | None = None) -> None:
        self.tick_interval = tick_interval
        self.event_kinds = event_kinds or []

    def on_message(self, step: Step) -> None:
        """Called for each message that concerns motion, just after it has been applied."""
        return

    def on_event(self, event: Event, tracked: TrackedObject, packet: int) -> None:
        """Called after the message or the pass that raised it, and before `on_tick`.

        For an event of a pass, `packet` gave the object its latest position if this is a blip,
        and otherwise its latest motion.
        """
        return

    def on_tick(self, tick: int, time: float, tracked_objects: list[TrackedObject]) -> None:
        """Called after a physics pass, with the objects that are somewhere, by ascending id."""
        return

    def on_end(self, time: float) -> None:
        return
