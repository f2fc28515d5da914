"""What can happen to an entity in a scenario. The docstrings are published in the JSON Schema."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Annotated

from acmotion.core.content import motion_flags as bits
from acmotion.core.content.commands import NO_COMMAND, NON_COMBAT, READY
from acmotion.core.motion.params import MoveToParams
from acmotion.core.motion.payload import NO_TARGET, MovePayload, StatePayload, TurnPayload
from acmotion.core.motion.state import Action as EngineAction
from acmotion.core.motion.state import MotionState
from acmotion.core.space.scalars import LARGEST_F32, f32
from acmotion.core.world import script
from acmotion.scenario.format import values
from acmotion.scenario.format.fields import Kind, ListOf, Number, Parsed, Record, Tagged
from acmotion.scenario.format.values import Bool, Distance, EntityId, Heading, Motion, Speed, Where
from acmotion.values import checks

MOST_TICKS = 10_000_000  # 92 hours at 30 a second
MOST_ACTIONS = 255
FLAG_BITS = {
    "can_walk": bits.CAN_WALK,
    "can_run": bits.CAN_RUN,
    "can_charge": bits.CAN_CHARGE,
    "move_towards": bits.MOVE_TOWARDS,
    "move_away": bits.MOVE_AWAY,
    "use_spheres": bits.USE_SPHERES,
    "use_final_heading": bits.USE_FINAL_HEADING,
    "sticky": bits.STICKY,
    "stop_completely": bits.STOP_COMPLETELY,
}


@dataclass(kw_only=True)
class Event(ABC):
    tick: Annotated[int, Number(0, MOST_TICKS, whole=True)]
    entity: EntityId

    @abstractmethod
    def cue(self) -> script.Cue:
        """Return this event as the engine plays it."""


class LocalInput(Event):
    """A call on the local entity's interpreter, as its keyboard controller would make."""


@dataclass(kw_only=True)
class DoMotion(LocalInput):
    """Start a motion, play an action or change stance."""

    motion: Motion
    speed: Speed = 1.0

    def cue(self) -> script.Cue:
        return script.DoMotion(self.motion, self.speed)


@dataclass(kw_only=True)
class StopMotion(LocalInput):
    """Stop one motion."""

    motion: Motion

    def cue(self) -> script.Cue:
        return script.StopMotion(self.motion)


class StopCompletely(LocalInput):
    """Stop every motion, and any move or turn to a target."""

    def cue(self) -> script.Cue:
        return script.StopCompletely()


@dataclass(kw_only=True)
class HoldRun(LocalInput):
    """Make walking forward a run, or not. It starts off."""

    on: Bool

    def cue(self) -> script.Cue:
        return script.HoldRun(self.on)


class ChargeJump(LocalInput):
    """Begin to charge a jump. From a standstill this makes it a standing long jump."""

    def cue(self) -> script.Cue:
        return script.ChargeJump()


@dataclass(kw_only=True)
class Jump(LocalInput):
    """Jump, with or without a charge."""

    extent: Annotated[float, Number(*checks.JUMP_EXTENT), "How full the charge is."]

    def cue(self) -> script.Cue:
        return script.Jump(self.extent)


@dataclass(kw_only=True)
class UpdatePosition(Event):
    """The server says where the entity is."""

    position: Where
    contact: Bool = True
    teleport: Bool = False
    force: Bool = False

    def cue(self) -> script.Cue:
        return script.UpdatePosition(self.position, self.contact, self.teleport, self.force)


@dataclass(kw_only=True)
class VectorUpdate(Event):
    """The server sets the entity's velocity and spin."""

    velocity: values.Rate
    omega: values.Rate = (0.0, 0.0, 0.0)

    def cue(self) -> script.Cue:
        return script.VectorUpdate(self.velocity, self.omega)


class Remove(Event):
    """The server deletes a remote entity. Later events for it are ignored."""

    def cue(self) -> script.Cue:
        return script.Remove()


@dataclass(kw_only=True)
class UpdateMotion(Event):
    style: values.Stance = NON_COMBAT


@dataclass(kw_only=True)
class Action:
    """A motion that plays once, if its stamp is newer than the last one seen."""

    motion: Motion
    stamp: Annotated[int, Number(0, 0x7FFF, whole=True)]
    speed: Speed = 1.0


@dataclass(kw_only=True)
class Interpreted(UpdateMotion):
    """The server states the entity's whole motion. With no other field, it stands still."""

    forward: Motion = READY
    sidestep: Motion = NO_COMMAND
    turn: Motion = NO_COMMAND
    forward_speed: Speed = 1.0
    sidestep_speed: Speed = 1.0
    turn_speed: Speed = 1.0
    actions: Annotated[tuple[Action, ...], ListOf(Record(Action), 0, MOST_ACTIONS)] = ()
    stick_to: EntityId = 0
    standing_long_jump: Bool = False

    def cue(self) -> script.Cue:
        state = MotionState()
        state.style = self.style
        state.forward.set(self.forward, self.forward_speed)
        state.sidestep.set(self.sidestep, self.sidestep_speed)
        state.turn.set(self.turn, self.turn_speed)
        for action in self.actions:
            state.actions.append(
                EngineAction(action.motion, f32(action.speed), action.stamp, False)
            )
        payload = StatePayload(self.style, state, self.stick_to, self.standing_long_jump)
        return script.UpdateMotion(payload)


@dataclass(frozen=True, kw_only=True)
class Params:
    """How to move or turn to a target."""

    can_walk: Bool = True
    can_run: Bool = True
    can_charge: Bool = False
    move_towards: Bool = True
    move_away: Bool = False
    use_spheres: Bool = True
    use_final_heading: Bool = False
    sticky: Bool = False
    stop_completely: Bool = True
    distance_to_object: Distance = bits.DEFAULT_ARRIVAL_M
    min_distance: Distance = 0.0
    fail_distance: Distance = LARGEST_F32
    walk_run_threshold: Distance = bits.DEFAULT_WALK_RUN_THRESHOLD_M
    speed: Speed = 1.0
    desired_heading: Heading = 0.0

    def for_engine(self) -> MoveToParams:
        chosen = sum(bit for name, bit in FLAG_BITS.items() if getattr(self, name))
        return MoveToParams(
            flags=bits.DEFAULT_FLAGS & ~sum(FLAG_BITS.values()) | chosen,
            distance_to_object=self.distance_to_object,
            min_distance=self.min_distance,
            fail_distance=self.fail_distance,
            speed=self.speed,
            walk_run_threshold=self.walk_run_threshold,
            desired_heading=self.desired_heading,
        )


PARAMS = Record(Params)


@dataclass(kw_only=True)
class Steering(UpdateMotion):
    params: Annotated[Params, Parsed("params", PARAMS.read, PARAMS.schema)] = Params()

    def _turn(self, target: int, heading: float) -> script.Cue:
        params = self.params.for_engine()
        return script.UpdateMotion(TurnPayload(self.style, target, heading, params))


@dataclass(kw_only=True)
class MoveToPosition(Steering):
    """The server sends the entity to a point."""

    position: Where
    run_rate: values.RunRate = 1.0

    def cue(self) -> script.Cue:
        return self._move(NO_TARGET)

    def _move(self, target: int) -> script.Cue:
        payload = MovePayload(
            self.style, target, self.position, self.params.for_engine(), self.run_rate
        )
        return script.UpdateMotion(payload)


@dataclass(kw_only=True)
class MoveToObject(MoveToPosition):
    """The server sends the entity after another, or to `position` if there is no such entity."""

    target: EntityId

    def cue(self) -> script.Cue:
        return self._move(self.target)


@dataclass(kw_only=True)
class TurnToObject(Steering):
    """The server turns the entity to another, or to `heading` if there is no such entity."""

    target: EntityId
    heading: Heading = 0.0

    def cue(self) -> script.Cue:
        return self._turn(self.target, self.heading)


class TurnToHeading(Steering):
    """The server turns the entity to the `desired_heading` in its `params`."""

    def cue(self) -> script.Cue:
        return self._turn(NO_TARGET, self.params.desired_heading)


MOVEMENTS: dict[str, Kind] = {
    "interpreted": Record(Interpreted),
    "move_to_position": Record(MoveToPosition),
    "move_to_object": Record(MoveToObject),
    "turn_to_object": Record(TurnToObject),
    "turn_to_heading": Record(TurnToHeading),
}
EVENT = Tagged(
    "op",
    {
        "do_motion": Record(DoMotion),
        "stop_motion": Record(StopMotion),
        "stop_completely": Record(StopCompletely),
        "hold_run": Record(HoldRun),
        "charge_jump": Record(ChargeJump),
        "jump": Record(Jump),
        "update_motion": Tagged("type", MOVEMENTS),
        "update_position": Record(UpdatePosition),
        "vector_update": Record(VectorUpdate),
        "remove": Record(Remove),
    },
)
