"""What users read from a body, whether it is in their own `World` or in a client's."""

from abc import ABC, abstractmethod

from acmotion.core.body.body import Body
from acmotion.core.content.commands import command_name
from acmotion.core.space.vector import length


class BodyView(ABC):
    @property
    @abstractmethod
    def _body(self) -> Body: ...

    @property
    def object_id(self) -> int:
        return self._body.id

    @property
    def speed(self) -> float:
        """Metres a second over the latest tick. Animations move in whole frames, so it jitters."""
        return length(self._body.cached_velocity)

    @property
    def on_ground(self) -> bool:
        return self._body.is_grounded()

    @property
    def stance(self) -> str | None:
        """Such as `NonCombat`. None without a motion table."""
        player = self._body.table_player()
        return None if player is None else command_name(player.style)

    @property
    def motion(self) -> str | None:
        """The cycle that it is in or on its way to, such as `RunForward`."""
        player = self._body.table_player()
        return None if player is None else command_name(player.substate)
