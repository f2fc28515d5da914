"""Applying a server's messages to a world: which object, which incarnation of it, and when."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.body.commit import enter_world
from acmotion.core.body.family import attach
from acmotion.core.inbound import stamps
from acmotion.core.inbound.creation import ModelChooser, apply_physics, traits_of
from acmotion.core.inbound.held import HeldMessages
from acmotion.core.inbound.server_object import ServerObject
from acmotion.core.inbound.translate import unit_position
from acmotion.core.inbound.validation import is_sound
from acmotion.core.messages.counters import is_newer
from acmotion.core.messages.fields import Reader
from acmotion.core.messages.message import Message, UnknownMessage
from acmotion.core.messages.objects import (
    NEW_APPEARANCE,
    DeleteObject,
    ObjectDescription,
    ParentEvent,
    PickupEvent,
    PlayerCreate,
    SetState,
    UpdateObject,
)
from acmotion.core.messages.physics import Physics
from acmotion.core.messages.updates import (
    PositionAndMovement,
    PositionPack,
    UpdateMotion,
    UpdatePosition,
    VectorUpdate,
)
from acmotion.core.motion import events
from acmotion.core.motion.rates import Abilities
from acmotion.core.space.cells import NOWHERE
from acmotion.core.space.vector import zero
from acmotion.core.world.server_updates import teleport_reset
from acmotion.core.world.world import World
from acmotion.errors import InputError

# What became of a message.
APPLIED: Final = 0
STALE: Final = 1  # its stamp, or its object's instance, is not the current one
HELD: Final = 2  # until its object is created
REJECTED: Final = 3  # a non-finite number, a zero rotation or an invalid cell
IGNORED: Final = 4  # it does not concern motion, or the content has no such setup

MAX_OBJECTS: Final = 50_000
MAX_RELEASE_DEPTH: Final = 32  # creating a parent releases its children, and so on down


@mypyc_attr(allow_interpreted_subclasses=True)
class CreationListener:
    def created(self, known: ServerObject) -> None:
        """Called once the object is in its place, before the messages that were held for it."""
        return


@final
class Inbound:
    def __init__(self, world: World, model_chooser: ModelChooser | None = None) -> None:
        self.world: Final = world
        self.model_chooser: Final = model_chooser or ModelChooser(world.context.content)
        self.listener = stamps.PlayerListener()
        self.creation_listener = CreationListener()
        self.abilities: Final = Abilities()  # of whichever object is the player
        self.player_id = 0
        self.objects: Final[dict[int, ServerObject]] = {}
        self.held: Final = HeldMessages()
        self.release_depth = 0

    def find(self, object_id: int) -> ServerObject | None:
        known = self.objects.get(object_id)
        if known is not None and self.world.bodies.get(object_id) is not known.body:
            del self.objects[object_id]  # it was lost, and the world has dropped it
            return None
        return known

    def set_player(self, object_id: int) -> None:
        self.player_id = object_id
        known = self.find(object_id)
        if known is not None and known.body is not self.world.player:
            self.world.make_local(known.body, self.abilities)

    def receive(self, message: Message) -> int:
        """Apply a message at the world's present time, and say what became of it."""
        if not is_sound(message):
            return REJECTED
        if isinstance(message, PositionPack):
            return self._route(message, message.object_id, message.instance_seq)
        if isinstance(message, UpdateMotion):
            return self._route(message, message.object_id, message.instance_seq)
        if isinstance(message, (VectorUpdate, SetState, PickupEvent, DeleteObject)):
            return self._route(message, message.object_id, message.instance_seq)
        if isinstance(message, ParentEvent):
            return self._route(message, message.parent_id, message.parent_instance_seq)
        if isinstance(message, ObjectDescription):
            return self._describe(message)
        if isinstance(message, PlayerCreate):
            self.set_player(message.object_id)
            return APPLIED
        if isinstance(message, UnknownMessage):
            self.redress(message)
        return IGNORED

    def redress(self, message: UnknownMessage) -> None:
        """Take an object's new appearance, if that is what this is (docs/spec/textures.md §9)."""
        if message.opcode != NEW_APPEARANCE or len(message.body) < 12:
            return
        known = self.objects.get(Reader(message.body).u32())
        tail = Reader(message.body[-4:])
        if known is not None and tail.u16() == known.stamps.instance:
            stamps.take_appearance(known, message.body[4:-4], tail.u16())

    def create_stand_in(self, description: ObjectDescription) -> None:
        """Make an object that the server never described."""
        if is_sound(description):
            self._create(description, None, False)

    def _route(self, message: Message, object_id: int, instance: int) -> int:
        known = self.find(object_id)
        if known is None:
            return self._hold(object_id, message)
        if instance != known.stamps.instance:
            return STALE
        if isinstance(message, ParentEvent):
            child = self.find(message.object_id)
            if child is None:
                return self._hold(message.object_id, message)
            return APPLIED if stamps.take_parent(child, known, message) else STALE
        return APPLIED if self._apply(known, message) else STALE

    def _apply(self, known: ServerObject, message: Message) -> bool:
        if isinstance(message, PositionPack):
            accepted = stamps.take_position(known, message, self.listener)
            if isinstance(message, PositionAndMovement):
                return stamps.take_motion(known, message.motion(), self.listener) or accepted
            return accepted
        if isinstance(message, UpdateMotion):
            return stamps.take_motion(known, message, self.listener)
        if isinstance(message, VectorUpdate):
            return stamps.take_vector(known, message)
        if isinstance(message, SetState):
            return stamps.take_state(known, message)
        if isinstance(message, PickupEvent):
            return stamps.take_pickup(known, message)
        if isinstance(message, DeleteObject) and not known.body.is_local():
            self.world.remove(known.body)
            del self.objects[known.body.id]
        return True

    def _hold(self, object_id: int, message: Message) -> int:
        self.held.hold(object_id, message, self.world.now)
        return HELD

    def _describe(self, description: ObjectDescription) -> int:
        physics = description.physics
        parent = None if physics.parent is None else self.find(physics.parent.object_id)
        if physics.parent is not None and parent is None:
            return self._hold(physics.parent.object_id, description)
        known = self.find(description.object_id)
        if known is not None:
            if is_newer(known.stamps.instance, physics.instance_seq):
                return STALE
            is_same = physics.instance_seq == known.stamps.instance
            if is_same and not isinstance(description, UpdateObject):
                stamps.take_appearance(known, description.appearance, physics.appearance_seq)
                self._merge(known, physics, parent)
                return APPLIED
        return self._create(description, parent, True)

    def _create(
        self, description: ObjectDescription, parent: ServerObject | None, is_described: bool
    ) -> int:
        id = description.object_id
        setup = self.model_chooser.setup(description)
        if setup is None:
            return IGNORED
        if len(self.objects) >= MAX_OBJECTS and id not in self.objects:
            self._forget_dropped()
        table = self.model_chooser.motion_table(description, setup)
        body = self.world.create(id, setup, table, traits_of(description))
        if id == self.player_id:
            self.world.make_local(body, self.abilities)
        physics = description.physics
        apply_physics(body, physics)
        body.appearance = description.appearance
        known = self.objects[id] = ServerObject(body, description, is_described)
        for listed in physics.children or []:
            child = self.find(listed.object_id)
            if child is not None:
                attach(child.body, body, listed.location)
        if parent is not None and physics.parent is not None:
            attach(body, parent.body, physics.parent.location)
        elif physics.position is not None and physics.position.cell != NOWHERE:
            enter_world(body, unit_position(physics.position))
            if body.is_local():
                teleport_reset(body)
        body.emit(events.APPEARED)
        self.creation_listener.created(known)
        self._release(id)
        return APPLIED

    def _release(self, object_id: int) -> None:
        if self.release_depth < MAX_RELEASE_DEPTH:
            self.release_depth += 1
            for message in self.held.release(object_id, self.world.now):
                self.receive(message)
            self.release_depth -= 1

    def _forget_dropped(self) -> None:
        for object_id in list(self.objects):
            self.find(object_id)
        if len(self.objects) >= MAX_OBJECTS:
            raise InputError(f"more than {MAX_OBJECTS:,} objects exist at once, which is the limit")

    def _merge(self, known: ServerObject, physics: Physics, parent: ServerObject | None) -> None:
        """A second description of the same incarnation is its parts, each under its own stamp."""
        id = known.body.id
        if parent is not None and physics.parent is not None:
            location = physics.parent.location
            event = ParentEvent(0, id, location, physics.placement or 0, 0, physics.position_seq)
            stamps.take_parent(known, parent, event)
        elif physics.position is not None and physics.position.cell != NOWHERE:
            update = UpdatePosition(
                id,
                physics.position,
                placement=physics.placement,
                position_seq=physics.position_seq,
                teleport_seq=physics.teleport_seq,
                force_position_seq=physics.force_position_seq,
            )
            self._apply(known, update)
        else:
            self._apply(known, PickupEvent(id, position_seq=physics.position_seq))
        if physics.movement is not None:
            motion = UpdateMotion(
                id,
                physics.movement,
                movement_seq=physics.movement_seq,
                server_control_seq=physics.server_control_seq,
                autonomous=bool(physics.autonomous),
            )
            self._apply(known, motion)
        self._apply(known, SetState(id, physics.physics_state, state_seq=physics.state_seq))
        velocity = physics.velocity or zero()
        self._apply(known, VectorUpdate(id, velocity, physics.omega, vector_seq=physics.vector_seq))
