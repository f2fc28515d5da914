"""Recording a capture's replay for a page."""

from collections import Counter, defaultdict
from pathlib import PurePath

from acmotion.core.inbound.creation import is_player_id
from acmotion.core.measure.changes import ChangeObserver
from acmotion.core.messages.contents import position_in
from acmotion.core.messages.objects import ObjectDescription
from acmotion.core.motion import events
from acmotion.core.replay.observer import Observer, Step
from acmotion.core.replay.sent_positions import ECHO, TAKEN
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.findings.candidate import Candidate
from acmotion.playback.run import Run
from acmotion.support.values import hex_id
from acmotion.viewer.clip_steps import ClipSteps
from acmotion.viewer.packing import Label
from acmotion.viewer.recording import Track
from acmotion.viewer.saved_page import SavedPage, ShownFinding, new_recording
from acmotion.viewer.states import point_of

# Steps are noted so many at a time, which keeps that code in the processor's cache.
STEPS_AT_ONCE = 500


class PageRecorder(Observer):
    """It keeps only messages about an object's motion, so never a login, an address or chat."""

    def __init__(self, run: Run, with_models: bool) -> None:
        super().__init__(event_kinds=[events.TELEPORTED])
        self._run = run
        self._recording = new_recording(run.game_data, with_models)
        self._selection = run.selection
        self._steps: defaultdict[int, ClipSteps] = defaultdict(lambda: ClipSteps(run.selection))
        self._teleports: set[tuple[int, float]] = set()  # an object's index, and a time
        self._latest: list[tuple[int, Step]] = []  # A teleport may yet come at their time.
        run.add(ChangeObserver(self._recording.detector, run.selection))

    def page(self, candidates: list[Candidate], warnings: list[str]) -> SavedPage:
        run = self._run
        title, labels = PurePath(run.name).name, _labels(run.objects)
        self._note_latest()
        cited: defaultdict[int, set[int]] = defaultdict(set)
        for episode in (candidate.episode for candidate in candidates):
            packets = {episode.packet, *(each.packet for each in episode.evidence)}
            cited[episode.tracked.index] |= packets
        for index, track in self._recording.tracks.items():
            self._complete(track, run.objects[index], cited[index])
        self._steps.clear()
        shown = [_shown(candidate, labels) for candidate in candidates]
        return SavedPage(title, run.game_data, self._recording, labels, shown, warnings)

    def on_message(self, step: Step) -> None:
        tracked = step.tracked
        if tracked is None or not tracked.is_chosen:
            return
        if not self._selection.covers(step.time):
            self._steps[tracked.index].add(step)
            return
        if len(self._latest) >= STEPS_AT_ONCE and self._latest[-1][1].time < step.time:
            self._note_latest()
        self._latest.append((tracked.index, step))

    def on_event(self, event: events.Event, tracked: TrackedObject, packet: int) -> None:
        self._teleports.add((tracked.index, event.time))

    def _note_latest(self) -> None:
        for index, step in self._latest:
            self._note(step, index, self._recording.tracks[index])
        self._latest.clear()

    def _note(self, step: Step, index: int, track: Track) -> None:
        track.messages.add(step.record.to_dict() | {"time": step.time})
        _note_report(step, track, (index, step.time) in self._teleports)

    def _complete(self, track: Track, tracked: TrackedObject, cited: set[int]) -> None:
        if tracked.is_creature and track.kind == "item":  # Only its motions tell of a stand-in.
            track.kind = "player" if is_player_id(tracked.id) else "creature"
        before, after = self._steps[tracked.index].kept(cited)
        earlier = Track()
        for step in before:
            self._note(step, tracked.index, earlier)
        track.messages.put_first(earlier.messages)
        track.reports.put_first(earlier.reports)
        for step in after:
            self._note(step, tracked.index, track)


def _note_report(step: Step, track: Track, is_teleport: bool) -> None:
    sent, before, after = position_in(step.record.message), step.before, step.after
    if sent is None or step.position_status not in (TAKEN, ECHO):
        return
    simulated = None if step.fix is None else step.fix.predicted
    is_creation = isinstance(step.record.message, ObjectDescription)
    # The server's echo of the player trails behind it, and is a miss only when it is forced.
    if simulated is None and before and after and before.in_cell and not is_creation:
        simulated = before.position if before.position.distance_to(after.position) else None
    from_server = step.record.from_server
    track.add_report(step.time, sent, simulated, from_server, is_teleport and from_server)


def _shown(candidate: Candidate, labels: dict[int, Label]) -> ShownFinding:
    episode = candidate.episode
    ends = [point_of(end) for end in episode.ends or (episode.place, episode.place)]
    return ShownFinding(candidate.finding(), labels[episode.tracked.index].id, ends)


def _labels(tracked_objects: list[TrackedObject]) -> dict[int, Label]:
    """When a server reuses an id, the later objects get `~2`, `~3` and so on after it."""
    uses: Counter[int] = Counter()
    labels = {}
    for tracked in tracked_objects:
        uses[tracked.id] += 1
        id = hex_id(tracked.id) + (f"~{uses[tracked.id]}" if uses[tracked.id] > 1 else "")
        labels[tracked.index] = Label(id, tracked.name or ("Player" if tracked.is_local else id))
    return labels
