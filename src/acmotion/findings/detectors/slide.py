"""Travel with no motion playing: positions that move a creature which was told to stand."""

from acmotion.core.body.interpolation import ARRIVED_M
from acmotion.core.replay.observer import Step
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.findings.detector import Basis, OrdersDetector, StrideDetector, by_size
from acmotion.findings.episode import Episode
from acmotion.findings.finding import Blame, FindingKind, Severity
from acmotion.findings.history import REPORT_LAG_S, History, Stride

LEAST_SPEED_MPS = 0.25
SUDDEN_STEP_M = 1.0  # After however long a wait, the client glides this far in a moment.
JOSTLE_M = 2.0  # Stops, attacks, deaths and crowds move a standing retail creature up to this far.
WARNING_SLIDE_M = 2.5
LONGEST_STRIDE_S = 1.0  # The client slides when the report comes, not while it waits for one.
UNSURE = " Its motion may have been sent before the capture began."


class Slide(StrideDetector, OrdersDetector):
    kind = FindingKind.SLIDE
    basis = Basis.MOTIONS
    judges_the_player = True

    def on_stride(self, history: History, stride: Stride) -> None:
        if stride.was_driven or stride.was_sticky or stride.was_airborne:
            return
        if history.is_local and not history.knows_orders:
            return  # A capture is often begun with a key held down.
        moved = stride.fix.moved
        least = min(max(ARRIVED_M, LEAST_SPEED_MPS * stride.fix.gap), SUDDEN_STEP_M)
        if moved >= least and history.is_in_range():
            start = max(stride.start.time, stride.end.time - LONGEST_STRIDE_S)
            episode = self.note(
                history, start, stride.end.time, stride.packet, stride.start.position
            )
            # It is measured from where it began, so that being jostled to and fro does not add up.
            reach = episode.place.level_distance_to(stride.end.position)
            episode.distance = max(episode.distance, reach)
            episode.span(episode.place, stride.end.position)
            episode.is_doubtful = not history.knows_orders
            if episode.count == 1:
                episode.motions_since = min(episode.motions_since, stride.start.time)
                episode.cite(history.orders_step, history.told())
            episode.cite(stride.step, f"its position had moved {reach:.1f} m, with no motion sent")

    def on_orders(self, history: History, step: Step) -> None:
        """A position that has just overtaken its motion is routine reordering."""
        episode = self.ongoing(history.tracked)
        if episode is None or not (history.is_driven() or history.orders.sticky_id):
            return
        lag = REPORT_LAG_S + step.record.unsteadiness
        if episode.count == 1 and step.time - episode.end_time <= lag:
            self.dismiss(history.tracked)

    def forget(self, tracked: TrackedObject) -> None:
        episode = self.ongoing(tracked)
        if episode is not None and episode.is_doubtful and tracked.is_described:
            # Its positions came before its creation, so no client showed them.
            self.dismiss(tracked)
        super().forget(tracked)

    def judge(self, episode: Episode) -> Severity | None:
        severity = by_size(episode.distance, JOSTLE_M, WARNING_SLIDE_M)
        # The player's own client shows it no slide: it is others who would see one.
        return Severity.INFO if severity and episode.tracked.is_local else severity

    def blame(self, episode: Episode) -> Blame:
        return Blame.CLIENT if episode.tracked.is_local else Blame.SERVER

    def explain(self, episode: Episode) -> str:
        return (
            f"It slid {episode.distance:.1f} m across the ground: its positions moved, but it had "
            f"no walk, run or MoveTo to play.{UNSURE if episode.is_doubtful else ''}"
        )
