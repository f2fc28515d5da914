"""Putting a creature in a world that no server feeds."""

from acmotion.core.body.body import Body
from acmotion.core.body.commit import enter_world
from acmotion.core.body.hooks import set_scale
from acmotion.core.collision.obstacle import CREATURE, PLAYER
from acmotion.core.content.flags import EDGE_SLIDE, ETHEREAL
from acmotion.core.content.motion_table import MotionTable
from acmotion.core.content.setup import Setup
from acmotion.core.motion.rates import Abilities
from acmotion.core.space.position import Position
from acmotion.core.world.world import World


def spawn_creature(
    world: World,
    id: int,
    setup: Setup,
    table: MotionTable | None,
    position: Position,
    *,
    abilities: Abilities | None = None,
    scale: float = 1.0,
    player: bool = False,
    ethereal: bool = False,
    edge_slide: bool = True,
) -> Body:
    """Put a creature in the world. With `abilities`, it is the local player.

    Its arrival raises no events. If there is no room for it, it is left in no cell.
    """
    body = world.create(id, setup, table, CREATURE | PLAYER if player else CREATURE, silent=True)
    if abilities is not None:
        world.make_local(body, abilities)
    set_scale(body, scale)
    if ethereal:
        body.state |= ETHEREAL
    if not edge_slide:
        body.state &= ~EDGE_SLIDE
    enter_world(body, position)
    body.is_silent = False
    return body
