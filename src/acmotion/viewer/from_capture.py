"""Recording a capture's replay for a page."""

from collections import Counter
from pathlib import PurePath

from acmotion.core.inbound.inbound import APPLIED
from acmotion.core.messages.updates import PositionPack
from acmotion.core.motion import events
from acmotion.core.replay.observer import Observer, Step
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.findings.finding import Finding
from acmotion.playback.run import Run
from acmotion.support.values import hex_id
from acmotion.viewer.packing import Label
from acmotion.viewer.recording import Track
from acmotion.viewer.saved_page import SavedPage, new_recording


class PageRecorder(Observer):
    """It keeps only messages about an object's motion, so never a login, an address or chat."""

    def __init__(self, run: Run, with_models: bool) -> None:
        super().__init__(tick_interval=1, event_kinds=[events.TELEPORTED])
        self._run = run
        self._recording = new_recording(run.game_data, with_models)
        self._selection = run.selection

    def page(self, findings: list[Finding], warnings: list[str]) -> SavedPage:
        run = self._run
        title, labels = PurePath(run.name).name, _labels(run.objects)
        return SavedPage(title, run.game_data, self._recording, labels, findings, warnings)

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
        tracked = step.tracked
        if tracked is not None and tracked.is_chosen and self._selection.covers(step.time):
            track = self._recording.tracks[tracked.index]
            track.messages.append({**step.record.to_dict(), "time": step.time})
            _note_report(step, track)

    def on_event(self, event: events.Event, tracked: TrackedObject, packet: int) -> None:
        reports = self._recording.tracks[tracked.index].reports
        if reports and reports[-1]["time"] == event.time:
            reports[-1].pop("simulated", None)  # a teleport is not a miss


def _note_report(step: Step, track: Track) -> None:
    message, before, after = step.record.message, step.before, step.after
    if step.fix is not None:
        track.add_report(step.time, step.fix.reported.position, step.fix.predicted)
    elif isinstance(message, PositionPack) and step.outcome == APPLIED and before and after:
        # The server's echo of the player trails behind it, and is a miss only when it is forced.
        was_moved = before.in_cell and before.position.distance_to(after.position) > 0.0
        track.add_report(step.time, message.position, before.position if was_moved else None)


def _labels(tracked_objects: list[TrackedObject]) -> dict[int, Label]:
    """When a server reuses an id, the later objects get `~2`, `~3` and so on after it."""
    uses: Counter[int] = Counter()
    labels = {}
    for tracked in tracked_objects:
        uses[tracked.id] += 1
        id = hex_id(tracked.id) + (f"~{uses[tracked.id]}" if uses[tracked.id] > 1 else "")
        labels[tracked.index] = Label(id, tracked.name or ("Player" if tracked.is_local else id))
    return labels
