"""A sticky attack on a distant target, which drags the attacker at five times its run speed."""

from collections import defaultdict, deque

from acmotion.core.body.sticky import STICK_GAP_M, STICK_SPEED_FACTOR, STICK_TIME_S
from acmotion.core.motion.actor import Actor
from acmotion.core.motion.rates import RUN_SPEED_MPS
from acmotion.core.replay.fix import ReportedPosition
from acmotion.core.replay.observer import Step
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.core.space.position import Position
from acmotion.findings.damage import is_unsteady
from acmotion.findings.detector import Basis, OrdersDetector, StrideDetector, by_size
from acmotion.findings.episode import Episode
from acmotion.findings.finding import FindingKind, Severity
from acmotion.findings.history import History, Stride
from acmotion.findings.log import FindingLog
from acmotion.findings.top_rate import FASTEST_RUN_RATE

LEAST_LUNGE_M = 3.0  # Closing the last step or two is what sticky is for.
WARNING_LUNGE_M = 10.0  # Healthy retail melee shows a lunge of 3 to 8 m about once a minute.
FAIR_REACH_M = 5.0  # A server that attacks from nearer than this has checked the range.
SERVER_LAG_S = 2.5  # A server may still have a target where it was this long ago.
TRAIL_REPORTS = 16
FROM_AFAR = "the attack began while its target was out of reach"
LED_AWAY = "its target had been within reach, and was moving off"


class StickyLunge(StrideDetector, OrdersDetector):
    kind = FindingKind.STICKY_LUNGE
    basis = Basis.REPLAY
    judges_the_player = True
    pause_s = STICK_TIME_S

    def __init__(self, log: FindingLog) -> None:
        super().__init__(log)
        self._trails: defaultdict[int, deque[ReportedPosition]] = defaultdict(
            lambda: deque(maxlen=TRAIL_REPORTS)
        )  # The key is the object's id, as an attack names it.
        self._attacks: dict[int, tuple[float, str]] = {}  # Each is the first since a report.

    def on_orders(self, history: History, step: Step) -> None:
        """The client lunges whether or not the server's positions follow."""
        body, report = history.body, history.last_report
        target = body.others.get(history.orders.sticky_id)
        if target is None or report is None or not target.in_cell or not history.is_in_range():
            return
        earlier = self._attacks.get(history.tracked.index)
        # An attacker that has stuck since its last report may be anywhere that its target led it.
        has_followed = earlier is not None and earlier[0] >= report.time
        is_fair = has_followed or self._was_near(report.position, target, step.time)
        cause = LED_AWAY if is_fair else FROM_AFAR
        first = earlier[0] if earlier and has_followed else step.time
        self._attacks[history.tracked.index] = first, cause
        # The report may be old and the simulation may have strayed, so both must be far off.
        there = target.position()
        apart = min(at.level_distance_to(there) for at in (body.position(), report.position))
        gap = apart - body.radius() - target.radius() - STICK_GAP_M
        reach = STICK_SPEED_FACTOR * RUN_SPEED_MPS * history.run_rate() * STICK_TIME_S
        if gap >= LEAST_LUNGE_M:
            episode = self.note(history, step.time, step.time, step.record.packet, body.position())
            episode.distance = episode.way or min(gap, reach)
            episode.ends = episode.ends if episode.way else (body.position(), there)
            episode.detail = episode.detail or cause
            episode.is_doubtful = is_guesswork(history, step)
            episode.cite(step, f"the server began a sticky attack on a target {gap:.1f} m off")

    def on_stride(self, history: History, stride: Stride) -> None:
        trail = self._trails[history.tracked.id]
        trail.extend([stride.end] if trail else [stride.start, stride.end])
        attack = history.sticky_step
        if not stride.was_sticky or stride.was_airborne or not history.is_in_range() or not attack:
            return
        start, end = stride.start.time, stride.end.time
        first, cause = self._attacks.get(history.tracked.index, (attack.time, FROM_AFAR))
        if not stride.was_driven:
            start = max(start, first)
        run = max(stride.pace, RUN_SPEED_MPS * history.run_rate())
        if stride.fix.moved > run * (end - start + stride.slop) and stride.fix.has_moved():
            start = max(start, first)
            episode = self.note(history, start, end, attack.record.packet, stride.start.position)
            began = episode.ends[0] if episode.way and episode.ends else stride.start.position
            episode.time = min(episode.time, start)  # The way may span several swings.
            episode.way += stride.fix.moved
            episode.distance = episode.way  # Reports outrank the estimate.
            episode.ends = began, stride.end.position
            episode.detail = episode.detail or cause
            episode.is_doubtful = is_guesswork(history, stride.step)
            if not episode.evidence:
                episode.cite(attack, "the server began a sticky attack")
            episode.cite(stride.step, f"its position had moved {episode.way:.1f} m since then")

    def forget(self, tracked: TrackedObject) -> None:
        self._trails.pop(tracked.id, None)
        self._attacks.pop(tracked.index, None)
        super().forget(tracked)

    def judge(self, episode: Episode) -> Severity | None:
        severity = by_size(episode.distance, LEAST_LUNGE_M, WARNING_LUNGE_M)
        # To keep up with a runner is what sticky is for, unless the positions outdo any run.
        is_wild = episode.way > RUN_SPEED_MPS * FASTEST_RUN_RATE * episode.duration
        is_routine = episode.detail == LED_AWAY and not is_wild
        return Severity.INFO if severity and is_routine else severity

    def explain(self, episode: Episode) -> str:
        timing = f" in {episode.duration:.2f} s" if episode.way and episode.duration >= 0.01 else ""
        return (
            f"A sticky attack dragged it {episode.distance:.1f} m{timing}, faster than it can run: "
            f"{episode.detail}."
        )

    def _was_near(self, attacker: Position, target: Actor, now: float) -> bool:
        """Whether the target has lately been reported within reach, as the server would see it."""
        for report in reversed(self._trails.get(target.id, ())):
            if attacker.level_distance_to(report.position) <= FAIR_REACH_M:
                return True
            if report.time < now - SERVER_LAG_S:
                break
        return False


def is_guesswork(history: History, step: Step) -> bool:
    """A sticky pull turns on the attacker's size and speed, and on a few hundredths of a second."""
    return is_unsteady(step) or not history.tracked.is_described
