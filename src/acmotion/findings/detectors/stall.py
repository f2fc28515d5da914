"""The player's client falling silent while under way, when it should report every second."""

from acmotion.core.replay.fix import Sighting
from acmotion.findings.casebook import Episode
from acmotion.findings.detector import Detector
from acmotion.findings.finding import FindingKind, Severity
from acmotion.findings.pacing import SLACK_M
from acmotion.findings.trail import Stride, Trail

REPORT_INTERVAL_S = 1.0  # a moving retail client reports within 1.03 s
OVERDUE_S = 2.5  # two in a row are missing, so it is more than a lost packet
FALL_M = 1.5  # more than a step down: a client says nothing while it is in the air


class ClientStall(Detector):
    kind = FindingKind.CLIENT_STALL
    pause_s = 0.0

    def on_stride(self, trail: Trail, stride: Stride) -> None:
        pacing = trail.pacing
        if not trail.is_local or pacing is None:
            return
        if pacing.caught_up > SLACK_M and pacing.is_in_burst(stride.end):
            self._note_silence(trail, stride, *pacing.silence, pacing.leap)
        elif _is_overdue(trail, stride):
            self._note_silence(trail, stride, stride.start, stride.end, stride.fix.moved)

    def judge(self, episode: Episode) -> Severity:
        return Severity.WARNING

    def explain(self, episode: Episode) -> str:
        return (
            f"The client sent nothing for {episode.detail} while moving, then its reports leapt "
            f"{episode.distance:.1f} m: it froze, or its packets were held up or lost."
        )

    def _note_silence(
        self, trail: Trail, stride: Stride, last: Sighting, first: Sighting, leap: float
    ) -> None:
        start = last.time
        if trail.driven_since > start:  # it was at rest, and rightly silent, for some of the time
            start = max(start, first.time - leap / stride.pace - REPORT_INTERVAL_S)
        episode = self.ongoing(trail.subject)
        if episode is None or episode.end_time <= start or leap > episode.distance:
            episode = self.note(trail, start, stride.end.time, stride.packet, last.position)
            episode.distance = leap
            episode.detail = f"{first.time - start:.1f} s"


def _is_overdue(trail: Trail, stride: Stride) -> bool:
    """A client that runs against a wall is silent too, but then it has got nowhere."""
    start, end = stride.start, stride.end
    return (
        stride.fix.gap > OVERDUE_S
        and stride.fix.moved > SLACK_M
        and trail.driven_since <= start.time
        and trail.orders.errand is None
        and not stride.was_airborne
        and start.position.origin[2] - end.position.origin[2] < FALL_M
    )
