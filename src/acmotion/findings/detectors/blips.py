"""An object put straight at a reported position, instead of being steered to it."""

from acmotion.core.motion import events
from acmotion.core.motion.events import Event
from acmotion.core.world.clock import ACTIVE_RANGE_M
from acmotion.core.world.server_updates import INDOOR_BLIP_DISTANCE_M
from acmotion.findings.detector import EventDetector, StrideDetector, by_size, repeats
from acmotion.findings.finding import FindingKind, Severity
from acmotion.findings.history import History, Stride
from acmotion.findings.log import Episode

BARE_ERROR_M = 25.0  # without geometry, healthy play errs by up to 20.4 m
LEAST_BLIP_M = 0.5  # about a body's radius
WARNING_BLIP_M = 1.0


class Blip(EventDetector):
    """The client gave up steering: the position was too far off, or the way was blocked."""

    kind = FindingKind.BLIP
    event_kind = events.BLIPPED

    def on_event(self, history: History, event: Event, packet: int) -> None:
        fix = history.last_fix
        if fix is None or not history.tracked.is_creature:
            return
        distance = min(event.distance, fix.error)  # which leaves out an error of height
        reports_leapt = min(distance, fix.moved) > INDOOR_BLIP_DISTANCE_M
        if history.is_modelled() or reports_leapt or distance > BARE_ERROR_M:
            # It is timed from its cause, which may be a second or so earlier.
            episode = self.note_moment(history, event.time, packet, distance)
            episode.time = min(episode.time, fix.reported.time)

    def judge(self, episode: Episode) -> Severity | None:
        return by_size(episode.distance, LEAST_BLIP_M, WARNING_BLIP_M)

    def explain(self, episode: Episode) -> str:
        return (
            f"It vanished and reappeared {episode.distance:.1f} m away: the server's position was "
            f"too far off, or too hard to reach, for the client to steer it there."
            f"{repeats(episode)}"
        )


class Snap(StrideDetector):
    """Every position places an object that is out of range, so only a leap into range counts."""

    kind = FindingKind.SNAP

    def on_stride(self, history: History, stride: Stride) -> None:
        fix = stride.fix
        if history.is_in_range() or fix.moved - stride.pace * fix.gap <= BARE_ERROR_M:
            return
        player = next((body for body in history.body.others.values() if body.is_local()), None)
        if player and player.position().distance_to(stride.end.position) < ACTIVE_RANGE_M:
            self.note_moment(history, stride.end.time, stride.packet, fix.moved)

    def judge(self, episode: Episode) -> Severity:
        return Severity.WARNING

    def explain(self, episode: Episode) -> str:
        return (
            f"It snapped {episode.distance:.1f} m to a place near the player, further than its "
            f"motion could have taken it, and with no teleport.{repeats(episode)}"
        )
