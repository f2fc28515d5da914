"""Filming a capture's replay."""

from collections import Counter
from pathlib import PurePath

from acmotion.core.motion import events
from acmotion.core.replay.observer import Observer, Step
from acmotion.core.replay.selection import Selection
from acmotion.core.replay.subject import Subject
from acmotion.core.wire.updates import PositionPack
from acmotion.core.world.inbound import APPLIED
from acmotion.dat.content import DatContent
from acmotion.findings.diagnosis import Diagnosis
from acmotion.playback.session import Session
from acmotion.support.values import hex_id
from acmotion.viewer.footage import Footage, new_reel
from acmotion.viewer.packing import Label
from acmotion.viewer.reel import Reel, Track


def film_capture(session: Session, content: DatContent | None, with_models: bool) -> Footage:
    reel = new_reel(content, with_models)
    diagnosis = Diagnosis(session)
    session.run([diagnosis, Camera(reel, session.selection)])
    name = session.reader.name
    return Footage(
        title=PurePath(name).name,
        content=content,
        reel=reel,
        labels=_labels(session.subjects),
        findings=diagnosis.findings(),
        warnings=[f"{name}: {warning}" for warning in diagnosis.warnings()],
    )


class Camera(Observer):
    """It keeps only messages about an object's motion, so never a login, an address or chat."""

    def __init__(self, reel: Reel, selection: Selection) -> None:
        super().__init__(tick_interval=1, event_kinds=[events.TELEPORTED])
        self._reel = reel
        self._selection = selection

    def on_tick(self, tick: int, time: float, subjects: list[Subject]) -> None:
        if self._selection.covers(time):
            self._reel.record(time, {each.index: each.body for each in subjects if each.is_chosen})

    def on_message(self, step: Step) -> None:
        subject = step.subject
        if subject is not None and subject.is_chosen and self._selection.covers(step.time):
            track = self._reel.tracks[subject.index]
            track.messages.append({**step.record.to_dict(), "time": step.time})
            _note_report(step, track)

    def on_event(self, event: events.Event, subject: Subject, packet: int) -> None:
        reports = self._reel.tracks[subject.index].reports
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


def _labels(subjects: list[Subject]) -> dict[int, Label]:
    """When a server reuses an id, the later objects get `~2`, `~3` and so on after it."""
    uses: Counter[int] = Counter()
    labels = {}
    for subject in subjects:
        uses[subject.id] += 1
        id = hex_id(subject.id) + (f"~{uses[subject.id]}" if uses[subject.id] > 1 else "")
        labels[subject.index] = Label(id, subject.name or ("Player" if subject.is_local else id))
    return labels
