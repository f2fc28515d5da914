"""How fast an object's own animation carries it, where that is known."""

from functools import lru_cache

from acmotion.core.body.body import Body
from acmotion.core.content.motion_table import Motion
from acmotion.core.content.source import Content
from acmotion.core.space.vector import horizontal, length
from acmotion.gamedata.nominal.clips import is_nominal
from acmotion.gamedata.nominal.model_choice import MEASURED_TABLES
from acmotion.inspection.travel import is_frozen, lap, nodes_of


def cycle_speed(body: Body, gait: int) -> float:
    """In m/s at rate 1 and scale 1. It is 0 if the table lacks the cycle, or is only a guess."""
    player = body.table_player()
    if player is None:
        return 0.0
    table = player.table
    if is_nominal(table.id) and table.id not in MEASURED_TABLES.values():
        return 0.0
    cycle = table.cycle(player.style, gait) or table.cycle(table.default_style, gait)
    return 0.0 if cycle is None else _speed_of(cycle, body.context.content)


@lru_cache(256)
def _speed_of(cycle: Motion, content: Content) -> float:
    nodes = nodes_of(cycle, content)
    if not nodes or is_frozen(nodes[-1]):
        return length(horizontal(cycle.velocity))
    travel = lap(nodes[-1], cycle)
    return length(horizontal(travel.frame.origin)) / travel.seconds if travel.seconds else 0.0
