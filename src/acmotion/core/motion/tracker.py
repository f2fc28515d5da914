"""Watching one target, and being watched by many.

Reports are delivered at once, so whoever takes one may watch or stop watching while it does.
"""

from typing import Final, final

from acmotion.core.motion.actor import Actor
from acmotion.core.motion.target_report import (
    LEFT_WORLD,
    PRESENT,
    TIMED_OUT,
    UNDEFINED,
    TargetReport,
)
from acmotion.core.space.position import Position
from acmotion.core.space.vector import add_scaled

CHECK_INTERVAL_S: Final = 0.5
REPORT_RADIUS_M: Final = 0.5  # a watcher is told when its target has strayed this far
ANSWER_TIMEOUT_S: Final = 10.0


@final
class Tracker:
    def __init__(self, actor: Actor) -> None:
        self.actor: Final = actor
        self.started = False  # checks begin when it first watches or is watched
        self.last_check = 0.0
        self.watchers: Final[list[Tracker]] = []
        self.target_id = 0
        self.target: Tracker | None = None
        self.status = UNDEFINED
        self.asked_at = 0.0
        self.lead = 0.0  # how many seconds ahead the target is to predict itself
        self.last_predicted: Position | None = None

    def watch(self, target_id: int, target: "Tracker | None", lead: float) -> None:
        self.drop_target()
        self.started = True
        self.target_id = target_id
        self.target = target
        self.status = UNDEFINED
        self.asked_at = self.actor.context.now
        self.lead = lead
        if target is not None:
            target.started = True
            target.watchers.append(self)
            target.tell(self, PRESENT, target.actor.position())
        elif target_id == 0:
            self._time_out()

    def is_watching(self, target: "Tracker") -> bool:
        return self.target is target

    def drop_target(self) -> None:
        if self.target is not None:
            self.target.watchers.remove(self)
        self.target = None
        self.target_id = 0

    def step(self, quantum_end: float) -> None:
        if not self.started or quantum_end - self.last_check < CHECK_INTERVAL_S:
            return
        self.last_check = quantum_end
        actor = self.actor
        unanswered = self.target_id != 0 and self.status == UNDEFINED
        if unanswered and actor.context.now - self.asked_at > ANSWER_TIMEOUT_S:
            self._time_out()
        for watcher in list(self.watchers):
            ahead = add_scaled(actor.origin, actor.cached_velocity, watcher.lead)
            predicted = Position(actor.cell, ahead, actor.rotation)
            sent = watcher.last_predicted
            if sent is None or predicted.distance_to(sent) > REPORT_RADIUS_M:
                self.tell(watcher, PRESENT, predicted)

    def tell_all(self, status: int) -> None:
        for watcher in list(self.watchers):
            self.tell(watcher, status, self.actor.position())

    def tell(self, watcher: "Tracker", status: int, predicted: Position) -> None:
        if not watcher.is_watching(self):
            return
        watcher.status = status
        watcher.last_predicted = predicted
        watcher.actor.hear(TargetReport(self.actor.id, status, self.actor.position(), predicted))
        if status == LEFT_WORLD and watcher.is_watching(self):
            watcher.drop_target()

    def _time_out(self) -> None:
        self.status = TIMED_OUT
        here = self.actor.position()
        self.actor.hear(TargetReport(self.target_id, TIMED_OUT, here, here))
