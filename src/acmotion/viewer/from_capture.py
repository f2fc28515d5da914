"""Recording a capture's replay for a page."""

from collections import Counter, defaultdict
from pathlib import PurePath

from acmotion.core.inbound.creation import is_player_id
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


class PageRecorder(Observer):
    """It keeps only messages about an object's motion, so never a login, an address or chat."""

    def __init__(self, run: Run, with_models: bool) -> None:
        super().__init__(tick_interval=1, event_kinds=[events.TELEPORTED])
        self._run = run
        self._recording = new_recording(run.game_data, with_models)
        self._selection = run.selection
        self._steps: defaultdict[int, ClipSteps] = defaultdict(lambda: ClipSteps(run.selection))
        self._teleports: set[tuple[int, float]] = set()  # an object's index, and a time

    def page(self, candidates: list[Candidate], warnings: list[str]) -> SavedPage:
        run = self._run
        title, labels = PurePath(run.name).name, _labels(run.objects)
        cited: defaultdict[int, set[int]] = defaultdict(set)
        for episode in (candidate.episode for candidate in candidates):
            packets = {episode.packet, *(each.packet for each in episode.evidence)}
            cited[episode.tracked.index] |= packets
        for index, track in self._recording.tracks.items():
            self._fill(track, run.objects[index], self._steps[index].kept(cited[index]))
        shown = [_shown(candidate, labels) for candidate in candidates]
        return SavedPage(title, run.game_data, self._recording, labels, shown, warnings)

    def on_tick(self, tick: int, time: float, tracked_objects: list[TrackedObject]) -> None:
        if self._selection.covers(time):
            bodies = {each.index: each.body for each in tracked_objects if each.is_chosen}
            speeds = {
                each.index: each.odometer.recent.speed()
                for each in tracked_objects
                if each.odometer.is_busy
            }
            self._recording.record(time, bodies, speeds)

    def on_message(self, step: Step) -> None:
        if step.tracked is not None and step.tracked.is_chosen:
            self._steps[step.tracked.index].add(step)

    def on_event(self, event: events.Event, tracked: TrackedObject, packet: int) -> None:
        self._teleports.add((tracked.index, event.time))

    def _fill(self, track: Track, tracked: TrackedObject, steps: list[Step]) -> None:
        if tracked.is_creature and track.kind == "item":  # Only its motions tell of a stand-in.
            track.kind = "player" if is_player_id(tracked.id) else "creature"
        track.messages = [{**step.record.to_dict(), "time": step.time} for step in steps]
        track.reports = []
        for step in steps:
            _note_report(step, track, (tracked.index, step.time) in self._teleports)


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
