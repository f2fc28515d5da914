"""A position that is behind an object which is going forwards."""

from acmotion.core.content.motion_flags import MOVE_AWAY
from acmotion.core.replay.fix import MAX_SCORED_GAP_S
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import forward_axis
from acmotion.core.space.vector import dot, horizontal
from acmotion.findings.detector import MEMORY_S, Basis, StrideDetector, by_size, repeats
from acmotion.findings.detectors.blips import BARE_ERROR_M
from acmotion.findings.detectors.slide import JOSTLE_M
from acmotion.findings.episode import Episode
from acmotion.findings.finding import FindingKind, Severity
from acmotion.findings.history import History, Stride
from acmotion.findings.pacing import BURST_S
from acmotion.findings.parting import delay_slack

LEAST_PULL_M = 0.5
WARNING_PULL_M = 1.0
SWERVE_DEGREES = 45.0
STEADY_HEADING_COSINE = 0.7  # After a turn of over 45°, what was behind may be ahead.


class PulledBack(StrideDetector):
    kind = FindingKind.PULLED_BACK
    basis = Basis.MOTIONS
    pause_s = 2.5  # Every other position may be right.

    def on_stride(self, history: History, stride: Stride) -> None:
        if not stride.was_driven or stride.was_sticky or stride.was_airborne:
            return
        if history.is_in_range() and stride.start.time >= history.backing_until:
            reversal = _reversal(history, stride)
            distance = max(reversal, _overshoot(history, stride))
            if distance >= LEAST_PULL_M:
                episode = self.note_moment(history, stride.end.time, stride.packet, distance)
                start = stride.start.position if distance == reversal else stride.fix.predicted
                episode.span(start, stride.end.position)
                if reversal < LEAST_PULL_M:
                    episode.server_since = episode.client_since = episode.time - MEMORY_S
                if episode.count == 1:
                    episode.cite(history.orders_step, history.told())
                    episode.cite(stride.start_step, "the server gave its position")
                episode.cite(stride.step, f"it gave one that pulled it {distance:.1f} m back")

    def judge(self, episode: Episode) -> Severity | None:
        return by_size(episode.distance, LEAST_PULL_M, WARNING_PULL_M)

    def explain(self, episode: Episode) -> str:
        return (
            f"A position from the server pulled it {episode.distance:.1f} m backwards while its "
            f"motion was taking it forwards.{repeats(episode)}"
        )


def _reversal(history: History, stride: Stride) -> float:
    """How far the reports themselves went back, which no wall can explain."""
    move = history.orders.move
    may_turn = move is not None or stride.start.time < history.weaving_until
    if may_turn and stride.fix.gap + stride.slop > MAX_SCORED_GAP_S:
        return 0.0  # That is time enough to go round.
    is_straight = history.is_driven() and stride.start.time >= history.weaving_until
    slack = 0.0 if is_straight else JOSTLE_M  # The dying fall backwards, and a loop may end there.
    if stride.start.time < history.sidestepping_until:
        slack += stride.pace * (stride.fix.gap + stride.slop)  # A turn points a sidestep backwards.
    if move is not None and move.params.flags & MOVE_AWAY:
        slack = move.params.min_distance + JOSTLE_M  # It backs off when it is too close.
    return _behind(stride.start.position, stride.end.position, slack)


def _overshoot(history: History, stride: Stride) -> float:
    """How far the simulation had gone past the report, if that can be believed."""
    # A player's stop that comes with its position may have waited on that player's own link.
    has_just_changed = history.is_other_player and stride.end.time - history.orders_since < BURST_S
    if has_just_changed or history.may_be_turning(stride.start.time):
        return 0.0
    if history.orders.move and stride.turn() > SWERVE_DEGREES:
        return 0.0  # A chaser swerves when its target does, which each side sees at its own time.
    slack = delay_slack(history, stride) + (0.0 if history.is_modelled() else BARE_ERROR_M)
    if stride.fix.error <= slack or history.may_have_strayed(stride.start.time):
        return 0.0
    return _behind(stride.fix.predicted, stride.end.position, slack)


def _behind(origin: Position, point: Position, slack: float) -> float:
    """How far the point is behind the origin, if both face one way and it is over the slack."""
    ahead = forward_axis(origin.rotation)
    distance = -dot(horizontal(origin.offset_to(point)), ahead)
    is_steady = dot(ahead, forward_axis(point.rotation)) > STEADY_HEADING_COSINE
    return distance if is_steady and distance > slack else 0.0
