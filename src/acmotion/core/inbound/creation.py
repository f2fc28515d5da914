"""Building a body from the server's description of an object."""

from typing import Final

from mypy_extensions import mypyc_attr

from acmotion.core.body.body import Body
from acmotion.core.body.hooks import set_scale
from acmotion.core.body.requests import apply_payload
from acmotion.core.collision import obstacle
from acmotion.core.content.motion_table import MotionTable
from acmotion.core.content.setup import Setup
from acmotion.core.content.source import Content
from acmotion.core.inbound.translate import payload_of
from acmotion.core.messages.objects import ObjectDescription
from acmotion.core.messages.physics import Physics
from acmotion.core.space.scalars import clamp
from acmotion.core.world.server_updates import set_state

CREATURE_ITEM_TYPE: Final = 0x10
PLAYER_FLAG: Final = 0x8
DOOR_FLAG: Final = 0x1000
PORTAL_FLAG: Final = 0x40000
CORPSE_FLAG: Final = 0x2000
MAX_ELASTICITY: Final = 0.1
_TRAITS_BY_OBJECT_FLAG: Final = {
    PLAYER_FLAG: obstacle.PLAYER,
    0x20: obstacle.PLAYER_KILLER,
    CORPSE_FLAG: obstacle.PLACED_UNCHECKED,
    0x200000: obstacle.IMPENETRABLE,
    0x2000000: obstacle.PLAYER_KILLER_LITE,
}


@mypyc_attr(allow_interpreted_subclasses=True)
class ModelChooser:
    """Chooses an object's setup and motion table: by default, the ones that the server names."""

    def __init__(self, content: Content) -> None:
        self.content = content

    def setup(self, description: ObjectDescription) -> Setup | None:
        """Return None if there is no setup, and the object is then not created."""
        id = description.physics.setup
        return self.content.setup(id) if id else None

    def motion_table(self, description: ObjectDescription, setup: Setup) -> MotionTable | None:
        id = description.physics.motion_table or setup.default_motion_table
        return self.content.motion_table(id) if id else None


def is_player_id(object_id: int) -> bool:
    return object_id >> 28 == 0x5


def traits_of(description: ObjectDescription) -> int:
    traits = obstacle.CREATURE if description.item_type & CREATURE_ITEM_TYPE else 0
    for flag, trait in _TRAITS_BY_OBJECT_FLAG.items():
        if description.object_flags & flag:
            traits |= trait
    return traits


def apply_physics(body: Body, physics: Physics) -> None:
    """Everything in a description but where the object is. Acceleration is never taken from it."""
    if physics.movement is not None:
        apply_payload(body, payload_of(physics.movement), bool(physics.autonomous))
    elif physics.placement is not None:
        body.placement = body.setup.placement(physics.placement)
    set_state(body, physics.physics_state)
    if physics.scale is not None:
        set_scale(body, physics.scale)
    if physics.friction is not None and 0.0 <= physics.friction <= 1.0:
        body.friction = physics.friction
    if physics.elasticity is not None:
        body.elasticity = clamp(physics.elasticity, 0.0, MAX_ELASTICITY)
    if physics.velocity is not None:
        body.set_velocity(physics.velocity)
    if physics.omega is not None:
        body.omega = physics.omega
