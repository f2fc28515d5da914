"""The observer that keeps each object's trail, and shows it to the detectors."""

from acmotion.core.motion import events
from acmotion.core.motion.events import Event
from acmotion.core.replay.fix import Sighting, epoch_of
from acmotion.core.replay.observer import Observer, Step
from acmotion.core.replay.subject import Subject
from acmotion.core.space.vector import is_zero
from acmotion.core.wire.actions import Jump
from acmotion.core.wire.counters import is_newer
from acmotion.core.wire.objects import ObjectDescription
from acmotion.core.wire.updates import PositionPack, VectorUpdate
from acmotion.core.world.inbound import APPLIED
from acmotion.findings.casebook import MAX_FINDINGS, Casebook
from acmotion.findings.detector import Detector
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
from acmotion.findings.orders import orders_in
from acmotion.findings.trail import Launch, Trail
from acmotion.playback.notices import warnings_of
from acmotion.playback.session import Session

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
    """Run it in its session, beside any other observers, and then ask for `findings()`."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._inbound = session.replayer.inbound
        self._casebook = Casebook(session.selection)
        self._detectors = detectors = [detector(self._casebook) for detector in DETECTORS]
        self._by_event = {d.event_kind: d for d in detectors if d.event_kind is not None}
        self._on_stride = [d.on_stride for d in detectors if "on_stride" in vars(type(d))]
        self._on_orders = [d.on_orders for d in detectors if "on_orders" in vars(type(d))]
        self._trails: dict[int, Trail] = {}  # by subject index
        self._step: Step | None = None
        super().__init__(0, [*self._by_event, events.TELEPORTED, events.DISAPPEARED])

    def findings(self) -> list[Finding]:
        """Those of the session's selection, by severity and then size."""
        return self._casebook.findings()

    def warnings(self) -> list[str]:
        """Whatever may have hidden a glitch: the replay's own warnings, and too many findings."""
        warnings = [notice.message for notice in warnings_of(self._session)]
        if self._casebook.is_full():
            warnings.append(
                f"there are over {MAX_FINDINGS:,} findings; only the most serious are listed"
            )
        return warnings

    def on_message(self, step: Step) -> None:
        self._step = step
        subject = step.subject
        if subject is None or step.after is None or not _may_walk(subject):
            return
        trail = self._trail_of(subject, step.time)
        packet = step.record.packet
        if step.fix is not None and (stride := trail.advance(step.fix, packet)):
            for on_stride in self._on_stride:
                on_stride(trail, stride)
        if orders := orders_in(step, trail.body):
            trail.obey(orders, step.time, packet)
            for on_orders in self._on_orders:
                on_orders(trail, packet)
        if step.fix is None or not step.record.from_server:
            _note_the_rest(trail, step)

    def on_event(self, event: Event, subject: Subject, packet: int) -> None:
        if event.kind == events.DISAPPEARED:
            if not subject.is_present:
                self._forget(subject.index)
        elif _may_walk(subject) or event.kind == events.UNPLAYABLE:
            trail = self._trail_of(subject, event.time)
            if event.kind in self._by_event and not self._is_teleport(event):
                self._by_event[event.kind].on_event(trail, event, packet)
            if trail.is_local and event.kind in (events.FORCED, events.TELEPORTED):
                trail.last_report = None

    def on_end(self, time: float) -> None:
        for index in list(self._trails):
            self._forget(index)

    def _trail_of(self, subject: Subject, now: float) -> Trail:
        trail = self._trails.get(subject.index)
        body = subject.body
        if trail is None or trail.body is not body or trail.is_local != body.is_local():
            self._forget(subject.index)
            trail = self._trails[subject.index] = Trail(subject, now)
        return trail

    def _forget(self, index: int) -> None:
        if trail := self._trails.pop(index, None):
            for detector in self._detectors:
                detector.close(trail.subject)

    def _is_teleport(self, event: Event) -> bool:
        """The client takes a teleport for a forced position if both stamps are fresh."""
        known = self._inbound.find(event.object_id)
        if event.kind != events.FORCED or known is None or self._step is None:
            return False
        message = self._step.record.message
        return isinstance(message, PositionPack) and is_newer(
            message.teleport_seq, known.stamps.teleport
        )


def _may_walk(subject: Subject) -> bool:
    return not subject.is_described or subject.is_creature


def _note_the_rest(trail: Trail, step: Step) -> None:
    """Launches, and the place that a new object starts from."""
    message = step.record.message
    if step.outcome != APPLIED:
        return
    if isinstance(message, Jump | VectorUpdate):
        is_echo = trail.is_local and step.record.from_server
        if not (is_echo or is_zero(message.velocity)):
            trail.take_off(Launch(step.time, step.record.packet, message.velocity[2]))
    elif isinstance(message, ObjectDescription) and trail.body.in_cell:
        physics = message.physics
        if trail.last_report is None:
            epoch = epoch_of(physics.teleport_seq, physics.force_position_seq)
            trail.last_report = Sighting(step.time, trail.body.position(), True, epoch)
