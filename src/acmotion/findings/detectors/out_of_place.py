"""The client showed an object far from where the server then put it, and nothing says why."""

from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.findings.detector import Basis, StrideDetector, by_size, repeats
from acmotion.findings.episode import Episode
from acmotion.findings.finding import Blame, FindingKind, Severity
from acmotion.findings.history import REPORT_LAG_S, History, Stride
from acmotion.findings.log import FindingLog
from acmotion.findings.parting import STOPPING_M, has_turned_untold, unexplained_miss

LEAST_MISS_M = 1.0
WARNING_MISS_M = 2.0
IN_STEP_M = 1.5


class OutOfPlace(StrideDetector):
    """Every named kind accounts for this one, so only what none explains is reported."""

    kind = FindingKind.OUT_OF_PLACE
    basis = Basis.REPLAY

    def __init__(self, log: FindingLog) -> None:
        super().__init__(log)
        self._strayed: set[int] = set()  # The replay has these wrong, for all that we can tell.

    def on_stride(self, history: History, stride: Stride) -> None:
        index, fix = history.tracked.index, stride.fix
        if fix.error <= IN_STEP_M:
            self._strayed.discard(index)
            return
        is_judged = history.is_in_range() and history.knows_orders and history.tracked.is_described
        # With no motion to play it is a slide, and under a finished MoveTo it is anyone's guess.
        is_played = stride.was_driven and (
            history.orders.move is None or history.body.is_moving_to()
        )
        began = stride.start.time
        is_guessed = history.may_have_strayed(began) or history.may_be_turning(began)
        if not (is_judged and is_played) or is_guessed or history.is_jostled(fix.predicted):
            self._strayed.add(index)
            return
        miss = unexplained_miss(history, stride)
        is_sure = index not in self._strayed or has_turned_untold(history, stride)
        if miss >= LEAST_MISS_M and is_sure:
            episode = self.note_moment(history, stride.end.time, stride.packet, fix.error)
            episode.way = max(episode.way, miss)
            episode.span(fix.predicted, stride.end.position)
            if episode.count == 1:
                episode.cite(history.orders_step, history.told())
            episode.cite(stride.step, f"its position was {fix.error:.1f} m from where that led")
        elif not miss and fix.error > STOPPING_M + REPORT_LAG_S * stride.pace:
            self._strayed.add(index)

    def forget(self, tracked: TrackedObject) -> None:
        self._strayed.discard(tracked.index)
        super().forget(tracked)

    def judge(self, episode: Episode) -> Severity | None:
        return by_size(episode.way, LEAST_MISS_M, WARNING_MISS_M)

    def blame(self, episode: Episode) -> Blame:
        return Blame.UNKNOWN

    def explain(self, episode: Episode) -> str:
        return (
            f"The client showed it {episode.distance:.1f} m from where the server then put it. Its "
            "motions do not lead there, and neither delay nor a wall explains it."
            f"{repeats(episode)}"
        )
