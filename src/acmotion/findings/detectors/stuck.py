"""A MoveTo that gets nowhere. It never gives up, so the object runs on the spot."""

from acmotion.core.messages.movements import MoveToObject
from acmotion.core.motion.approach import LEAST_PROGRESS_MPS
from acmotion.core.replay.observer import Step
from acmotion.core.space.position import Position
from acmotion.findings.detector import Basis, OrdersDetector, StrideDetector, by_size
from acmotion.findings.episode import Episode
from acmotion.findings.finding import FindingKind, Severity
from acmotion.findings.history import NEAR_TARGET_M, History, Stride
from acmotion.findings.orders import MoveOrder, way_left

WRIGGLE_M = 1.0  # A trapped retail creature moves up to 0.9 m between reports.
LEAST_TURN_DEGREES = 10.0  # One that turns to its target is not yet trying to move.
ROOM_M = 1.5  # It stays this near one place.
LEAST_STUCK_S = 3.0  # A turn, a stance change and a run's start take less together.
WARNING_STUCK_S = 4.0
LONG_CYCLE_S = 8.0  # Turns and waits between tries add up to a glitch too.


class StuckMoveTo(StrideDetector, OrdersDetector):
    """Its size is how far the object was from where it was sent."""

    kind = FindingKind.STUCK_MOVE_TO
    basis = Basis.MOTIONS
    judges_the_player = True
    pause_s = 4.0  # A server may cancel a MoveTo, wait, and send it again.

    def on_stride(self, history: History, stride: Stride) -> None:
        move, first = history.orders.move, history.move_step
        episode = self.ongoing(history.tracked)
        place = stride.end.position
        if episode is not None and episode.place.level_distance_to(place) >= ROOM_M:
            self.close(history.tracked)
            episode = None
        if move is None or first is None or history.has_arrived or stride.fix.moved >= WRIGGLE_M:
            return
        # It may have arrived unseen, before its target walked off.
        left = min(way_left(history.body, move, place), place.level_distance_to(move.target))
        # A target that comes near may still be beyond a wall, so that does not end an episode.
        if left <= NEAR_TARGET_M and episode is None:
            return
        start = max(stride.start.time, first.time)
        episode = self.note(
            history, start, stride.end.time, first.record.packet, stride.start.position
        )
        if left >= episode.distance:
            episode.distance, episode.ends = left, (place, _goal(history, move, place))
        episode.way = episode.place.level_distance_to(place)
        if not (history.may_be_turning(start) and stride.turn() > LEAST_TURN_DEGREES):
            episode.active_s += stride.end.time - start
        if episode.count == 1:
            episode.outlasts_delay = True
            episode.motions_since = min(episode.motions_since, first.time)
            episode.cite(history.orders_step, history.told())
        if episode.count == 1 or episode.duration >= LEAST_STUCK_S:
            del episode.evidence[3:]
            episode.cite(stride.step, f"its position was still {left:.1f} m short")

    def on_orders(self, history: History, step: Step) -> None:
        episode = self.ongoing(history.tracked)
        if episode is not None and history.orders.sticky_id:
            self.close(history.tracked)  # It has got within reach.
        elif episode is not None and history.orders.move and len(episode.evidence) == 2:
            episode.cite(step, f"again {history.told()}")

    def judge(self, episode: Episode) -> Severity | None:
        if episode.way >= LEAST_PROGRESS_MPS * episode.active_s:
            return None
        warning_s = LEAST_STUCK_S if episode.duration >= LONG_CYCLE_S else WARNING_STUCK_S
        return by_size(episode.active_s, LEAST_STUCK_S, warning_s)

    def explain(self, episode: Episode) -> str:
        return (
            f"A MoveTo got nowhere for {episode.duration:.1f} s: its positions stayed "
            f"put, up to {episode.distance:.1f} m short of the target."
        )


def _goal(history: History, move: MoveOrder, place: Position) -> Position:
    """Where its target is, or where it was said to be if that is nearer."""
    target = history.body.others.get(move.target_id) if isinstance(move, MoveToObject) else None
    now = [target.position()] if target is not None and target.in_cell else []
    return min([move.target, *now], key=place.level_distance_to)
