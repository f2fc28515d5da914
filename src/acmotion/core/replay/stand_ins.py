"""Bodies for objects that move but were never created, as in a capture begun mid-session."""

from typing import Final, final

from acmotion.core.content.flags import DEFAULT_STATE
from acmotion.core.content.setup import HUMAN_MOTION_TABLE, HUMAN_SETUP
from acmotion.core.inbound.client_world import ClientWorld
from acmotion.core.inbound.creation import CREATURE_ITEM_TYPE, PLAYER_FLAG, is_player_id
from acmotion.core.inbound.inbound import APPLIED
from acmotion.core.inbound.server_object import ServerObject
from acmotion.core.messages.counters import is_newer, stamp_before
from acmotion.core.messages.message import Message, ObjectMessage
from acmotion.core.messages.objects import CreateObject, DeleteObject, ObjectDescription, SetState
from acmotion.core.messages.physics import Physics
from acmotion.core.messages.updates import (
    PositionAndMovement,
    PositionPack,
    UpdateMotion,
    VectorUpdate,
)
from acmotion.core.replay.captured_player import hold_keys, learn_run_rate
from acmotion.core.replay.object_table import ObjectTable
from acmotion.core.space.position import Position


@final
class StandIn:
    """The server never gave it stamps, so it takes each channel's first message as fresh."""

    def __init__(self, known: ServerObject) -> None:
        self.known: Final = known
        self.latest: Final[dict[str, Message]] = {}  # The key is the channel.

    def expect(self, message: Message) -> None:
        stamps = self.known.stamps
        if isinstance(message, PositionPack):
            if self._is_first("position", message):
                stamps.position = stamp_before(message.position_seq)
            if isinstance(message, PositionAndMovement):
                self.expect(message.motion())
        elif isinstance(message, UpdateMotion):
            if self._is_first("motion", message):
                stamps.movement = stamp_before(message.movement_seq)
                stamps.server_control = message.server_control_seq
        elif isinstance(message, VectorUpdate):
            if self._is_first("vector", message):
                stamps.vector = stamp_before(message.vector_seq)
        elif isinstance(message, SetState) and self._is_first("state", message):
            stamps.state = stamp_before(message.state_seq)

    def _is_first(self, channel: str, message: Message) -> bool:
        is_first = channel not in self.latest
        self.latest[channel] = message
        return is_first


@final
class StandIns:
    def __init__(self, client: ClientWorld, table: ObjectTable) -> None:
        self._client: Final = client
        self._inbound: Final = client.inbound
        self._table: Final = table
        self._by_id: Final[dict[int, StandIn]] = {}
        self._deleted: Final[dict[int, int]] = {}  # This maps an id to its deleted instance.

    def is_needed(self, object_id: int, instance: int) -> bool:
        """Whether a position for this incarnation has no body to go to, and should have."""
        known = self._inbound.find(object_id)
        if known is None:
            return object_id not in self._deleted or is_newer(instance, self._deleted[object_id])
        return self._find(object_id) is not None and is_newer(instance, known.stamps.instance)

    def create(
        self, object_id: int, position: Position, instance: int, teleport: int, force: int
    ) -> None:
        for message in self._make(object_id, position, instance, teleport, force):
            self.deliver(message)

    def forget(self, object_id: int) -> None:
        """Let go of all that is kept about an object that has left."""
        self._inbound.objects.pop(object_id, None)
        self._by_id.pop(object_id, None)
        self._deleted.pop(object_id, None)

    def rename(self, unknown: ServerObject, object_id: int) -> None:
        """A body cannot change its id, so a new one takes over where and what the player was."""
        old = unknown.body
        tracked = self._table.by_id[old.id]
        last_report = tracked.last_report
        position = old.position()
        stamps = unknown.stamps
        self._dismiss(old.id)
        self._table.rename_unknown_player(object_id)
        waiting = self._make(
            object_id, position, stamps.instance, stamps.teleport, stamps.force_position
        )
        tracked.last_report = last_report
        hold_keys(tracked.body, old.need_interpreter().raw)
        tracked.body.need_interpreter().manager.flush()  # It is already under way.
        for message in waiting:
            self.deliver(message)

    def deliver(self, message: Message) -> int:
        """Hand a server's message to the world, where a stand-in may take it or give way to it."""
        if not isinstance(message, ObjectMessage):
            return self._client.receive(message)
        id = message.object_id
        news = self._dismiss(id) if isinstance(message, ObjectDescription) else []
        stand_in = self._find(id)
        if stand_in is not None:
            stand_in.expect(message)
        outcome = self._client.receive(message)
        for earlier in news:
            self._client.receive(earlier)
        player = self._client.world.player
        if outcome == APPLIED and isinstance(message, DeleteObject):
            self._deleted[id] = message.instance_seq
            self._by_id.pop(id, None)
        elif outcome == APPLIED and player is not None and id == player.id:
            learn_run_rate(player, message)
        return outcome

    def _make(
        self, object_id: int, position: Position, instance: int, teleport: int, force: int
    ) -> list[Message]:
        """Return the messages that were waiting for the object, which must go through `deliver`."""
        inbound = self._inbound
        waiting = inbound.held.release(object_id, inbound.world.now)
        description = self._description(object_id)
        physics = description.physics
        physics.position = position
        physics.instance_seq = instance
        physics.teleport_seq = teleport
        physics.force_position_seq = force
        self._dismiss(object_id)
        inbound.create_stand_in(description)
        known = inbound.find(object_id)
        if known is not None:
            self._by_id[object_id] = StandIn(known)
        return waiting

    def _dismiss(self, object_id: int) -> list[Message]:
        """Make way for the real object. Return the stand-in's messages, which may be newer."""
        stand_in = self._find(object_id)
        if stand_in is None:
            return []
        del self._by_id[object_id]
        self._inbound.world.remove(stand_in.known.body)
        return list(stand_in.latest.values())

    def _find(self, object_id: int) -> StandIn | None:
        stand_in = self._by_id.get(object_id)
        if stand_in is not None and self._inbound.find(object_id) is not stand_in.known:
            del self._by_id[object_id]
            return None
        return stand_in

    def _description(self, object_id: int) -> ObjectDescription:
        tracked = self._table.by_id.get(object_id)
        if tracked is not None and tracked.is_described:
            old = tracked.description
            physics = Physics(
                tracked.body.state,
                setup=old.physics.setup,
                motion_table=old.physics.motion_table,
                scale=old.physics.scale,
            )
            return CreateObject(
                object_id, physics, old.name, old.class_id, old.item_type, old.object_flags
            )
        if is_player_id(object_id):
            physics = Physics(DEFAULT_STATE, setup=HUMAN_SETUP, motion_table=HUMAN_MOTION_TABLE)
            return CreateObject(object_id, physics, "", 0, CREATURE_ITEM_TYPE, PLAYER_FLAG)
        return CreateObject(object_id, Physics(DEFAULT_STATE), "", 0, CREATURE_ITEM_TYPE)
