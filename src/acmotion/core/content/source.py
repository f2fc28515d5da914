"""Where the engine gets its data."""

from abc import ABC, abstractmethod
from typing import Final

from mypy_extensions import mypyc_attr

from acmotion.core.content.animation import Animation
from acmotion.core.content.land import Landblock, Room, SceneItem
from acmotion.core.content.motion_table import MotionTable
from acmotion.core.content.setup import Setup

MOST_RECENT_ANIMATIONS: Final = 256


@mypyc_attr(allow_interpreted_subclasses=True)
class Content(ABC):
    """Immutable records by id. What a source lacks is None; a source need have no land at all."""

    recent_animations: dict[int, Animation] | None = None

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


def recent_animation(content: Content, id: int) -> Animation | None:
    """`content.animation`, which is interpreted and so far slower than this look-up."""
    recent = content.recent_animations
    if recent is None or len(recent) >= MOST_RECENT_ANIMATIONS:
        recent = content.recent_animations = {}
    animation = recent.get(id)
    if animation is None:
        animation = content.animation(id)
        if animation is not None:
            recent[id] = animation
    return animation
