"""An object in a client's world, as that client simulates it."""

from acmotion.core.body.body import Body
from acmotion.core.collision.obstacle import CREATURE, PLAYER
from acmotion.core.space.position import Position as CorePosition
from acmotion.core.world.creation import Known
from acmotion.simulation.body_view import BodyView
from acmotion.simulation.position import Position, public_position
from acmotion.support.values import hex_id


class WorldObject(BodyView):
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
    def is_present(self) -> bool:
        return self._body.in_cell

    @property
    def position(self) -> Position:
        """Where this client's engine has it now, between the server's reports."""
        body = self._body
        cell = body.cell or body.last_move.cell
        return public_position(CorePosition(cell, body.origin, body.rotation))
