"""The observer that keeps a stretch's messages, and the world as it was at each possible start."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from acmotion.core.inbound.client_world import ClientWorld
from acmotion.core.inbound.inbound import APPLIED
from acmotion.core.messages.actions import MoveToState
from acmotion.core.messages.contents import movement_in, position_in
from acmotion.core.messages.description import PlayerDescription
from acmotion.core.messages.message import Message, ObjectMessage
from acmotion.core.messages.movements import InterpretedMovement, MoveToObject, TurnToObject
from acmotion.core.messages.objects import PlayerCreate
from acmotion.core.replay.object_table import UNKNOWN_PLAYER_ID
from acmotion.core.replay.observer import Observer, Step
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.core.traffic.delivery import Gap
from acmotion.core.world.clock import TICKS_PER_SECOND
from acmotion.cutting.opening import Told, opening_of
from acmotion.playback.stat_updates import is_unrelated_stat


class Line(NamedTuple):
    """A message of the cut. `object_id` is None if it goes with the player."""

    time: float
    message: Message
    object_id: int | None
    lateness: float = 0.0


@dataclass(frozen=True)
class Opening:
    lines: list[Line]
    first_step: int
    placed: set[int]


class Footage(Observer):
    """Each start is a tick, so that a cut's ticks fall where the capture's do."""

    def __init__(self, client: ClientWorld, starts: Iterable[int], end: float) -> None:
        super().__init__(tick_interval=TICKS_PER_SECOND)
        self.gaps: list[Gap] = []
        self._client = client
        self._awaited = sorted(set(starts), reverse=True)
        self._end = end
        self._openings: dict[int, Opening] = {}
        self._steps: list[Step] = []
        self._told: defaultdict[int, Told] = defaultdict(Told)  # The key is an object's id.

    def on_tick(self, tick: int, time: float, tracked_objects: list[TrackedObject]) -> None:
        while self._awaited and self._awaited[-1] <= tick:
            self._openings[self._awaited.pop()] = self._opening(time)
        is_near = bool(self._awaited) and self._awaited[-1] <= tick + TICKS_PER_SECOND
        self.tick_interval = 1 if is_near else TICKS_PER_SECOND

    def on_message(self, step: Step) -> None:
        if self._openings and step.time <= self._end:
            self._steps.append(step)
        if step.record.delivery is not None:
            self.gaps = step.record.delivery.gaps
        message, tracked = step.record.message, step.tracked
        if tracked is None:
            return
        if step.before is None:
            self._told.pop(tracked.id, None)
        if isinstance(message, MoveToState):
            self._told[tracked.id].keys = message
        elif step.outcome == APPLIED and (movement := movement_in(message)):
            self._told[tracked.id].movement = movement

    def lines(self, start: int, end: float, object_ids: set[int] | None) -> list[Line]:
        """The player, these objects and whatever they aim at. None is all that have a place."""
        opening = self._openings.get(start)
        if opening is None:
            return []
        steps = [step for step in self._steps[opening.first_step :] if step.time <= end]
        lines = [*opening.lines, *filter(None, map(_line_of, steps))]
        if object_ids is None:
            object_ids = opening.placed | {
                step.tracked.id for step in steps if step.tracked and _stands_alone(step)
            }
        kept = {None, *object_ids}
        while more := set(_targets(line for line in lines if line.object_id in kept)) - kept:
            kept |= more
        return [line for line in lines if line.object_id in kept]

    def _opening(self, time: float) -> Opening:
        inbound = self._client.inbound
        is_named = inbound.player_id not in (0, UNKNOWN_PLAYER_ID)
        lines = [Line(time, PlayerCreate(inbound.player_id), None)] if is_named else []
        placed = set()
        # The player goes first, since how an object is placed depends on how far off it is.
        for body in sorted(self._client.world.in_order, key=lambda body: not body.is_local()):
            known = inbound.objects[body.id]
            if body.in_cell and body.parent is None:
                placed.add(body.id)
            if known.is_described or body.id in placed:
                owner = None if body.is_local() else body.id
                lines += [
                    Line(time, each, owner) for each in opening_of(known, self._told[body.id])
                ]
        return Opening(lines, len(self._steps), placed)


def _line_of(step: Step) -> Line | None:
    message = step.record.message
    if isinstance(message, PlayerDescription) or is_unrelated_stat(message):
        return None  # These are the character's sheet.
    is_players = isinstance(message, PlayerCreate) or bool(step.tracked and step.tracked.is_local)
    owner = message.object_id if isinstance(message, ObjectMessage) and not is_players else None
    return Line(step.time, message, owner, step.record.lateness)


def _stands_alone(step: Step) -> bool:
    """Whether it gives its object a place, which a thing in a pack or a hand has not."""
    return position_in(step.record.message) is not None and bool(step.after and step.after.in_cell)


def _targets(lines: Iterable[Line]) -> Iterator[int]:
    for line in lines:
        movement = movement_in(line.message)
        if isinstance(movement, MoveToObject | TurnToObject):
            yield movement.target_id
        elif isinstance(movement, InterpretedMovement) and movement.sticky_id:
            yield movement.sticky_id
