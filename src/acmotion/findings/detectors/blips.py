"""An object put straight at a reported position, instead of being steered to it."""

from acmotion.core.motion import events
from acmotion.core.motion.events import Event
from acmotion.core.replay.fix import MAX_SCORED_GAP_S
from acmotion.core.world.clock import ACTIVE_RANGE_M
from acmotion.core.world.server_updates import INDOOR_BLIP_DISTANCE_M
from acmotion.findings.detector import Basis, EventDetector, StrideDetector, by_size, repeats
from acmotion.findings.episode import Episode
from acmotion.findings.finding import FindingKind, Severity
from acmotion.findings.history import STRAYED_S, History, Stride

BARE_ERROR_M = 25.0  # Without geometry, healthy play errs by up to 20.4 m.
LEAST_RISE_M = 2.5  # A body can stand on another's head, which is lower than this.
LEAST_BLIP_M = 0.5  # This is about a body's radius.
WARNING_BLIP_M = 1.0
CORNER_M = 5.0  # A runner that only the replay caught on a corner falls this far behind.


class Blip(EventDetector):
    """The client gave up steering: the position was too far off, or the way was blocked."""

    kind = FindingKind.BLIP
    basis = Basis.REPLAY
    event_kind = events.BLIPPED

    def on_event(self, history: History, event: Event, packet: int) -> None:
        stride = history.last_stride
        if stride is None or not history.tracked.is_creature:
            return
        fix, is_modelled = stride.fix, history.is_modelled()
        rise = abs(fix.predicted.offset_to(stride.end.position)[2])
        # Only a real floor makes an error of height believable.
        error = max(fix.error, rise) if is_modelled and rise > LEAST_RISE_M else fix.error
        distance = min(event.distance, error)
        leap = fix.moved - stride.pace * min(fix.gap, MAX_SCORED_GAP_S + stride.slop)
        reports_leapt = min(distance, leap) > INDOOR_BLIP_DISTANCE_M
        if reports_leapt or distance - stride.pace * stride.slop > (
            0.0 if is_modelled else BARE_ERROR_M
        ):
            episode = self.note_moment(history, event.time, packet, distance)
            episode.time = min(episode.time, stride.end.time)  # It is timed from its cause.
            is_guessed = (
                history.may_have_strayed(event.time)
                or stride.was_airborne
                or (stride.was_driven and leap <= 0.0 and distance < CORNER_M)
                or history.is_jostled(fix.predicted)
                or stride.end.time < history.overdue_time + STRAYED_S
            )
            episode.is_doubtful = is_guessed and not reports_leapt
            episode.span(fix.predicted, stride.end.position)
            cite_leap(episode, stride)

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
    basis = Basis.MOTIONS

    def on_stride(self, history: History, stride: Stride) -> None:
        fix = stride.fix
        if history.is_in_range() or fix.moved - stride.pace * fix.gap <= BARE_ERROR_M:
            return
        player = next((body for body in history.body.others.values() if body.is_local()), None)
        if player and player.position().distance_to(stride.end.position) < ACTIVE_RANGE_M:
            episode = self.note_moment(history, stride.end.time, stride.packet, fix.moved)
            episode.span(stride.start.position, stride.end.position)
            cite_leap(episode, stride)

    def judge(self, episode: Episode) -> Severity:
        return Severity.WARNING

    def explain(self, episode: Episode) -> str:
        return (
            f"It snapped {episode.distance:.1f} m to a place near the player, further than its "
            f"motion could have taken it, and with no teleport.{repeats(episode)}"
        )


def cite_leap(episode: Episode, stride: Stride) -> None:
    fix = stride.fix
    episode.cite(stride.start_step, "the server gave its position")
    episode.cite(
        stride.step,
        f"{fix.gap:.2f} s later it gave one {fix.moved:.1f} m from that, "
        f"and {fix.error:.1f} m from where the client showed it",
    )
