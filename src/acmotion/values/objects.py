"""What users read from an object, whether it is in their own `World` or in a client's."""

from abc import ABC, abstractmethod

from acmotion.core.body.body import Body
from acmotion.core.body.readout import last_quantum_speed, stance_and_cycle
from acmotion.core.collision.obstacle import CREATURE, PLAYER
from acmotion.core.content.commands import ON, command_name
from acmotion.core.inbound.creation import DOOR_FLAG, PORTAL_FLAG
from acmotion.core.inbound.server_object import ServerObject
from acmotion.core.space.position import Position as CorePosition
from acmotion.support.values import hex_id
from acmotion.values.position import Position, public_position


class BodyView(ABC):
    @property
    @abstractmethod
    def _body(self) -> Body: ...

    @property
    @abstractmethod
    def position(self) -> Position: ...

    @property
    def object_id(self) -> int:
        return self._body.id

    @property
    def speed(self) -> float:
        """Metres a second over the latest tick. Animations move in whole frames, so it jitters."""
        return last_quantum_speed(self._body)

    @property
    def on_ground(self) -> bool:
        return self._body.is_grounded()

    @property
    def stance(self) -> str | None:
        """Such as `NonCombat`. None without a motion table."""
        stance, _ = stance_and_cycle(self._body)
        return command_name(stance) if stance else None

    @property
    def motion(self) -> str | None:
        """The cycle that it is in or on its way to, such as `RunForward`."""
        _, cycle = stance_and_cycle(self._body)
        return command_name(cycle) if cycle else None


class WorldObject(BodyView):
    """It stays up to date for as long as the object is there, and then keeps its last state."""

    def __init__(self, known: ServerObject) -> None:
        self._object = known

    def __repr__(self) -> str:
        who = f"{self.name!r} {hex_id(self.object_id)}"
        return f"<{type(self).__name__} {who}, {self.motion}, at {self.position!r}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, WorldObject) and other._known is self._known

    def __hash__(self) -> int:
        return self.object_id

    @property
    def _known(self) -> ServerObject:
        return self._object

    @property
    def _body(self) -> Body:
        return self._known.body

    @property
    def name(self) -> str:
        return self._known.description.name

    @property
    def is_player(self) -> bool:
        return self._body.traits & PLAYER != 0

    @property
    def is_creature(self) -> bool:
        """Players are creatures too."""
        return self._body.traits & CREATURE != 0

    @property
    def is_door(self) -> bool:
        return self._known.description.object_flags & DOOR_FLAG != 0

    @property
    def is_open(self) -> bool:
        """It is false for anything but a door."""
        interpreter = self._body.interpreter
        return self.is_door and interpreter is not None and interpreter.state.forward.command == ON

    @property
    def is_portal(self) -> bool:
        return self._known.description.object_flags & PORTAL_FLAG != 0

    @property
    def is_present(self) -> bool:
        return self._body.in_cell

    @property
    def position(self) -> Position:
        """Where this client's engine has it now, between the server's reports."""
        body = self._body
        cell = body.cell or body.last_cell
        return public_position(CorePosition(cell, body.origin, body.rotation))
