"""Where the engine gets its data."""

from abc import ABC, abstractmethod

from mypy_extensions import mypyc_attr

from acmotion.core.content.animation import Animation
from acmotion.core.content.land import Landblock, Room, SceneItem
from acmotion.core.content.motion_table import MotionTable
from acmotion.core.content.setup import Setup


@mypyc_attr(allow_interpreted_subclasses=True)
class Content(ABC):
    """Immutable records by id. What a source lacks is None; a source need have no land at all."""

    @abstractmethod
    def animation(self, id: int) -> Animation | None: ...

    def animation_name(self, id: int) -> str | None:
        """What it shows, such as "run". The game's own animations have no names."""
        return None

    @abstractmethod
    def motion_table(self, id: int) -> MotionTable | None: ...

    @abstractmethod
    def setup(self, id: int) -> Setup | None:
        """A bare model's id (`0x01…`) gives a setup of that one part."""

    def landblock(self, id: int) -> Landblock | None:
        """`id` is `0xXXYY`."""
        return None

    def room(self, cell: int) -> Room | None:
        return None

    def scenes(self, terrain_type: int, slot: int) -> list[int]:
        """The ids of the scenes that a terrain vertex of this kind chooses among."""
        return []

    def scene(self, id: int) -> list[SceneItem]:
        return []
