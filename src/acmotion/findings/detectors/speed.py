"""Reports that travel faster than the object's motion and run rate allow."""

from acmotion.core.messages.updates import UpdateMotion
from acmotion.findings.detector import MEMORY_S, Basis, StrideDetector
from acmotion.findings.episode import Episode
from acmotion.findings.finding import Blame, FindingKind, Severity
from acmotion.findings.history import History, Stride


class ImpossibleSpeed(StrideDetector):
    """Its size is how far the object got ahead of the fastest that it could have gone."""

    kind = FindingKind.IMPOSSIBLE_SPEED
    basis = Basis.MOTIONS
    judges_the_player = True

    def on_stride(self, history: History, stride: Stride) -> None:
        pacing = stride.pacing
        if pacing is None or not stride.has_outrun or _awaits_its_echo(history, stride):
            return
        start = pacing.lead_from
        episode = self.note(history, start.time, stride.end.time, stride.packet, start.position)
        episode.distance += pacing.lead
        episode.way += pacing.way
        episode.span(episode.place, stride.end.position)
        episode.detail = f"{stride.pace:.1f} m/s"
        if episode.count == 1:
            episode.cite(history.orders_step, history.told())
        seconds = stride.end.time - start.time
        episode.cite(stride.step, f"its position had moved {pacing.way:.1f} m in {seconds:.2f} s")

    def judge(self, episode: Episode) -> Severity:
        return Severity.WARNING

    def blame(self, episode: Episode) -> Blame:
        return Blame.CLIENT if episode.tracked.is_local else Blame.SERVER

    def explain(self, episode: Episode) -> str:
        timing = f"in {episode.duration:.2f} s" if episode.duration >= 0.01 else "at once"
        return (
            f"Its positions covered {episode.way:.1f} m {timing}, "
            f"but its motion and run rate allow {episode.detail}: it gained at least "
            f"{episode.distance:.1f} m."
        )


def _awaits_its_echo(history: History, stride: Stride) -> bool:
    """Only the echo of the player's keys says what its run rate is by now."""
    keys = history.orders_step
    if keys is None or keys.record.from_server or stride.end.time > keys.time + MEMORY_S:
        return False
    return not any(
        step.time >= keys.time and isinstance(step.record.message, UpdateMotion)
        for step in history.recent
    )
