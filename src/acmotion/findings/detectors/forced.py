"""The rubber band: a position for the player with a fresh force stamp."""

from acmotion.core.motion import events
from acmotion.core.motion.events import Event
from acmotion.findings.detector import EventDetector, by_size, repeats
from acmotion.findings.finding import FindingKind, Severity
from acmotion.findings.history import History
from acmotion.findings.log import Episode

ERROR_M = 1.0
NOTICEABLE_M = 0.1  # the smallest in the retail captures is 0.27 m
LEAST_RISE_M = 0.5  # worth a mention


class ForcedPosition(EventDetector):
    kind = FindingKind.FORCED_POSITION
    event_kind = events.FORCED
    pause_s = 1.0

    def on_event(self, history: History, event: Event, packet: int) -> None:
        distance, rise = event.distance, 0.0
        report = history.last_report
        # A player at rest is where its client last said. One under way has gone on since.
        if report is not None and not (history.is_driven() or history.is_airborne()):
            place = history.body.position()
            distance = report.position.distance_to(place)
            rise = report.position.offset_to(place)[2]
        episode = self.note_moment(history, event.time, packet, distance)
        if distance == episode.distance:
            episode.detail = _height_text(rise)

    def judge(self, episode: Episode) -> Severity | None:
        if episode.distance > ERROR_M:
            return Severity.ERROR
        return by_size(episode.distance, 0.0, NOTICEABLE_M)

    def explain(self, episode: Episode) -> str:
        return (
            f"Rubber band: the server overruled the client and put the player "
            f"{episode.distance:.1f} m away{episode.detail}.{repeats(episode)}"
        )


def _height_text(rise: float) -> str:
    if abs(rise) < LEAST_RISE_M:
        return ""
    return f", {abs(rise):.1f} m {'higher' if rise > 0.0 else 'lower'}"
