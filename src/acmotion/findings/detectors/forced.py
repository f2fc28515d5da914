"""The rubber band: a position for the player with a fresh force stamp."""

from acmotion.core.messages.actions import Jump, PositionReport
from acmotion.core.messages.updates import PositionPack
from acmotion.core.motion import events
from acmotion.core.motion.events import Event
from acmotion.core.replay.captured_player import has_contact
from acmotion.core.replay.observer import Step
from acmotion.core.space.position import Position
from acmotion.findings.detector import Basis, EventDetector, by_size, repeats
from acmotion.findings.episode import Episode
from acmotion.findings.finding import FindingKind, Severity
from acmotion.findings.history import History

ERROR_M = 1.0
NOTICEABLE_M = 0.1  # The smallest in the retail captures is 0.27 m.
LEAST_RISE_M = 0.5  # A smaller one is not worth a mention.
SAME_PLACE_M = 0.3
STORY_S = 5.0
PRECISE_S = 1.5  # A hole that is shorter leaves the time and the size about right.
UNMEASURED = " The true size is unknown, as the capture has no report from the client before it."


class ForcedPosition(EventDetector):
    kind = FindingKind.FORCED_POSITION
    basis = Basis.OWN
    event_kind = events.FORCED
    pause_s = 1.0

    def on_event(self, history: History, event: Event, packet: int) -> None:
        distance, rise = event.distance, 0.0
        place, report = history.body.position(), history.last_report
        before = history.recent[-1].before if history.recent else None
        start = place if before is None else before.position
        # A player at rest is where its client last said. One under way has gone on since.
        is_under_way = history.is_driven() or history.is_airborne()
        is_own = history.report_step is not None and not history.report_step.record.from_server
        if report is not None and is_own and not is_under_way:
            start = report.position
            distance, rise = start.distance_to(place), start.offset_to(place)[2]
        episode = self.note_moment(history, event.time, packet, distance)
        episode.span(start, place)
        episode.is_unmeasured = not is_own
        if distance == episode.distance:
            episode.detail = _way_text(distance, rise)
        story = [step for step in history.recent if step.time >= event.time - STORY_S]
        if episode.count == 1:
            _mark_what_is_needed(episode, history)
            _cite_the_parting(episode, story[:-1], place)
        if story:
            since = " from where it had got to" if is_under_way and is_own else ""
            way = _way_text(distance, rise) + since
            episode.cite(story[-1], f"the server forced the player {way}")

    def judge(self, episode: Episode) -> Severity | None:
        if episode.distance > ERROR_M:
            return Severity.ERROR
        return by_size(episode.distance, 0.0, 0.0 if episode.is_unmeasured else NOTICEABLE_M)

    def explain(self, episode: Episode) -> str:
        return (
            f"Rubber band: the server overruled the client and put the player "
            f"{episode.detail}.{UNMEASURED if episode.is_unmeasured else ''}{repeats(episode)}"
        )


def _way_text(distance: float, rise: float) -> str:
    if abs(rise) < LEAST_RISE_M:
        return f"{distance:.1f} m away"
    if distance**2 - rise**2 < LEAST_RISE_M**2:
        return f"{abs(rise):.1f} m {'higher' if rise > 0.0 else 'lower'}"
    return f"{distance:.1f} m away, {abs(rise):.1f} m of it {'up' if rise > 0.0 else 'down'}wards"


def _mark_what_is_needed(episode: Episode, history: History) -> None:
    """A later position repeats the force stamp, so one after a hole may be old news."""
    packs = [
        (step.time, message.position_seq)
        for step in history.recent
        if isinstance(message := step.record.message, PositionPack)
    ]
    is_skipped = len(packs) > 1 and (packs[-1][1] - packs[-2][1]) & 0xFFFF != 1
    if is_skipped and episode.time - packs[-2][0] > PRECISE_S:
        episode.server_since = packs[-2][0]
    step = history.report_step
    if step and not step.record.from_server and episode.time - step.time > PRECISE_S:
        episode.client_since = step.time


def _cite_the_parting(episode: Episode, story: list[Step], forced_to: Position) -> None:
    """Cite when the player was at the place that it is put back to, and how the client left it."""
    placed = [
        (step, message)
        for step in story
        if isinstance(message := step.record.message, PositionPack | PositionReport)
    ]
    grounded = [
        (step, message.position)
        for step, message in placed
        if message.force_position_seq == placed[-1][1].force_position_seq  # It follows any force.
        and (message.contact if isinstance(message, PositionPack) else has_contact(message))
    ]
    there = [step for step, place in grounded if place.distance_to(forced_to) <= SAME_PLACE_M]
    away = [pair for pair in grounded if not (pair[0].record.from_server or pair[0] in there)]
    jumps = [step for step in story if isinstance(step.record.message, Jump)]
    if jumps:
        episode.cite(jumps[-1], "the player jumped")
    if there:
        first = there[0]
        who = "the server had" if first.record.from_server else "the client reported"
        doing = "landing" if jumps and jumps[-1].time < first.time else "standing"
        episode.cite(first, f"{who} the player {doing} at the place that it is later forced to")
    later = [pair for pair in away if there and pair[0].time >= there[0].time]
    for step, place in later[:1] or away[-1:]:
        gap = forced_to.distance_to(place)
        if there:
            way = _way_text(gap, forced_to.offset_to(place)[2])
        else:
            way = f"{gap:.1f} m from the place that it is later forced to"
        episode.cite(step, f"the client reported the player {way}")
