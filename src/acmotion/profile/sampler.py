"""The observer that takes a profile's samples from the messages, as they were sent."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from acmotion.core.content import commands
from acmotion.core.inbound.creation import is_player_id
from acmotion.core.inbound.inbound import APPLIED, REJECTED
from acmotion.core.messages.actions import MoveToState
from acmotion.core.messages.counters import is_newer
from acmotion.core.messages.movements import InterpretedMovement, MoveToObject, MoveToPosition
from acmotion.core.messages.objects import ObjectDescription
from acmotion.core.messages.states import InterpretedState, RawState
from acmotion.core.messages.updates import PositionAndMovement, PositionPack, UpdateMotion
from acmotion.core.replay.observer import Observer, Step
from acmotion.core.replay.timeline import MAX_SILENCE_S
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.core.traffic.delivery import Delivery
from acmotion.core.traffic.tally import Tally
from acmotion.profile.measures import Samples

AT_REST_M = 0.02  # Even at five positions a second, a walk covers ten times this.
LATEST_ECHO_S = 2.0
MAX_AWAITED_ECHOES = 256
LATEST_REISSUE_S = 10.0
SAME_GOAL_M = 1.0
MELEE_NAME = re.compile(r"Slash|Thrust|Backhand|Punch|Kick|(?<!Missile)Attack")
BACKWARD_COMMANDS = (commands.WALK_BACKWARDS, commands.SIDESTEP_LEFT, commands.TURN_LEFT)
FORWARD_COMMANDS = (
    commands.WALK_FORWARD,
    commands.RUN_FORWARD,
    commands.SIDESTEP_RIGHT,
    commands.TURN_RIGHT,
)

MoveOrder = MoveToObject | MoveToPosition


@dataclass(slots=True)
class Latest:
    """What one object was last sent, and when."""

    position: tuple[float, PositionPack] | None = None
    move: tuple[float, MoveOrder] | None = None


class Sampler(Observer):
    def __init__(self, samples: Samples, tally: Callable[[], Tally]) -> None:
        super().__init__()
        self._tally = tally
        self._samples = samples
        self._latest: dict[int, Latest] = {}  # The key is `TrackedObject.index`.
        self._awaited: deque[tuple[float, list[int]]] = deque(maxlen=MAX_AWAITED_ECHOES)
        self._delivery: Delivery | None = None
        self._time: float | None = None

    def on_message(self, step: Step) -> None:
        if self._time is not None and step.time - self._time <= MAX_SILENCE_S:
            self._samples.seconds += step.time - self._time
        self._time = step.time
        self._delivery = step.record.delivery
        message, tracked = step.record.message, step.tracked
        if isinstance(message, MoveToState) and step.outcome != REJECTED:
            self._awaited.append((step.time, _directions(message.raw_state)))
        if tracked is None or step.outcome != APPLIED or not tracked.is_creature:
            return
        if isinstance(message, ObjectDescription) and step.before is None:
            self._latest.pop(tracked.index, None)  # It has been out of sight.
        if isinstance(message, PositionPack):
            self._position(step.time, tracked, message)
        if isinstance(message, UpdateMotion | PositionAndMovement):
            self._motion(step, tracked, message)

    def on_end(self, time: float) -> None:
        """The lines of `decode` have no datagrams, and so add no samples of them."""
        tally = self._tally()
        datagrams = tally.datagrams_c2s + tally.datagrams_s2c
        self._samples.count("resent_datagrams", tally.retransmitted_datagrams, datagrams)
        if (own := self._delivery) is not None:
            seen = own.server_datagrams + own.client_datagrams
            self._samples.count("lost_datagrams", own.lost_by_link(), seen)

    def _position(self, time: float, tracked: TrackedObject, message: PositionPack) -> None:
        latest = self._latest.setdefault(tracked.index, Latest())
        earlier, latest.position = latest.position, (time, message)
        if earlier is None:
            return
        then, last = earlier
        if (last.instance_seq, last.teleport_seq) != (message.instance_seq, message.teleport_seq):
            return
        if tracked.is_local and is_newer(message.force_position_seq, last.force_position_seq):
            self._samples.count("forced_positions", 1)
            return
        players = "own_player" if tracked.is_local else "other_players"
        who = players if is_player_id(tracked.id) else "creatures"
        state = "moving" if last.position.distance_to(message.position) > AT_REST_M else "at_rest"
        self._samples.values[f"position_interval.{who}.{state}"].add(time - then)

    def _motion(
        self, step: Step, tracked: TrackedObject, message: UpdateMotion | PositionAndMovement
    ) -> None:
        movement = message.movement
        latest = self._latest.setdefault(tracked.index, Latest())
        if isinstance(movement, MoveOrder):
            self._move_to(step, tracked, movement, latest)
        elif isinstance(movement, InterpretedMovement):
            if tracked.is_local and message.autonomous:
                self._echo(step.time, _directions(movement.state))
            if _is_melee(movement.state):
                who = "players" if is_player_id(tracked.id) else "creatures"
                self._samples.count(f"sticky_attacks.{who}", movement.sticky_id is not None)
                latest.move = None  # The chase is over, so the next is no repeat.

    def _echo(self, time: float, directions: list[int]) -> None:
        """No counter ties an echo to its report, and retail skips some, so match what they say."""
        for index, (sent, keys) in enumerate(self._awaited):
            if keys == directions and time - sent <= LATEST_ECHO_S:
                self._samples.values["echo_delay"].add(time - sent)
                for _ in range(index + 1):
                    self._awaited.popleft()
                return

    def _move_to(self, step: Step, tracked: TrackedObject, move: MoveOrder, latest: Latest) -> None:
        creature = "chase" if isinstance(move, MoveToObject) else "errand"
        group = f"move_to.{'player' if is_player_id(tracked.id) else creature}"
        samples, params = self._samples, move.params
        samples.flags[f"{group}.flags"][params.flags] += 1
        for name in ("distance_to_object", "min_distance", "fail_distance", "walk_run_threshold"):
            samples.values[f"{group}.{name}"].add(max(0.0, getattr(params, name)))
        if step.before is not None and step.before.in_cell and move.target.is_sound():
            samples.values[f"{group}.way_to_go"].add(step.before.position.distance_to(move.target))
        then, last = latest.move or (step.time, None)
        is_repeat = step.time - then <= LATEST_REISSUE_S and _has_same_goal(move, last)
        samples.count(f"{group}.reissued", is_repeat)
        if is_repeat:
            samples.values[f"{group}.reissue_interval"].add(step.time - then)
        latest.move = step.time, move


def _has_same_goal(move: MoveOrder, last: MoveOrder | None) -> bool:
    if isinstance(move, MoveToObject):
        return isinstance(last, MoveToObject) and move.target_id == last.target_id
    return isinstance(last, MoveToPosition) and move.target.distance_to(last.target) <= SAME_GOAL_M


def _directions(state: RawState | InterpretedState) -> list[int]:
    """-1, 0 or 1 for each axis. They are the same for keys and for the server's echo of them."""
    axes = (
        (state.forward_command, state.forward_speed),
        (state.sidestep_command, state.sidestep_speed),
        (state.turn_command, state.turn_speed),
    )
    return [
        ((command in FORWARD_COMMANDS) - (command in BACKWARD_COMMANDS))
        * (-1 if speed is not None and speed < 0.0 else 1)
        for command, speed in axes
    ]


def _is_melee(state: InterpretedState) -> bool:
    """ACE sends a swing as the forward command, and retail as an action."""
    played = [state.forward_command or 0, *(action.command for action in state.actions)]
    return any(
        command & commands.ACTION_BIT and MELEE_NAME.search(commands.command_name(command))
        for command in played
    )
