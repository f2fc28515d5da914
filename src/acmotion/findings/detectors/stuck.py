"""A MoveTo that gets nowhere. It never gives up, so the object runs on the spot."""

from acmotion.core.motion.approach import LEAST_PROGRESS_MPS
from acmotion.core.motion.params import MOVE_AWAY, MOVE_TOWARDS
from acmotion.core.space.position import Position
from acmotion.core.wire.movements import MoveToObject
from acmotion.findings.casebook import Episode
from acmotion.findings.detector import Detector, by_size
from acmotion.findings.finding import FindingKind, Severity
from acmotion.findings.orders import Errand
from acmotion.findings.trail import Stride, Trail

WRIGGLE_M = 1.0  # a trapped retail creature moves up to 0.9 m between reports
ROOM_M = 1.5  # and stays this near one place
LEAST_STUCK_S = 3.0  # a turn, a stance change and a run's start take less together
WARNING_STUCK_S = 4.0
NEAR_ENOUGH_M = 3.0  # radii are not always known, and a crowd keeps a chaser off its target


class StuckMoveTo(Detector):
    """Its size is how far the object was from where it was sent."""

    kind = FindingKind.STUCK_MOVE_TO
    pause_s = 0.0

    def on_stride(self, trail: Trail, stride: Stride) -> None:
        errand = trail.orders.errand
        if errand is None or stride.fix.moved >= WRIGGLE_M:
            return
        place = stride.end.position
        left = _way_left(trail, errand, place)
        if left <= NEAR_ENOUGH_M:
            return
        episode = self.ongoing(trail.subject)
        if episode is not None and episode.place.level_distance_to(place) >= ROOM_M:
            self.close(trail.subject)
        start = max(stride.start.time, trail.errands_since)
        episode = self.note(
            trail, start, stride.end.time, trail.errands_packet, stride.start.position
        )
        episode.distance = max(episode.distance, left)
        episode.way = episode.place.level_distance_to(place)

    def judge(self, episode: Episode) -> Severity | None:
        seconds = episode.duration
        if episode.way >= LEAST_PROGRESS_MPS * seconds:
            return None
        return by_size(seconds, LEAST_STUCK_S, WARNING_STUCK_S)

    def explain(self, episode: Episode) -> str:
        return (
            f"A MoveTo got nowhere for {episode.duration:.1f} s: its positions stayed "
            f"put, up to {episode.distance:.1f} m short of the target."
        )


def _way_left(trail: Trail, errand: Errand, place: Position) -> float:
    params = errand.params
    left = place.level_distance_to(errand.target)
    target = trail.body.others.get(errand.target_id) if isinstance(errand, MoveToObject) else None
    if target is not None and target.in_cell:
        # It may have arrived before its target walked off, or been met half way.
        left = min(left, place.level_distance_to(target.position()) - target.radius())
    if params.flags & MOVE_AWAY and not params.flags & MOVE_TOWARDS:
        return params.min_distance - left
    return left - params.distance_to_object - trail.body.radius()
