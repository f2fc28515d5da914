"""A motion that the object's own table lacks. A nominal table proves nothing."""

from acmotion.core.content.commands import FALLING, INVALID, command_name
from acmotion.core.motion import events
from acmotion.core.motion.events import Event
from acmotion.findings.detector import Basis, EventDetector, repeats
from acmotion.findings.episode import Episode
from acmotion.findings.finding import FindingKind, Severity
from acmotion.findings.history import History
from acmotion.findings.log import FindingLog
from acmotion.support.values import hex_id

MAX_REMEMBERED = 10_000
# The client tries Falling on whatever is in the air, and ACE leaves a header's stance as Invalid.
UNASKED = (FALLING, INVALID)


class UnplayableMotion(EventDetector):
    """A gap in a table is one fault, so only its first episode is a warning."""

    kind = FindingKind.UNPLAYABLE_MOTION
    basis = Basis.MOTIONS
    event_kind = events.UNPLAYABLE
    pause_s = 5.0

    def __init__(self, log: FindingLog) -> None:
        super().__init__(log)
        self._first_packets: dict[str, int] = {}  # The key is the detail.

    def on_event(self, history: History, event: Event, packet: int) -> None:
        player = history.real_table()
        if player is None or event.code in UNASKED or not history.tracked.is_described:
            return
        detail = (
            f"{hex_id(player.table.id)} cannot play {command_name(event.code)} "
            f"in the {command_name(player.style)} stance"
        )
        episode = self.ongoing(history.tracked)
        if episode is not None and episode.detail != detail:
            self.close(history.tracked)
        episode = self.note_moment(history, event.time, packet, 0.0)
        episode.detail = detail
        asked = history.recent[-1] if history.recent else None
        episode.cite(asked, f"this led to {command_name(event.code)}, which the table lacks")
        if len(self._first_packets) < MAX_REMEMBERED:
            self._first_packets.setdefault(detail, episode.packet)

    def judge(self, episode: Episode) -> Severity:
        is_first = self._first_packets.get(episode.detail) == episode.packet
        return Severity.WARNING if is_first else Severity.INFO

    def explain(self, episode: Episode) -> str:
        return f"Motion table {episode.detail}, so the client does not show it.{repeats(episode)}"
