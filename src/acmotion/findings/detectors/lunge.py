"""A sticky attack on a distant target, which drags the attacker at five times its run speed."""

from typing import NamedTuple

from acmotion.core.body.sticky import STICK_GAP_M, STICK_SPEED_FACTOR, STICK_TIME_S
from acmotion.core.motion.rates import RUN_SPEED_MPS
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


class Attack(NamedTuple):
    since: float  # The first attack after the attacker's latest report came then.
    is_fair: bool  # The target had been within reach.


class StickyLunge(StrideDetector, OrdersDetector):
    kind = FindingKind.STICKY_LUNGE
    basis = Basis.REPLAY
    judges_the_player = True
    pause_s = STICK_TIME_S

    def __init__(self, log: FindingLog) -> None:
        super().__init__(log)
        self._attacks: dict[int, Attack] = {}  # The key is `TrackedObject.index`.

    def on_orders(self, history: History, step: Step) -> None:
        """The client lunges whether or not the server's positions follow."""
        body, report = history.body, history.last_report
        target = body.others.get(history.orders.sticky_id)
        if target is None or report is None or not target.in_cell or not history.is_in_range():
            return
        earlier = self._attacks.get(history.tracked.index)
        # An attacker that has stuck since its last report may be anywhere that its target led it.
        if earlier is not None and earlier.since >= report.time:
            attack = Attack(earlier.since, is_fair=True)
        else:
            was_near = _was_near(report.position, history.of_other(target), step.time)
            attack = Attack(step.time, is_fair=was_near)
        self._attacks[history.tracked.index] = attack
        # The report may be old and the simulation may have strayed, so both must be far off.
        there = target.position()
        apart = min(at.level_distance_to(there) for at in (body.position(), report.position))
        gap = apart - body.radius() - target.radius() - STICK_GAP_M
        reach = STICK_SPEED_FACTOR * RUN_SPEED_MPS * history.run_rate() * STICK_TIME_S
        if gap >= LEAST_LUNGE_M:
            episode = self.note(history, step.time, step.time, step.record.packet, body.position())
            episode.distance = episode.way or min(gap, reach)
            episode.ends = episode.ends if episode.way else (body.position(), there)
            _weigh(episode, attack, history, step)
            episode.cite(step, f"the server began a sticky attack on a target {gap:.1f} m off")

    def on_stride(self, history: History, stride: Stride) -> None:
        order = history.sticky_step
        if not stride.was_sticky or stride.was_airborne or not history.is_in_range() or not order:
            return
        start, end = stride.start.time, stride.end.time
        attack = self._attacks.get(history.tracked.index, Attack(order.time, is_fair=False))
        if not stride.was_driven:
            start = max(start, attack.since)
        run = max(stride.pace, RUN_SPEED_MPS * history.run_rate())
        if stride.fix.moved > run * (end - start + stride.slop) and stride.fix.has_moved():
            start = max(start, attack.since)
            episode = self.note(history, start, end, order.record.packet, stride.start.position)
            began = episode.ends[0] if episode.way and episode.ends else stride.start.position
            episode.time = min(episode.time, start)  # The way may span several swings.
            episode.way += stride.fix.moved
            episode.distance = episode.way  # Reports outrank the estimate.
            episode.ends = began, stride.end.position
            _weigh(episode, attack, history, stride.step)
            if not episode.evidence:
                episode.cite(order, "the server began a sticky attack")
            episode.cite(stride.step, f"its position had moved {episode.way:.1f} m since then")

    def forget(self, tracked: TrackedObject) -> None:
        self._attacks.pop(tracked.index, None)
        super().forget(tracked)

    def judge(self, episode: Episode) -> Severity | None:
        severity = by_size(episode.distance, LEAST_LUNGE_M, WARNING_LUNGE_M)
        # To keep up with a runner is what sticky is for, unless the positions outdo any run.
        is_wild = episode.way > RUN_SPEED_MPS * FASTEST_RUN_RATE * episode.duration
        return Severity.INFO if severity and episode.is_routine and not is_wild else severity

    def explain(self, episode: Episode) -> str:
        timing = f" in {episode.duration:.2f} s" if episode.way and episode.duration >= 0.01 else ""
        cause = (
            "its target had been within reach, and was moving off"
            if episode.is_routine
            else "the attack began while its target was out of reach"
        )
        return (
            f"A sticky attack dragged it {episode.distance:.1f} m{timing}, faster than it can run: "
            f"{cause}."
        )


def _was_near(attacker: Position, target: History | None, now: float) -> bool:
    """Whether the target has lately been reported within reach, as the server would see it."""
    for report in reversed(target.trail if target else ()):
        if attacker.level_distance_to(report.position) <= FAIR_REACH_M:
            return True
        if report.time < now - SERVER_LAG_S:
            break
    return False


def _weigh(episode: Episode, attack: Attack, history: History, step: Step) -> None:
    if episode.count == 1:
        episode.is_routine = attack.is_fair
    episode.is_doubtful = is_guesswork(history, step)


def is_guesswork(history: History, step: Step) -> bool:
    """A sticky pull turns on the attacker's size and speed, and on a few hundredths of a second."""
    return is_unsteady(step) or not history.tracked.is_described
