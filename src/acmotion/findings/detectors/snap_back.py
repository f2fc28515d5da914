"""A position that waits out a sticky swing, and then drags the attacker back.

While an attacker sticks to its target, the client keeps the positions that come for it as
waypoints. When the swing ends it steers back to the oldest, however far the target has led it.
"""

from dataclasses import dataclass
from math import inf

from acmotion.core.motion.actor import Actor
from acmotion.core.replay.observer import Step
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import forward_axis
from acmotion.core.space.vector import dot, horizontal, unit
from acmotion.findings.detector import (
    Basis,
    OrdersDetector,
    StrideDetector,
    TickDetector,
    by_size,
    repeats,
)
from acmotion.findings.detectors.lunge import WARNING_LUNGE_M, is_guesswork
from acmotion.findings.episode import Episode
from acmotion.findings.finding import FindingKind, Severity
from acmotion.findings.history import History, Stride
from acmotion.findings.log import FindingLog

LEAST_SNAP_M = 1.0
WARNING_SNAP_M = 1.5
LEAST_LEAD_M = 1.2  # This is more than a stop or a shuffle.
LONGEST_PULL_S = 3.0


@dataclass(slots=True)
class Swing:
    attack: Step
    target: Actor
    target_was: Position


@dataclass(slots=True)
class Waiting:
    history: History
    swing: Swing
    step: Step  # This brought the oldest position that is still a waypoint.
    waypoint: Position
    lead: float = 0.0  # Its target went this far during the swing.
    released_at: Position | None = None
    released_time: float = inf


class SnapBack(OrdersDetector, StrideDetector, TickDetector):
    """Its size is how far the client took it back."""

    kind = FindingKind.SNAP_BACK
    basis = Basis.REPLAY

    def __init__(self, log: FindingLog) -> None:
        super().__init__(log)
        self._waiting: dict[int, list[Waiting]] = {}
        self._swings: dict[int, Swing] = {}

    def on_orders(self, history: History, step: Step) -> None:
        sticky = history.body.sticky
        if history.orders.sticky_id and sticky is not None and sticky.target is not None:
            self._swings[history.tracked.index] = Swing(
                step, sticky.target, sticky.target.position()
            )

    def on_stride(self, history: History, stride: Stride) -> None:
        swing, waypoints = self._swings.get(history.tracked.index), _waypoints(history)
        # A pull that the replay's own MoveTo began is a guess, so the server must have sent it.
        is_swinging = history.body.sticky is not None and stride.end.time <= history.sticky_until
        if swing is not None and is_swinging and waypoints:
            waiting = Waiting(history, swing, stride.step, waypoints[-1])
            self._waiting.setdefault(history.tracked.index, []).append(waiting)

    def is_watching(self) -> bool:
        return bool(self._waiting)

    def on_tick(self, now: float) -> None:
        for index, queue in list(self._waiting.items()):
            if not self._follow(queue[0], now):
                waypoints = _waypoints(queue[0].history)
                queue[:] = [each for each in queue[1:] if each.waypoint in waypoints]
                if not queue or queue[0].history.body.sticky is None:
                    del self._waiting[index]

    def forget(self, tracked: TrackedObject) -> None:
        self._waiting.pop(tracked.index, None)
        self._swings.pop(tracked.index, None)
        super().forget(tracked)

    def judge(self, episode: Episode) -> Severity | None:
        return by_size(episode.distance, LEAST_SNAP_M, WARNING_SNAP_M)

    def explain(self, episode: Episode) -> str:
        return (
            f"When its swing ended it was pulled {episode.distance:.1f} m back, to a position that "
            f"had come while it was sticking to its target.{repeats(episode)}"
        )

    def _follow(self, waiting: Waiting, now: float) -> bool:
        """Return whether the position has yet to have its whole effect."""
        body = waiting.history.body
        place = body.position()
        is_ahead = waiting.waypoint in _waypoints(waiting.history) and body.active
        if waiting.released_at is None:
            if body.sticky is None:
                waiting.released_at, waiting.released_time = place, now
                swing = waiting.swing
                waiting.lead = swing.target_was.level_distance_to(swing.target.position())
            return is_ahead
        is_pulling = (
            is_ahead and body.sticky is None and now < waiting.released_time + LONGEST_PULL_S
        )
        if not is_pulling:
            self._note_pull(waiting, waiting.released_at, place, now)
        return is_pulling

    def _note_pull(self, waiting: Waiting, start: Position, end: Position, now: float) -> None:
        history, step, waypoint = waiting.history, waiting.step, waiting.waypoint
        towards = unit(horizontal(start.offset_to(waypoint)))
        pulled = dot(start.offset_to(end), towards)
        # If the target stood still, this is only the tail of a lunge, as healthy melee has.
        least = LEAST_SNAP_M if waiting.lead >= LEAST_LEAD_M else WARNING_LUNGE_M
        if pulled >= least and dot(towards, forward_axis(start.rotation)) < 0.0:
            episode = self.note(history, step.time, now, step.record.packet, start)
            episode.distance = max(episode.distance, pulled)
            episode.span(start, end)
            episode.is_doubtful = is_guesswork(history, step) or step.record.lateness > 0.0
            episode.cite(waiting.swing.attack, "the server began a sticky attack")
            late = waiting.released_time - step.time
            episode.cite(step, f"it sent a position in mid-swing, which acted {late:.1f} s later")


def _waypoints(history: History) -> list[Position]:
    interpolation = history.body.interpolation
    return [] if interpolation is None else interpolation.waypoints
