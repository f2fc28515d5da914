"""Everywhere that the engine lets a human walk to, found with none of the planner's guesses."""

from collections import deque
from math import cos, pi, sin

from acmotion import Position
from acmotion.core.collision.geometry import Geometry
from acmotion.core.collision.obstacle import CREATURE
from acmotion.core.collision.sweep.sweep import sweep
from acmotion.core.collision.sweep.transition import Transition
from acmotion.core.content.setup import HUMAN_SETUP
from acmotion.core.navigation.probe import Dummy
from acmotion.core.space.cells import world_point
from acmotion.core.space.rotation import identity
from acmotion.gamedata.find import dats_or_proving_ground

STRIDES = 3
WAYS = [(cos(n * pi / 4), sin(n * pi / 4)) for n in range(8)]


def flood(dats, start, middle, reach, pitch):
    """Positions about `pitch` apart, from a start on level ground. It slides along walls."""
    content = dats_or_proving_ground(dats).files
    atlas, setup = Geometry(content).atlas, content.setup(HUMAN_SETUP)
    walker = Dummy(1, setup, CREATURE)
    walker.on_walkable = True
    transition = Transition(walker, atlas, False)
    west, south, _ = middle.world_coordinates

    def walk(state, east, north):
        walker.is_sliding = False
        for _ in range(STRIDES):
            walker.cell, walker.origin, normal, d, floor_cell, water = state
            walker.home = atlas.cell(walker.cell)
            walker.contact.set(normal, d, floor_cell, water)
            x, y, z = walker.origin
            sweep(transition, walker, (x + east, y + north, z), identity())
            floor = transition.contact
            if transition.failed or transition.lost or not floor.is_walkable():
                break
            if transition.origin[2] - z > max(setup.step_up, pitch):
                break  # Whether a body gets up a higher step depends on where its strides fall.
            walker.is_sliding = transition.is_sliding
            walker.sliding_normal = transition.sliding_normal
            state = (
                transition.cell,
                transition.origin,
                floor.normal,
                floor.d,
                floor.cell,
                floor.water,
            )
        return state

    first = start.cell, start.origin, (0.0, 0.0, 1.0), -start.origin[2], start.cell, False
    found, waiting = {}, deque([first])
    while waiting:
        state = waiting.popleft()
        x, y, z = world_point(*state[:2])
        key = round(x / pitch), round(y / pitch), round(z / max(pitch, 0.5))
        if key not in found and (x - west) ** 2 + (y - south) ** 2 <= reach**2:
            found[key] = Position(*state[:2])
            stride = pitch / STRIDES
            waiting += [walk(state, stride * east, stride * north) for east, north in WAYS]
    return list(found.values())
