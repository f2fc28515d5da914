"""A sticky attack on a distant target, which drags the attacker at five times its run speed."""

from acmotion.core.body.sticky import STICK_GAP_M, STICK_SPEED_FACTOR, STICK_TIME_S
from acmotion.core.motion.rates import RUN_SPEED_MPS
from acmotion.core.replay.observer import Step
from acmotion.core.traffic.delivery import UNSTEADY_S
from acmotion.findings.detector import Basis, OrdersDetector, StrideDetector, by_size
from acmotion.findings.episode import Episode
from acmotion.findings.finding import FindingKind, Severity
from acmotion.findings.history import History, Stride

LEAST_LUNGE_M = 3.0  # Closing the last step or two is what sticky is for.
WARNING_LUNGE_M = 10.0  # Healthy retail melee shows a lunge of 3 to 8 m about once a minute.


class StickyLunge(StrideDetector, OrdersDetector):
    kind = FindingKind.STICKY_LUNGE
    basis = Basis.REPLAY
    judges_the_player = True
    pause_s = STICK_TIME_S

    def on_orders(self, history: History, step: Step) -> None:
        """The client lunges whether or not the server's positions follow."""
        body, report = history.body, history.last_report
        target = body.others.get(history.orders.sticky_id)
        if target is None or report is None or not target.in_cell or not history.is_in_range():
            return
        # The report may be old and the simulation may have strayed, so both must be far off.
        there = target.position()
        apart = min(at.level_distance_to(there) for at in (body.position(), report.position))
        gap = apart - body.radius() - target.radius() - STICK_GAP_M
        reach = STICK_SPEED_FACTOR * RUN_SPEED_MPS * history.run_rate() * STICK_TIME_S
        if gap >= LEAST_LUNGE_M:
            episode = self.note(history, step.time, step.time, step.record.packet, body.position())
            episode.distance = episode.way or min(gap, reach)
            episode.ends = episode.ends if episode.way else (body.position(), there)
            episode.is_doubtful = step.record.unsteadiness >= UNSTEADY_S
            episode.cite(step, f"the server began a sticky attack on a target {gap:.1f} m off")

    def on_stride(self, history: History, stride: Stride) -> None:
        attack = history.sticky_step
        if not stride.was_sticky or stride.was_airborne or not history.is_in_range() or not attack:
            return
        start, end = stride.start.time, stride.end.time
        if not stride.was_driven:
            start = max(start, attack.time)
        run = max(stride.pace, RUN_SPEED_MPS * history.run_rate())
        if stride.fix.moved > run * (end - start + stride.slop) and stride.fix.has_moved():
            start = max(start, attack.time)
            episode = self.note(history, start, end, attack.record.packet, stride.start.position)
            began = episode.ends[0] if episode.way and episode.ends else stride.start.position
            episode.way += stride.fix.moved
            episode.distance = episode.way  # Reports outrank the estimate.
            episode.ends = began, stride.end.position
            episode.is_doubtful = stride.step.record.unsteadiness >= UNSTEADY_S
            if not episode.evidence:
                episode.cite(attack, "the server began a sticky attack")
            episode.cite(stride.step, f"its position had moved {episode.way:.1f} m since then")

    def judge(self, episode: Episode) -> Severity | None:
        return by_size(episode.distance, LEAST_LUNGE_M, WARNING_LUNGE_M)

    def explain(self, episode: Episode) -> str:
        timing = f" in {episode.duration:.2f} s" if episode.way and episode.duration >= 0.01 else ""
        return (
            f"A sticky attack dragged it {episode.distance:.1f} m{timing}, faster than it can run: "
            "the attack began while its target was out of reach."
        )
