"""What all the objects of one world share."""

from typing import Final, final

from acmotion.core.animation.root_motion import RootMotion
from acmotion.core.collision.collider import Collider
from acmotion.core.collision.mover import Mover
from acmotion.core.content.source import Content
from acmotion.core.motion.events import Event


@final
class WorldContext:
    def __init__(self, content: Content, collider: Collider) -> None:
        self.now = 0.0
        self.content: Final = content
        self.collider: Final = collider
        self.player: Mover | None = None  # the player at this client
        self.events: list[Event] = []
        self.delta: Final = RootMotion()  # every quantum reuses this for its own step
