"""Objects as the server tells of them: each change raises a stamp, and goes to the clients."""

from acmotion.core.body.body import Body
from acmotion.core.collision.obstacle import PLAYER
from acmotion.core.content.commands import ACTION_BIT
from acmotion.core.content.flags import EDGE_SLIDE, GRAVITY, REPORT_COLLISIONS
from acmotion.core.inbound.creation import CREATURE_ITEM_TYPE, PLAYER_FLAG
from acmotion.core.messages.message import Message
from acmotion.core.messages.movements import InterpretedMovement, Movement
from acmotion.core.messages.objects import CreateObject, DeleteObject, SetState
from acmotion.core.messages.physics import Physics
from acmotion.core.messages.states import InterpretedState
from acmotion.core.messages.updates import UpdateMotion, UpdatePosition, VectorUpdate
from acmotion.core.motion.interpreter import ACTION_STAMP_MASK
from acmotion.core.space.position import Position
from acmotion.core.space.vector import Vec, zero
from acmotion.core.transport.server import ServerSession
from acmotion.core.world import server_updates

IN_WORLD_STATE = EDGE_SLIDE | GRAVITY | REPORT_COLLISIONS
FIRST_STAMP = 0  # An object's 16-bit stamps may begin anywhere, since they wrap.


def next_stamp(stamp: int) -> int:
    return stamp + 1 & 0xFFFF


class ReplicatedObject:
    def __init__(self, body: Body, name: str, motion_table: int | None) -> None:
        self.body = body
        self.name = name
        self.item_type = CREATURE_ITEM_TYPE
        self.object_flags = PLAYER_FLAG if body.traits & PLAYER else 0
        self.audience: set[ServerSession] = set()  # the clients that know of it
        self.position = body.position()  # This is the position that was last sent.
        self.action_stamp = 0
        self.physics = Physics(
            IN_WORLD_STATE,
            InterpretedMovement(),
            False,
            motion_table=motion_table,
            setup=body.setup.id,
        )
        self.restart_stamps()

    def restart_stamps(self) -> None:
        physics = self.physics
        physics.position_seq = physics.movement_seq = physics.state_seq = FIRST_STAMP
        physics.vector_seq = physics.teleport_seq = FIRST_STAMP
        physics.server_control_seq = physics.force_position_seq = FIRST_STAMP

    def tell(self, message: Message) -> None:
        data = message.encode()
        for session in self.audience:
            session.send(data)

    def creation(self) -> CreateObject:
        self.physics.position = self.position
        kind = self.item_type, self.object_flags
        return CreateObject(self.body.id, self.physics, self.name, 1, *kind)

    def deletion(self) -> DeleteObject:
        return DeleteObject(self.body.id, self.physics.instance_seq)

    def next_action_stamp(self) -> int:
        self.action_stamp = self.action_stamp + 1 & ACTION_STAMP_MASK
        return self.action_stamp

    def tell_position(
        self,
        position: Position,
        contact: bool = True,
        only: ServerSession | None = None,
        velocity: Vec | None = None,
    ) -> None:
        physics = self.physics
        self.position = position
        physics.position_seq = next_stamp(physics.position_seq)
        update = UpdatePosition(
            self.body.id,
            position,
            contact,
            velocity,
            instance_seq=physics.instance_seq,
            position_seq=physics.position_seq,
            teleport_seq=physics.teleport_seq,
            force_position_seq=physics.force_position_seq,
        )
        if only is None:
            self.tell(update)
        else:
            only.send(update)

    def tell_motion(self, movement: Movement, autonomous: bool) -> None:
        physics = self.physics
        physics.movement = _lasting_part(movement)
        physics.autonomous = autonomous
        physics.movement_seq = next_stamp(physics.movement_seq)
        if not autonomous:
            physics.server_control_seq = next_stamp(physics.server_control_seq)
        stamps = physics.instance_seq, physics.movement_seq, physics.server_control_seq
        self.tell(UpdateMotion(self.body.id, movement, *stamps, autonomous))

    def tell_velocity(self, velocity: Vec) -> None:
        physics = self.physics
        physics.vector_seq = next_stamp(physics.vector_seq)
        stamps = physics.instance_seq, physics.vector_seq
        self.tell(VectorUpdate(self.body.id, velocity, zero(), *stamps))

    def set_state(self, state: int) -> None:
        server_updates.set_state(self.body, state)
        physics = self.physics
        physics.physics_state = state
        physics.state_seq = next_stamp(physics.state_seq)
        self.tell(SetState(self.body.id, state, physics.instance_seq, physics.state_seq))


def _lasting_part(movement: Movement) -> Movement:
    """What a client that comes later is told: not the actions, which are long over by then."""
    if not isinstance(movement, InterpretedMovement):
        return movement
    sent = movement.state
    if (sent.forward_command or 0) & ACTION_BIT:
        return InterpretedMovement(InterpretedState(sent.style), style=movement.style)
    if not sent.actions:
        return movement
    commands = sent.style, sent.forward_command, sent.sidestep_command, sent.turn_command
    state = InterpretedState(*commands, sent.forward_speed, sent.sidestep_speed, sent.turn_speed)
    return InterpretedMovement(state, style=movement.style)
