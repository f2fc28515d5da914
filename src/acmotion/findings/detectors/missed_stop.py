"""Another player's stop that was not relayed, so that the client shows them running on.

A wall that the replay lacks stops a runner too. But a client reports a second after its last report
or key, so a position that comes late, and at just the place where a stop then would have ended,
shows that a key was let go which the server never passed on.
"""

from dataclasses import dataclass

from acmotion.core.replay.observer import Step
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.findings.detector import Basis, OrdersDetector, StrideDetector, TickDetector, by_size
from acmotion.findings.episode import Episode
from acmotion.findings.finding import FindingKind, Severity
from acmotion.findings.gaits import cycle_speed
from acmotion.findings.history import HEARTBEAT_S, OVERDUE_S, History, Stride
from acmotion.findings.log import FindingLog

LEAST_KEY_DELAY_S = 0.15  # Frames and jitter delay a report by less.
KEY_TIMING_S = 0.2
OVERRUN_M = 0.8
STILL_M = 0.5
MAX_TURN_DEGREES = 90.0  # A run that turns further falls short without stopping.
LATE_STOP_S = 0.4  # A stop that comes this soon was only overtaken.
STAYED_S = 1.2  # A player who had gone on would have reported again by then.
LEAST_OVERSHOOT_M = 1.0
WARNING_OVERSHOOT_M = 2.0


@dataclass(slots=True)
class Halt:
    """A position that fell short of a run."""

    history: History
    stride: Stride
    orders_step: Step | None
    told: str
    is_no_wall: bool
    has_stayed: bool = False
    overshoot: float = 0.0


class MissedStop(StrideDetector, OrdersDetector, TickDetector):
    """Its size is how far past its true place the client showed it."""

    kind = FindingKind.MISSED_STOP
    basis = Basis.REPLAY

    def __init__(self, log: FindingLog) -> None:
        super().__init__(log)
        self._halts: dict[int, Halt] = {}

    def on_stride(self, history: History, stride: Stride) -> None:
        halt = self._halts.get(history.tracked.index)
        if halt is not None and stride.fix.moved <= STILL_M:
            halt.has_stayed = halt.has_stayed or stride.fix.gap > LATE_STOP_S
            return
        self._halts.pop(history.tracked.index, None)
        orders, fix = history.orders, stride.fix
        if not history.is_other_player or not orders.gait or not history.is_in_range():
            return
        speed = cycle_speed(history.body, orders.gait) * abs(orders.rate)
        if stride.was_airborne or stride.start.time < history.gait_since or not speed:
            return
        if stride.turn() > MAX_TURN_DEGREES:
            return
        seconds = fix.gap
        short = speed * (seconds - stride.step.record.lateness) - fix.moved
        is_short = short > max(LEAST_OVERSHOOT_M, speed * HEARTBEAT_S / 2)
        if seconds >= HEARTBEAT_S - KEY_TIMING_S and is_short and fix.moved > STILL_M:
            # It should have stopped a heartbeat ago, and then have overrun a little.
            fits = abs(short - (speed * HEARTBEAT_S - OVERRUN_M)) <= speed * KEY_TIMING_S + STILL_M
            followed_key = (
                history.quiet_s >= HEARTBEAT_S + LEAST_KEY_DELAY_S + stride.step.record.unsteadiness
            )
            is_clear = (
                history.is_modelled() and fix.error > short / 2 and history.quiet_s < OVERDUE_S
            )
            is_no_wall = (fits and followed_key) or is_clear
            halt = Halt(history, stride, history.orders_step, history.told(), is_no_wall)
            halt.overshoot = min(fix.error, short)
            self._halts[history.tracked.index] = halt

    def on_orders(self, history: History, step: Step) -> None:
        halt = self._halts.pop(history.tracked.index, None)
        if halt is None or step.time - halt.stride.end.time <= LATE_STOP_S:
            return
        # A client sends a state only when it changes, so the same again follows one that was lost.
        is_repeat = history.orders == history.earlier_orders
        if is_repeat or (halt.has_stayed and halt.is_no_wall):
            episode = self._note_halt(halt, step.time)
            episode.cite(step, f"only now {history.told()}{' again' if is_repeat else ''}")

    def is_watching(self) -> bool:
        return bool(self._halts)

    def on_tick(self, now: float) -> None:
        for index, halt in list(self._halts.items()):
            report, body = halt.stride.end, halt.history.body
            latest = halt.history.last_report
            if not body.active or latest is None or latest.epoch != report.epoch:
                del self._halts[index]
                continue
            halt.overshoot = max(halt.overshoot, report.position.level_distance_to(body.position()))
            halt.has_stayed = halt.has_stayed or now - report.time > STAYED_S
            if halt.is_no_wall and halt.has_stayed:
                self._note_halt(halt, now)

    def forget(self, tracked: TrackedObject) -> None:
        self._halts.pop(tracked.index, None)
        super().forget(tracked)

    def judge(self, episode: Episode) -> Severity | None:
        return by_size(episode.distance, LEAST_OVERSHOOT_M, WARNING_OVERSHOOT_M)

    def explain(self, episode: Episode) -> str:
        return (
            f"It stopped, but the server sent only its position and no stop, so the client showed "
            f"it going on, up to {episode.distance:.1f} m past where it stood."
        )

    def _note_halt(self, halt: Halt, now: float) -> Episode:
        stride = halt.stride
        stopped = stride.end.time - HEARTBEAT_S
        episode = self.note(halt.history, stopped, now, stride.packet, stride.end.position)
        episode.distance = max(episode.distance, halt.overshoot)
        episode.span(stride.end.position, halt.history.body.position())
        if not episode.evidence:
            episode.cite(halt.orders_step, halt.told)
            episode.cite(stride.step, "its position showed it at rest, but no motion said so")
        return episode
