"""What can happen to an entity in a scenario. The docstrings are published in the JSON Schema."""

from dataclasses import dataclass
from typing import Annotated

from acmotion.core.content.commands import NO_COMMAND, NON_COMBAT, READY
from acmotion.core.content.motion_flags import DEFAULT_ARRIVAL_M, DEFAULT_WALK_RUN_THRESHOLD_M
from acmotion.core.space.scalars import LARGEST_F32
from acmotion.scenario.format import values
from acmotion.scenario.format.fields import Kind, ListOf, Number, Parsed, Record, Tagged
from acmotion.scenario.format.values import Bool, Distance, EntityId, Heading, Motion, Speed, Where
from acmotion.values import checks

MOST_TICKS = 10_000_000  # 92 hours at 30 a second
MOST_ACTIONS = 255


@dataclass(frozen=True, kw_only=True)
class Event:
    tick: Annotated[int, Number(0, MOST_TICKS, whole=True)]
    entity: EntityId


class LocalInput(Event):
    """A call on the local entity's interpreter, as its keyboard controller would make."""


@dataclass(frozen=True, kw_only=True)
class DoMotion(LocalInput):
    """Start a motion, play an action or change stance."""

    motion: Motion
    speed: Speed = 1.0


@dataclass(frozen=True, kw_only=True)
class StopMotion(LocalInput):
    """Stop one motion."""

    motion: Motion


class StopCompletely(LocalInput):
    """Stop every motion, and any move or turn to a target."""


@dataclass(frozen=True, kw_only=True)
class HoldRun(LocalInput):
    """Make walking forward a run, or not. It starts off."""

    on: Bool


class ChargeJump(LocalInput):
    """Begin to charge a jump. From a standstill this makes it a standing long jump."""


@dataclass(frozen=True, kw_only=True)
class Jump(LocalInput):
    """Jump, with or without a charge."""

    extent: Annotated[float, Number(*checks.JUMP_EXTENT), "How full the charge is."]


@dataclass(frozen=True, kw_only=True)
class UpdatePosition(Event):
    """The server says where the entity is."""

    position: Where
    contact: Bool = True
    teleport: Bool = False
    force: Bool = False


@dataclass(frozen=True, kw_only=True)
class VectorUpdate(Event):
    """The server sets the entity's velocity and spin."""

    velocity: values.Rate
    omega: values.Rate = (0.0, 0.0, 0.0)


class Remove(Event):
    """The server deletes a remote entity. Later events for it are ignored."""


@dataclass(frozen=True, kw_only=True)
class UpdateMotion(Event):
    style: values.Stance = NON_COMBAT


@dataclass(frozen=True, kw_only=True)
class Action:
    """A motion that plays once, if its stamp is newer than the last one seen."""

    motion: Motion
    stamp: Annotated[int, Number(0, 0x7FFF, whole=True)]
    speed: Speed = 1.0


@dataclass(frozen=True, kw_only=True)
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
    distance_to_object: Distance = DEFAULT_ARRIVAL_M
    min_distance: Distance = 0.0
    fail_distance: Distance = LARGEST_F32
    walk_run_threshold: Distance = DEFAULT_WALK_RUN_THRESHOLD_M
    speed: Speed = 1.0
    desired_heading: Heading = 0.0


PARAMS = Record(Params)


@dataclass(frozen=True, kw_only=True)
class Steering(UpdateMotion):
    params: Annotated[Params, Parsed("params", PARAMS.read, PARAMS.schema)] = Params()


@dataclass(frozen=True, kw_only=True)
class MoveToPosition(Steering):
    """The server sends the entity to a point."""

    position: Where
    run_rate: values.RunRate = 1.0


@dataclass(frozen=True, kw_only=True)
class MoveToObject(MoveToPosition):
    """The server sends the entity after another, or to `position` if there is no such entity."""

    target: EntityId


@dataclass(frozen=True, kw_only=True)
class TurnToObject(Steering):
    """The server turns the entity to another, or to `heading` if there is no such entity."""

    target: EntityId
    heading: Heading = 0.0


class TurnToHeading(Steering):
    """The server turns the entity to the `desired_heading` in its `params`."""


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
