"""Carrying out "go there" and "face that" by pressing the interpreter's keys.

A plan is a short queue of legs: turn to a heading, or move. MoveTo never moves the body, except to
snap its heading as a turn ends. It has no timeouts: blocked, it runs on the spot until cancelled.
"""

from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.content.commands import NO_COMMAND, TURN_LEFT, TURN_RIGHT, WALK_FORWARD
from acmotion.core.content.motion_flags import (
    CANCEL_MOVE_TO,
    DEFAULT_FLAGS,
    STICKY,
    STOP_COMPLETELY,
    USE_FINAL_HEADING,
    USE_SPHERES,
)
from acmotion.core.motion import codes, events
from acmotion.core.motion.approach import (
    Progress,
    choose_command,
    choose_key,
    cylinder_range,
    has_turned_past,
    steer_towards,
    turn_towards,
)
from acmotion.core.motion.interpreter import Interpreter
from acmotion.core.motion.params import MotionParams, MoveToParams
from acmotion.core.motion.target_report import PRESENT, TargetReport
from acmotion.core.motion.tracker import Tracker
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import bearing
from acmotion.core.space.scalars import LARGEST_F32
from acmotion.core.space.vector import Vec, length

OWN_MOTION_FLAGS: Final = DEFAULT_FLAGS & ~CANCEL_MOVE_TO
LEAST_SPEED_FOR_LEAD_MPS: Final = 0.1
LEAD_TOLERANCE_S: Final = 1.0


@final
@mypyc_attr(acyclic=True)
class Leg:
    def __init__(self, is_turn: bool, heading: float = 0.0) -> None:
        self.is_turn: Final = is_turn
        self.heading: Final = heading


@final
class MoveTo:
    """One request, from its start until it ends; `active` is false after that."""

    def __init__(self, interpreter: Interpreter, tracker: Tracker, params: MoveToParams) -> None:
        here = interpreter.actor.position()
        self.active = False
        self.actor: Final = interpreter.actor
        self.interpreter: Final = interpreter
        self.tracker: Final = tracker
        self.params: Final = params
        self.hold_key = params.hold_key
        self.legs: Final[list[Leg]] = []
        self.start: Final = here
        self.target = here
        self.target_id = 0
        self.target_radius = 0.0
        self.target_height = 0.0
        self.only_turns = False
        self.planned = False
        # The leg's command and the steering turn are kept as they were before `adjust`.
        self.command = NO_COMMAND
        self.steering = NO_COMMAND
        self.moving_away = False
        self.progress: Final = Progress()
        # Quirk: adjusting a command overwrites this speed, so the next one starts from the result.
        self.scratch_speed = 1.0

    def to_position(self, target: Position) -> None:
        self.interpreter.stop_completely()
        self.active = True
        self.target = target
        offset = self._offset_to(target)
        self._plan_move(length(offset), bearing(offset), self.params.desired_heading)

    def to_object(self, target: Tracker, radius: float, height: float) -> None:
        self.interpreter.stop_completely()
        self.target_radius = radius
        self.target_height = height
        self._track(target)

    def turn_to_object(self, target: Tracker) -> None:
        self._prepare_to_turn()
        self._track(target)

    def turn_to_heading(self, heading: float) -> None:
        self._prepare_to_turn()
        self.active = True
        self._plan_turn(heading)

    def hear(self, report: TargetReport) -> None:
        if not self.active or self.target_id == 0 or report.target_id != self.target_id:
            return
        if report.status != PRESENT:
            self.end(codes.TARGET_LOST if self.planned else codes.TARGET_LOST_BEFORE_PLANNING)
            return
        self.target = report.actual
        if self.planned:
            self.progress.restart(LARGEST_F32, self.actor.context.now)
            return
        opening = bearing(self._offset_to(report.predicted))
        if self.only_turns:
            self._plan_turn(opening)
        else:
            final_heading = opening + self.params.desired_heading
            final_heading -= 360.0 if final_heading >= 360.0 else 0.0
            self._plan_move(self._range(), opening, final_heading)

    def step(self) -> None:
        if not (self.active and self.planned and self.actor.contact.is_set and self.legs):
            return
        leg = self.legs[0]
        if not leg.is_turn:
            self._step_move()
        elif self.command != TURN_RIGHT and self.command != TURN_LEFT:
            self.begin_leg()  # it was waiting for pending motions
        elif has_turned_past(leg.heading, self.actor.heading(), self.command):
            self.actor.set_heading(leg.heading)
            self.scratch_speed = 1.0
            self._stop_command()
            self._next_leg()

    def begin_leg(self) -> None:
        if not self.legs:
            self.end(codes.SUCCESS)
        elif not self.legs[0].is_turn:
            self._begin_move()
        elif not self.interpreter.pending:
            turn = turn_towards(self.legs[0].heading, self.actor.heading())
            self._begin_with(turn, self.hold_key)

    def end(self, code: int) -> None:
        if not self.active:
            return
        self.active = False
        self.scratch_speed = 1.0
        self._stop_command()
        self._stop_steering()
        if self.target_id != 0:
            self.tracker.drop_target()
        self.interpreter.stop_completely()
        self.actor.emit(events.MOVE_DONE, code)
        if code == codes.SUCCESS and self.target_id != 0 and self.params.flags & STICKY:
            self.actor.stick_to(self.target_id, self.target_radius)

    def _prepare_to_turn(self) -> None:
        self.only_turns = True
        if self.params.flags & STOP_COMPLETELY:
            self.interpreter.stop_completely()

    def _track(self, target: Tracker) -> None:
        if target is self.tracker:
            self.interpreter.stop_completely()
            return
        self.active = True
        self.target_id = target.actor.id
        self.tracker.watch(self.target_id, target, 0.0)  # its first report makes the plan

    def _plan_turn(self, heading: float) -> None:
        self.legs.append(Leg(True, heading))
        self.planned = True
        self.begin_leg()

    def _plan_move(self, distance: float, opening: float, final_heading: float) -> None:
        command, _ = choose_command(distance, self.params)
        if command != NO_COMMAND:
            self.legs.append(Leg(True, opening))
            self.legs.append(Leg(False))
        if self.params.flags & USE_FINAL_HEADING:
            self.legs.append(Leg(True, final_heading))
        self.planned = True
        self.begin_leg()

    def _begin_move(self) -> None:
        distance = self._range()
        command, moving_away = choose_command(distance, self.params)
        key = choose_key(distance, self.params)
        if self._begin_with(command, key):
            self.hold_key = key
            self.moving_away = moving_away
            self.progress.restart(distance, self.actor.context.now)

    def _begin_with(self, command: int, key: int) -> bool:
        """Start the first leg. With no command the leg is skipped, and a refusal ends the move."""
        if command == NO_COMMAND:
            self._next_leg()
            return False
        self.scratch_speed = self.params.speed
        error = self._issue(command, key)
        if error:
            self.end(error)
        else:
            self.command = command
        return not error

    def _next_leg(self) -> None:
        self.legs.pop(0)
        self.begin_leg()

    def _step_move(self) -> None:
        actor = self.actor
        params = self.params
        self.scratch_speed = params.speed
        self._steer()
        distance = self._range()
        if self.progress.check(distance, actor.context.now, self.moving_away):
            if (
                distance >= params.min_distance
                if self.moving_away
                else distance <= params.distance_to_object
            ):
                self._stop_command()
                self._stop_steering()
                self._next_leg()
            elif length(self._offset_to(self.start)) > params.fail_distance:
                self.end(codes.TOO_FAR_FROM_START)
        if self.active and self.target_id != 0:
            self._revise_lead(distance)

    def _revise_lead(self, distance: float) -> None:
        """Have the target predict where it will be when the mover gets there."""
        speed = length(self.actor.cached_velocity)
        if speed > LEAST_SPEED_FOR_LEAD_MPS:
            seconds_away = distance / speed
            if abs(seconds_away - self.tracker.lead) > LEAD_TOLERANCE_S:
                self.tracker.lead = seconds_away

    def _steer(self) -> None:
        turn = NO_COMMAND
        if not self.interpreter.pending:
            flees = self.moving_away and self.command == WALK_FORWARD
            turn = steer_towards(self._offset_to(self.target), flees, self.actor.rotation)
        if turn == NO_COMMAND:
            self._stop_steering()
        elif turn != self.steering:
            self._issue(turn, self.hold_key)
            self.steering = turn

    def _offset_to(self, position: Position) -> Vec:
        return self.actor.offset_to(position.cell, position.origin)

    def _range(self) -> float:
        offset = self._offset_to(self.target)
        if not self.params.flags & USE_SPHERES:
            return length(offset)
        radii = self.actor.radius() + self.target_radius
        return cylinder_range(offset, radii, self.actor.height(), self.target_height)

    def _adjusted(self, command: int, key: int) -> tuple[int, MotionParams]:
        command, speed = self.interpreter.adjusted(command, self.scratch_speed, key)
        self.scratch_speed = speed
        return command, MotionParams(OWN_MOTION_FLAGS, speed, key)

    def _issue(self, command: int, key: int) -> int:
        played, params = self._adjusted(command, key)
        return self.interpreter.do_interpreted(played, params)

    def _stop(self, command: int) -> None:
        if command != NO_COMMAND:
            played, params = self._adjusted(command, self.hold_key)
            self.interpreter.stop_interpreted(played, params)

    def _stop_command(self) -> None:
        self._stop(self.command)
        self.command = NO_COMMAND

    def _stop_steering(self) -> None:
        self._stop(self.steering)
        self.steering = NO_COMMAND
