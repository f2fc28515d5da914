"""An object in a client's world, as that client simulates it."""

from acmotion.core.animation.table_player import TablePlayer
from acmotion.core.collision.obstacle import CREATURE, PLAYER
from acmotion.core.content.commands import command_name
from acmotion.core.space.position import Position as CorePosition
from acmotion.core.space.vector import length
from acmotion.core.world.creation import Known
from acmotion.simulation.position import Position, public_position
from acmotion.support.values import hex_id


class WorldObject:
    """It stays up to date for as long as the object is there, and then keeps its last state."""

    def __init__(self, known: Known) -> None:
        self._object = known

    def __repr__(self) -> str:
        who = f"{self.name!r} {hex_id(self.object_id)}"
        return f"<{type(self).__name__} {who}, {self.motion}, at {self.position!r}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, WorldObject) and other._known is self._known

    def __hash__(self) -> int:
        return self.object_id

    @property
    def _known(self) -> Known:
        return self._object

    @property
    def object_id(self) -> int:
        return self._known.body.id

    @property
    def name(self) -> str:
        return self._known.description.name

    @property
    def is_player(self) -> bool:
        return self._known.body.traits & PLAYER != 0

    @property
    def is_creature(self) -> bool:
        """Players are creatures too."""
        return self._known.body.traits & CREATURE != 0

    @property
    def is_present(self) -> bool:
        return self._known.body.in_cell

    @property
    def position(self) -> Position:
        """Where this client's engine has it now, between the server's reports."""
        body = self._known.body
        cell = body.cell if body.cell or body.last_move is None else body.last_move.cell
        return public_position(CorePosition(cell, body.origin, body.rotation))

    @property
    def speed(self) -> float:
        """Metres a second over the latest frame. Animations move in whole frames, so it jitters."""
        return length(self._known.body.cached_velocity)

    @property
    def on_ground(self) -> bool:
        return self._known.body.is_grounded()

    @property
    def stance(self) -> str | None:
        """Such as `NonCombat`. None for a thing that has no motions."""
        table = self._table_player()
        return None if table is None else command_name(table.style)

    @property
    def motion(self) -> str | None:
        """The cycle that it is in or on its way to, such as `RunForward`."""
        table = self._table_player()
        return None if table is None else command_name(table.substate)

    def _table_player(self) -> TablePlayer | None:
        interpreter = self._known.body.interpreter
        return None if interpreter is None else interpreter.manager.player
