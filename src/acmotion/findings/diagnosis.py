"""The observer that keeps each object's history, and shows it to the detectors."""

from collections import defaultdict
from math import inf

from acmotion.core.inbound.client_world import ClientWorld
from acmotion.core.inbound.inbound import APPLIED
from acmotion.core.messages.actions import Jump
from acmotion.core.messages.counters import is_newer
from acmotion.core.messages.objects import ObjectDescription
from acmotion.core.messages.updates import PositionPack, UpdateMotion, VectorUpdate
from acmotion.core.motion import events
from acmotion.core.motion.events import Event
from acmotion.core.replay.fix import ReportedPosition, epoch_of
from acmotion.core.replay.observer import Observer, Step
from acmotion.core.replay.selection import Selection
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.core.space.vector import is_zero
from acmotion.findings import log
from acmotion.findings.candidate import Candidate
from acmotion.findings.coverage import Coverage
from acmotion.findings.detector import (
    Detector,
    EventDetector,
    OrdersDetector,
    StrideDetector,
    TickDetector,
)
from acmotion.findings.detectors.blips import Blip, Snap
from acmotion.findings.detectors.forced import ForcedPosition
from acmotion.findings.detectors.jumps import FlattenedJump, MisdirectedJump, MissedJump
from acmotion.findings.detectors.lunge import StickyLunge
from acmotion.findings.detectors.missed_stop import MissedStop
from acmotion.findings.detectors.out_of_place import OutOfPlace
from acmotion.findings.detectors.pulled_back import PulledBack
from acmotion.findings.detectors.slide import Slide
from acmotion.findings.detectors.snap_back import SnapBack
from acmotion.findings.detectors.speed import ImpossibleSpeed
from acmotion.findings.detectors.speed_mismatch import SpeedMismatch
from acmotion.findings.detectors.stall import ClientStall
from acmotion.findings.detectors.stuck import StuckMoveTo
from acmotion.findings.detectors.unplayable import UnplayableMotion
from acmotion.findings.finding import Finding
from acmotion.findings.history import History
from acmotion.findings.orders import orders_in
from acmotion.findings.top_rate import TopRate
from acmotion.values.selecting import AFTERMATH_S

# Detectors only read the history, so their order does not matter.
DETECTORS: tuple[type[Detector], ...] = (
    Blip,
    ClientStall,
    FlattenedJump,
    ForcedPosition,
    ImpossibleSpeed,
    MisdirectedJump,
    MissedJump,
    MissedStop,
    OutOfPlace,
    PulledBack,
    Slide,
    Snap,
    SnapBack,
    SpeedMismatch,
    StickyLunge,
    StuckMoveTo,
    UnplayableMotion,
)


class Diagnosis(Observer):
    """Add it to a run, beside any other observers, and ask for `findings()` at the end."""

    def __init__(self, client: ClientWorld, selection: Selection) -> None:
        self._client = client
        self._selection = selection
        self._log = log.FindingLog(selection)
        self._coverage = Coverage()
        self._top_rate = TopRate()
        self._detectors = detectors = [detector(self._log) for detector in DETECTORS]
        striding = [each for each in detectors if isinstance(each, StrideDetector)]
        self._on_stride = {
            True: [each.on_stride for each in striding if each.judges_the_player],
            False: [each.on_stride for each in striding if each.judges_others],
        }
        self._on_orders = [each.on_orders for each in detectors if isinstance(each, OrdersDetector)]
        self._ticking = [each for each in detectors if isinstance(each, TickDetector)]
        self._by_event: defaultdict[int, list[EventDetector]] = defaultdict(list)
        for detector in detectors:
            if isinstance(detector, EventDetector):
                self._by_event[detector.event_kind].append(detector)
        self._histories: dict[int, History] = {}  # The key is `TrackedObject.index`.
        self._has_ended = False
        kinds = [*self._by_event, events.TELEPORTED, events.DISAPPEARED, events.MOVE_DONE]
        super().__init__(0, kinds)

    def findings(self) -> list[Finding]:
        """Those of the selection, by severity and then size."""
        return self._log.findings()

    def candidates(self) -> list[Candidate]:
        """The same, each with its episode."""
        return self._log.candidates()

    def take_settled(self) -> list[Finding]:
        """For a live source: each finding once, as soon as its evidence has stopped coming.

        An episode that resumes is not given again, and `findings()` then has all of it.
        """
        ongoing = [each for detector in self._detectors for each in detector.ongoing_candidates()]
        return self._log.take_settled(inf if self._has_ended else self._client.world.now, ongoing)

    def is_settled(self) -> bool:
        """Whether every episode that began by the selection's end has been quiet for a while."""
        lately = self._client.world.now - AFTERMATH_S
        episodes = (each for detector in self._detectors for each in detector.open_episodes())
        return not any(e.time <= self._selection.end and e.end_time > lately for e in episodes)

    def coverage(self) -> Coverage:
        delivery = self._log.delivery
        self._coverage.lost_by_link = 0 if delivery is None else delivery.lost_by_link()
        return self._coverage

    def warnings(self) -> list[str]:
        text = f"there are over {log.MAX_FINDINGS:,} findings; only the most serious are listed"
        return [text] if self._log.is_full() else []

    def on_message(self, step: Step) -> None:
        record, tracked = step.record, step.tracked
        self._log.delivery = record.delivery
        if tracked is None or tracked.is_local:
            self._top_rate.hear_stats(record.message)
        if tracked is None or step.after is None or not _may_walk(tracked):
            return
        history = self._history_of(tracked, step.time)
        history.hear(step)
        if step.fix is not None and (stride := history.advance(step.fix, step)):
            self._coverage.add(history, stride, self._selection)
            for on_stride in self._on_stride[history.is_local]:
                on_stride(history, stride)
        if orders := orders_in(step, history.body):
            history.obey(orders, step.time, step)
            for on_orders in self._on_orders:
                on_orders(history, step)
        if step.outcome == APPLIED:
            self._note_the_rest(history, step)
        if not (history.is_local or self.tick_interval):
            self._tick_while_watching()

    def on_event(self, event: Event, tracked: TrackedObject, packet: int) -> None:
        if event.kind == events.DISAPPEARED:
            if not tracked.is_present:
                self._forget(tracked.index)
        elif _may_walk(tracked) or event.kind == events.UNPLAYABLE:
            history = self._history_of(tracked, event.time)
            if event.kind == events.MOVE_DONE:
                history.end_move(event.code, event.time)
            if event.kind in self._by_event and not self._is_teleport(event, history):
                for detector in self._by_event[event.kind]:
                    detector.on_event(history, event, packet)
            if history.is_local and event.kind in (events.FORCED, events.TELEPORTED):
                history.last_report = None

    def on_tick(self, tick: int, time: float, tracked_objects: list[TrackedObject]) -> None:
        for detector in self._ticking:
            detector.on_tick(time)
        self._tick_while_watching()

    def on_end(self, time: float) -> None:
        self._has_ended = True
        for index in list(self._histories):
            self._forget(index)

    def _tick_while_watching(self) -> None:
        """Most ticks have nothing to show a detector, and are not worth a call."""
        self.tick_interval = int(any(each.is_watching() for each in self._ticking))

    def _history_of(self, tracked: TrackedObject, now: float) -> History:
        history = self._histories.get(tracked.index)
        body = tracked.body
        if history is None or history.body is not body or history.is_local != body.is_local():
            self._forget(tracked.index)
            known = self._client.find(body.id)
            is_described = known is not None and known.is_described
            history = History(tracked, is_described, now, self._top_rate, self._histories.values())
            self._histories[tracked.index] = history
        return history

    def _forget(self, index: int) -> None:
        if history := self._histories.pop(index, None):
            for detector in self._detectors:
                detector.forget(history.tracked)

    def _is_teleport(self, event: Event, history: History) -> bool:
        """The client takes a teleport for a forced position if both stamps are fresh."""
        known = self._client.find(event.object_id)
        if event.kind != events.FORCED or known is None or not history.recent:
            return False
        message = history.recent[-1].record.message
        return isinstance(message, PositionPack) and is_newer(
            message.teleport_seq, known.stamps.teleport
        )

    def _note_the_rest(self, history: History, step: Step) -> None:
        """Launches, echoes of the run rate, and the place that a new object starts from."""
        message = step.record.message
        is_echo = history.is_local and step.record.from_server
        if isinstance(message, UpdateMotion):
            if is_echo:
                self._top_rate.hear_echo(message)
        elif isinstance(message, Jump | VectorUpdate):
            if not (is_echo or is_zero(message.velocity)):
                history.take_off(step, message.velocity)
        elif isinstance(message, ObjectDescription) and history.body.in_cell:
            physics = message.physics
            if history.last_report is None:
                epoch = epoch_of(physics.teleport_seq, physics.force_position_seq)
                place = history.body.position()
                history.last_report = ReportedPosition(step.time, place, True, epoch)
                history.report_step = step


def _may_walk(tracked: TrackedObject) -> bool:
    return not tracked.is_described or tracked.is_creature
