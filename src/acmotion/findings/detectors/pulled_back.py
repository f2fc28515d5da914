"""A position that is behind an object which is going forwards."""

from acmotion.core.content.motion_flags import MOVE_AWAY
from acmotion.core.replay.fix import MAX_SCORED_GAP_S
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import forward_axis
from acmotion.core.space.vector import dot, horizontal
from acmotion.findings.detector import StrideDetector, by_size, repeats
from acmotion.findings.detectors.blips import BARE_ERROR_M
from acmotion.findings.detectors.slide import JOSTLE_M
from acmotion.findings.finding import FindingKind, Severity
from acmotion.findings.history import REPORT_LAG_S, History, Stride
from acmotion.findings.log import Episode

LEAST_PULL_M = 0.5
WARNING_PULL_M = 1.0
STEADY_HEADING_COSINE = 0.7  # 45°: after a sharper turn, what was behind may be ahead
MODEL_SLACK_M = 1.0  # a run's stop carries it this far


class PulledBack(StrideDetector):
    kind = FindingKind.PULLED_BACK

    def on_stride(self, history: History, stride: Stride) -> None:
        if history.is_local or not stride.was_driven or stride.was_sticky or stride.was_airborne:
            return
        if history.is_in_range() and stride.start.time >= history.backing_until:
            distance = max(_reversal(history, stride), _overshoot(history, stride))
            if distance >= LEAST_PULL_M:
                self.note_moment(history, stride.end.time, stride.packet, distance)

    def judge(self, episode: Episode) -> Severity | None:
        return by_size(episode.distance, LEAST_PULL_M, WARNING_PULL_M)

    def explain(self, episode: Episode) -> str:
        return (
            f"A position from the server pulled it {episode.distance:.1f} m backwards while its "
            f"motion was taking it forwards.{repeats(episode)}"
        )


def _reversal(history: History, stride: Stride) -> float:
    """How far the reports themselves went back, which no wall can explain."""
    if stride.fix.gap > MAX_SCORED_GAP_S:
        return 0.0  # time enough to go round
    move = history.orders.move
    is_straight = history.is_driven() and stride.start.time >= history.weaving_until
    slack = 0.0 if is_straight else JOSTLE_M  # the dying fall backwards, and a loop may end there
    if move is not None and move.params.flags & MOVE_AWAY:
        slack = move.params.min_distance + JOSTLE_M  # it backs off when too close
    return _behind(stride.start.position, stride.end.position, slack)


def _overshoot(history: History, stride: Stride) -> float:
    """How far the simulation had gone past the report, if that can be believed."""
    slack = MODEL_SLACK_M + REPORT_LAG_S * stride.pace if history.is_modelled() else BARE_ERROR_M
    if stride.fix.error <= slack:
        return 0.0
    return _behind(stride.fix.predicted, stride.end.position, slack)


def _behind(origin: Position, point: Position, slack: float) -> float:
    """How far the point is behind the origin, if both face one way and it is over the slack."""
    ahead = forward_axis(origin.rotation)
    distance = -dot(horizontal(origin.offset_to(point)), ahead)
    is_steady = dot(ahead, forward_axis(point.rotation)) > STEADY_HEADING_COSINE
    return distance if is_steady and distance > slack else 0.0
