"""The messages that bring an object into a new world in the state that it has now."""

from dataclasses import dataclass

from acmotion.core.content.commands import ACTION_BIT, RUN_FORWARD
from acmotion.core.inbound.server_object import ServerObject
from acmotion.core.messages.actions import MoveToState
from acmotion.core.messages.counters import stamp_before
from acmotion.core.messages.message import Message
from acmotion.core.messages.movements import InterpretedMovement, Movement
from acmotion.core.messages.objects import CreateObject
from acmotion.core.messages.physics import Physics
from acmotion.core.messages.states import InterpretedState, RawState
from acmotion.core.messages.updates import UpdateMotion, UpdatePosition
from acmotion.core.space.vector import is_zero


@dataclass(slots=True)
class Told:
    """The latest motion that the server gave an object, and for the player the latest keys."""

    movement: Movement | None = None
    keys: MoveToState | None = None


def opening_of(known: ServerObject, told: Told) -> list[Message]:
    """An object that the server never described stays a stand-in, made by its first position."""
    body, stamps = known.body, known.stamps
    motions = _motions(known, told)
    stamp = stamps.movement
    for motion in reversed(motions):
        motion.movement_seq, stamp = stamp, stamp_before(stamp)
    first: list[Message] = []
    if known.is_described:
        # A motion that is part of the creation is under way at once, with no change of stance.
        under_way = motions.pop(0) if motions and not body.is_local() else None
        first.append(_creation(known, under_way, stamp))
    elif not body.is_local():
        first.append(_position(known))
    if body.is_local() and (told.keys is not None or not known.is_described):
        first.append(_keys(known, told.keys))
    return [*first, *motions]


def _creation(known: ServerObject, motion: UpdateMotion | None, stamp: int) -> CreateObject:
    body, stamps, old = known.body, known.stamps, known.description
    is_moving = not (body.on_walkable or is_zero(body.velocity))
    physics = Physics(
        body.state,
        movement=None if motion is None else motion.movement,
        autonomous=motion is not None and motion.autonomous,
        placement=old.physics.placement if motion is None else None,
        position=body.position() if body.in_cell and body.parent is None else None,
        motion_table=old.physics.motion_table,
        setup=old.physics.setup,
        scale=old.physics.scale,
        friction=old.physics.friction,
        elasticity=old.physics.elasticity,
        velocity=body.velocity if is_moving else None,
        omega=old.physics.omega,
        position_seq=stamps.position,
        movement_seq=stamp if motion is None else motion.movement_seq,
        state_seq=stamps.state,
        vector_seq=stamps.vector,
        teleport_seq=stamps.teleport,
        server_control_seq=stamps.server_control,
        force_position_seq=stamps.force_position,
        appearance_seq=stamps.appearance,
        instance_seq=stamps.instance,
    )
    return CreateObject(body.id, physics, old.name, old.class_id, old.item_type, old.object_flags)


def _position(known: ServerObject) -> UpdatePosition:
    body, stamps = known.body, known.stamps
    return UpdatePosition(
        body.id,
        body.position(),
        body.on_walkable,
        instance_seq=stamps.instance,
        position_seq=stamps.position,
        teleport_seq=stamps.teleport,
        force_position_seq=stamps.force_position,
    )


def _keys(known: ServerObject, latest: MoveToState | None) -> MoveToState:
    body, stamps = known.body, known.stamps
    return MoveToState(
        RawState() if latest is None else latest.raw_state,
        body.position(),
        stamps.instance,
        stamps.server_control,
        stamps.teleport,
        stamps.force_position,
        body.on_walkable,
        latest is not None and latest.standing_long_jump,
    )


def _motions(known: ServerObject, told: Told) -> list[UpdateMotion]:
    body, stamps = known.body, known.stamps
    interpreter = body.interpreter
    if interpreter is None:
        return []
    motions: list[tuple[Movement, bool]] = []
    abilities = interpreter.abilities
    if body.is_local() and abilities is not None and abilities.run_rate != 1.0:
        # Only an echo tells a replay the player's run rate.
        running = InterpretedState(forward_command=RUN_FORWARD, forward_speed=abilities.run_rate)
        motions.append((InterpretedMovement(running), True))
    movement, style = told.movement, interpreter.state.style
    if isinstance(movement, InterpretedMovement):
        motions.append((_what_lasts(movement), body.last_move_autonomous))
    elif movement is not None and body.is_moving_to():
        motions.append((movement, False))
    elif movement is not None:
        at_rest = InterpretedMovement(InterpretedState(style), style=style)
        motions.append((at_rest, body.last_move_autonomous))
    return [
        UpdateMotion(body.id, each, stamps.instance, 0, stamps.server_control, is_autonomous)
        for each, is_autonomous in motions
    ]


def _what_lasts(movement: InterpretedMovement) -> InterpretedMovement:
    """Its actions have been played, and its sticky has let go."""
    old = movement.state
    is_action = (old.forward_command or 0) & ACTION_BIT
    state = InterpretedState(
        old.style,
        None if is_action else old.forward_command,
        old.sidestep_command,
        old.turn_command,
        None if is_action else old.forward_speed,
        old.sidestep_speed,
        old.turn_speed,
    )
    return InterpretedMovement(state, None, movement.standing_long_jump, movement.style)
