"""The player's client falling silent while under way, when it should report every second."""

from acmotion.core.replay.fix import ReportedPosition
from acmotion.findings.detector import Basis, StrideDetector
from acmotion.findings.episode import Episode
from acmotion.findings.finding import Blame, FindingKind, Severity
from acmotion.findings.history import HEARTBEAT_S, History, Stride
from acmotion.findings.pacing import SLACK_M

STALLED_S = 2.5  # Two reports in a row are missing, so it is more than a lost packet.
FALL_M = 1.5  # This is more than a step down. A client says nothing while it is in the air.


class ClientStall(StrideDetector):
    kind = FindingKind.CLIENT_STALL
    basis = Basis.OWN
    judges_the_player = True
    judges_others = False
    pause_s = 0.0

    def on_stride(self, history: History, stride: Stride) -> None:
        pacing = stride.pacing
        if pacing is None:
            return
        if pacing.caught_up > SLACK_M + 2 * stride.pace * stride.slop and pacing.is_in_burst(
            stride.end
        ):
            self._note_silence(history, stride, *pacing.silence, pacing.leap)
        elif _is_overdue(history, stride):
            self._note_silence(history, stride, stride.start, stride.end, stride.fix.moved)

    def judge(self, episode: Episode) -> Severity:
        return Severity.WARNING

    def blame(self, episode: Episode) -> Blame:
        return Blame.CLIENT

    def explain(self, episode: Episode) -> str:
        return (
            f"The client sent nothing for {episode.detail} while moving, then its reports leapt "
            f"{episode.distance:.1f} m: it froze, or its packets were held up."
        )

    def _note_silence(
        self,
        history: History,
        stride: Stride,
        last: ReportedPosition,
        first: ReportedPosition,
        leap: float,
    ) -> None:
        start = last.time
        if history.driven_since > start:  # It was at rest, and rightly silent, for a time.
            start = max(start, first.time - leap / stride.pace - HEARTBEAT_S)
        episode = self.ongoing(history.tracked)
        if episode is None or episode.end_time <= start or leap > episode.distance:
            episode = self.note(history, start, stride.end.time, stride.packet, last.position)
            episode.distance = leap
            episode.ends = (last if first is stride.end else first).position, stride.end.position
            episode.detail = f"{first.time - start:.1f} s"
            episode.client_since = episode.motions_since = min(episode.client_since, last.time)
            before = [step for step in history.recent if step.fix and step.fix.reported is last]
            episode.cite(
                next(iter(before), None), "the client reported the player, and fell silent"
            )
            episode.cite(stride.step, f"it reported the player {leap:.1f} m further on")


def _is_overdue(history: History, stride: Stride) -> bool:
    """A client that runs against a wall is silent too, but then it has got nowhere."""
    start, end = stride.start, stride.end
    return (
        stride.fix.gap > STALLED_S
        and stride.fix.moved > max(SLACK_M, stride.pace * HEARTBEAT_S / 2)
        and history.driven_since <= start.time
        and history.orders.move is None
        and not stride.was_airborne
        and start.position.origin[2] - end.position.origin[2] < FALL_M
    )
