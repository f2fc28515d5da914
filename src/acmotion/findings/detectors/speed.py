"""Reports that travel faster than the object's motion and run rate allow."""

from acmotion.findings.detector import StrideDetector
from acmotion.findings.finding import FindingKind, Severity
from acmotion.findings.history import History, Stride
from acmotion.findings.log import Episode


class ImpossibleSpeed(StrideDetector):
    """Its size is how far the object got ahead of the fastest that it could have gone."""

    kind = FindingKind.IMPOSSIBLE_SPEED

    def on_stride(self, history: History, stride: Stride) -> None:
        pacing = stride.pacing
        if pacing is None or not stride.has_outrun:
            return
        start = pacing.lead_from
        episode = self.note(history, start.time, stride.end.time, stride.packet, start.position)
        episode.distance += pacing.lead
        episode.way += pacing.way
        episode.detail = f"{stride.pace:.1f} m/s"

    def judge(self, episode: Episode) -> Severity:
        return Severity.WARNING

    def explain(self, episode: Episode) -> str:
        return (
            f"Its positions covered {episode.way:.1f} m in {episode.duration:.2f} s, "
            f"but its motion and run rate allow {episode.detail}: it gained at least "
            f"{episode.distance:.1f} m."
        )
