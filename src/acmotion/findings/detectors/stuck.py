"""A MoveTo that gets nowhere. It never gives up, so the object runs on the spot."""

from acmotion.core.content.motion_flags import MOVE_AWAY, MOVE_TOWARDS
from acmotion.core.messages.movements import MoveToObject
from acmotion.core.motion.approach import LEAST_PROGRESS_MPS
from acmotion.core.space.position import Position
from acmotion.findings.detector import StrideDetector, by_size
from acmotion.findings.finding import FindingKind, Severity
from acmotion.findings.history import History, Stride
from acmotion.findings.log import Episode
from acmotion.findings.orders import MoveOrder

WRIGGLE_M = 1.0  # a trapped retail creature moves up to 0.9 m between reports
ROOM_M = 1.5  # and stays this near one place
LEAST_STUCK_S = 3.0  # a turn, a stance change and a run's start take less together
WARNING_STUCK_S = 4.0
NEAR_ENOUGH_M = 3.0  # radii are not always known, and a crowd keeps a chaser off its target


class StuckMoveTo(StrideDetector):
    """Its size is how far the object was from where it was sent."""

    kind = FindingKind.STUCK_MOVE_TO
    pause_s = 0.0

    def on_stride(self, history: History, stride: Stride) -> None:
        move = history.orders.move
        if move is None or stride.fix.moved >= WRIGGLE_M:
            return
        place = stride.end.position
        left = _way_left(history, move, place)
        if left <= NEAR_ENOUGH_M:
            return
        episode = self.ongoing(history.tracked)
        if episode is not None and episode.place.level_distance_to(place) >= ROOM_M:
            self.close(history.tracked)
        start = max(stride.start.time, history.moves_since)
        episode = self.note(
            history, start, stride.end.time, history.moves_packet, stride.start.position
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


def _way_left(history: History, move: MoveOrder, place: Position) -> float:
    params = move.params
    left = place.level_distance_to(move.target)
    target = history.body.others.get(move.target_id) if isinstance(move, MoveToObject) else None
    if target is not None and target.in_cell:
        # It may have arrived before its target walked off, or been met half way.
        left = min(left, place.level_distance_to(target.position()) - target.radius())
    if params.flags & MOVE_AWAY and not params.flags & MOVE_TOWARDS:
        return params.min_distance - left
    return left - params.distance_to_object - history.body.radius()
