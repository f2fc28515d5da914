"""Travel with no motion playing: positions that move a creature which was told to stand."""

from acmotion.core.body.interpolation import ARRIVED_M
from acmotion.findings.detector import OrdersDetector, StrideDetector, by_size
from acmotion.findings.finding import FindingKind, Severity
from acmotion.findings.history import REPORT_LAG_S, History, Stride
from acmotion.findings.log import Episode

LEAST_SPEED_MPS = 0.25
SUDDEN_STEP_M = 1.0  # after however long, the client glides this in a moment
JOSTLE_M = 2.0  # stops, attacks, deaths and crowds move a standing retail creature up to this far
WARNING_SLIDE_M = 2.5
LONGEST_STRIDE_S = 1.0  # the client slides when the report comes, not while it waits for one
UNSURE = " Its motion may have been sent before the capture began."


class Slide(StrideDetector, OrdersDetector):
    kind = FindingKind.SLIDE

    def on_stride(self, history: History, stride: Stride) -> None:
        if stride.was_driven or stride.was_sticky or stride.was_airborne:
            return
        if history.is_local and not history.knows_orders:
            return  # a capture is often begun with a key held down
        moved = stride.fix.moved
        least = min(max(ARRIVED_M, LEAST_SPEED_MPS * stride.fix.gap), SUDDEN_STEP_M)
        if moved >= least and history.is_in_range():
            start = max(stride.start.time, stride.end.time - LONGEST_STRIDE_S)
            episode = self.note(
                history, start, stride.end.time, stride.packet, stride.start.position
            )
            # From where it began, so that being jostled to and fro does not add up.
            reach = episode.place.level_distance_to(stride.end.position)
            episode.distance = max(episode.distance, reach)
            episode.detail = "" if history.knows_orders else UNSURE

    def on_orders(self, history: History, packet: int) -> None:
        """A position that has just overtaken its motion is routine reordering."""
        episode = self.ongoing(history.tracked)
        if episode is None or not (history.is_driven() or history.orders.sticky_id):
            return
        if episode.count == 1 and history.orders_since - episode.end_time <= REPORT_LAG_S:
            self.dismiss(history.tracked)

    def judge(self, episode: Episode) -> Severity | None:
        severity = by_size(episode.distance, JOSTLE_M, WARNING_SLIDE_M)
        # The player's own client shows it no slide: it is others who would see one.
        is_doubtful = episode.tracked.is_local or episode.detail == UNSURE
        return Severity.INFO if severity and is_doubtful else severity

    def explain(self, episode: Episode) -> str:
        return (
            f"It slid {episode.distance:.1f} m across the ground: its positions moved, but it had "
            f"no walk, run or MoveTo to play.{episode.detail}"
        )
