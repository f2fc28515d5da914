"""The observer that keeps each object's history, and shows it to the detectors."""

from collections import defaultdict

from acmotion.core.inbound.client_world import ClientWorld
from acmotion.core.inbound.inbound import APPLIED
from acmotion.core.messages.actions import Jump
from acmotion.core.messages.counters import is_newer
from acmotion.core.messages.objects import ObjectDescription
from acmotion.core.messages.updates import PositionPack, VectorUpdate
from acmotion.core.motion import events
from acmotion.core.motion.events import Event
from acmotion.core.replay.fix import ReportedPosition, epoch_of
from acmotion.core.replay.observer import Observer, Step
from acmotion.core.replay.selection import Selection
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.core.space.vector import is_zero
from acmotion.findings.detector import Detector, EventDetector, OrdersDetector, StrideDetector
from acmotion.findings.detectors.blips import Blip, Snap
from acmotion.findings.detectors.flat_jump import FlattenedJump
from acmotion.findings.detectors.forced import ForcedPosition
from acmotion.findings.detectors.lunge import StickyLunge
from acmotion.findings.detectors.pulled_back import PulledBack
from acmotion.findings.detectors.slide import Slide
from acmotion.findings.detectors.speed import ImpossibleSpeed
from acmotion.findings.detectors.stall import ClientStall
from acmotion.findings.detectors.stuck import StuckMoveTo
from acmotion.findings.detectors.unplayable import UnplayableMotion
from acmotion.findings.finding import Finding
from acmotion.findings.history import History, Launch
from acmotion.findings.log import MAX_FINDINGS, FindingLog
from acmotion.findings.orders import orders_in

DETECTORS: tuple[type[Detector], ...] = (
    ForcedPosition,
    Blip,
    Snap,
    PulledBack,
    Slide,
    ClientStall,
    ImpossibleSpeed,
    StickyLunge,
    StuckMoveTo,
    FlattenedJump,
    UnplayableMotion,
)


class Diagnosis(Observer):
    """Add it to a run, beside any other observers, and ask for `findings()` at the end."""

    def __init__(self, client: ClientWorld, selection: Selection) -> None:
        self._inbound = client.inbound
        self._log = FindingLog(selection)
        self._detectors = detectors = [detector(self._log) for detector in DETECTORS]
        self._on_stride = [d.on_stride for d in detectors if isinstance(d, StrideDetector)]
        self._on_orders = [d.on_orders for d in detectors if isinstance(d, OrdersDetector)]
        self._by_event: defaultdict[int, list[EventDetector]] = defaultdict(list)
        for detector in detectors:
            if isinstance(detector, EventDetector):
                self._by_event[detector.event_kind].append(detector)
        self._histories: dict[int, History] = {}  # The key is `TrackedObject.index`.
        self._step: Step | None = None
        super().__init__(0, [*self._by_event, events.TELEPORTED, events.DISAPPEARED])

    def findings(self) -> list[Finding]:
        """Those of the selection, by severity and then size."""
        return self._log.findings()

    def warnings(self) -> list[str]:
        text = f"there are over {MAX_FINDINGS:,} findings; only the most serious are listed"
        return [text] if self._log.is_full() else []

    def on_message(self, step: Step) -> None:
        self._step = step
        tracked = step.tracked
        if tracked is None or step.after is None or not _may_walk(tracked):
            return
        history = self._history_of(tracked, step.time)
        packet = step.record.packet
        if step.fix is not None and (stride := history.advance(step.fix, packet)):
            for on_stride in self._on_stride:
                on_stride(history, stride)
        if orders := orders_in(step, history.body):
            history.obey(orders, step.time, packet)
            for on_orders in self._on_orders:
                on_orders(history, packet)
        if step.fix is None or not step.record.from_server:
            _note_the_rest(history, step)

    def on_event(self, event: Event, tracked: TrackedObject, packet: int) -> None:
        if event.kind == events.DISAPPEARED:
            if not tracked.is_present:
                self._forget(tracked.index)
        elif _may_walk(tracked) or event.kind == events.UNPLAYABLE:
            history = self._history_of(tracked, event.time)
            if event.kind in self._by_event and not self._is_teleport(event):
                for detector in self._by_event[event.kind]:
                    detector.on_event(history, event, packet)
            if history.is_local and event.kind in (events.FORCED, events.TELEPORTED):
                history.last_report = None

    def on_end(self, time: float) -> None:
        for index in list(self._histories):
            self._forget(index)

    def _history_of(self, tracked: TrackedObject, now: float) -> History:
        history = self._histories.get(tracked.index)
        body = tracked.body
        if history is None or history.body is not body or history.is_local != body.is_local():
            self._forget(tracked.index)
            history = self._histories[tracked.index] = History(tracked, now)
        return history

    def _forget(self, index: int) -> None:
        if history := self._histories.pop(index, None):
            for detector in self._detectors:
                detector.close(history.tracked)

    def _is_teleport(self, event: Event) -> bool:
        """The client takes a teleport for a forced position if both stamps are fresh."""
        known = self._inbound.find(event.object_id)
        if event.kind != events.FORCED or known is None or self._step is None:
            return False
        message = self._step.record.message
        return isinstance(message, PositionPack) and is_newer(
            message.teleport_seq, known.stamps.teleport
        )


def _may_walk(tracked: TrackedObject) -> bool:
    return not tracked.is_described or tracked.is_creature


def _note_the_rest(history: History, step: Step) -> None:
    """Launches, and the place that a new object starts from."""
    message = step.record.message
    if step.outcome != APPLIED:
        return
    if isinstance(message, Jump | VectorUpdate):
        is_echo = history.is_local and step.record.from_server
        if not (is_echo or is_zero(message.velocity)):
            history.take_off(Launch(step.time, step.record.packet, message.velocity[2]))
    elif isinstance(message, ObjectDescription) and history.body.in_cell:
        physics = message.physics
        if history.last_report is None:
            epoch = epoch_of(physics.teleport_seq, physics.force_position_seq)
            history.last_report = ReportedPosition(step.time, history.body.position(), True, epoch)
