"""The objects that never move, and the cells that list them."""

from typing import Final

from acmotion.core.collision.broad_phase.atlas import Atlas, Site, blocks_around
from acmotion.core.collision.broad_phase.box_cells import BoxCells
from acmotion.core.collision.broad_phase.cell import Cell
from acmotion.core.collision.broad_phase.scenery import grow_scenery
from acmotion.core.collision.broad_phase.shadow import Shadow
from acmotion.core.collision.broad_phase.sphere_cells import Ball, SphereCells
from acmotion.core.collision.obstacle import Obstacle, Static
from acmotion.core.content.flags import HAS_PHYSICS_BSP
from acmotion.core.content.land import Fixture
from acmotion.core.space.cells import landblock_of
from acmotion.core.space.position import Frame

MAX_LISTED_CYLINDERS: Final = 10
NO_STATICS: Final[list[Shadow]] = []  # most cells share this, so it stays in the processor's cache


def statics_in(cell: Cell, atlas: Atlas) -> list[Shadow]:
    """The static objects of the cell's own landblock, then those that reach in from others."""
    statics = cell.statics
    if statics is None:
        site = atlas.site(landblock_of(cell.id))
        statics = list(_footprints(site, atlas).get(cell.id, []))
        is_sealed = cell.room is not None and (site.block is None or site.block.is_dungeon())
        for block in [] if is_sealed else blocks_around(site.id):
            if block != site.id:
                statics += _footprints(atlas.site(block), atlas).get(cell.id, [])
        statics = cell.statics = statics or NO_STATICS
    return statics


def static_objects(site: Site, atlas: Atlas) -> list[Obstacle]:
    """A landblock's listed objects, then its scenery, then what stands in its rooms."""
    block = site.block
    if block is None:
        return []
    objects: list[Obstacle] = []
    for fixture in block.fixtures:
        cell = site.outdoor_cell(fixture.frame.origin)
        if cell is not None:
            _install(objects, fixture, cell.id, atlas)
    objects += grow_scenery(site, atlas.content)
    for room in atlas.rooms_of(block):
        for fixture in room.fixtures:
            _install(objects, fixture, room.id, atlas)
    return objects


def cells_around(obstacle: Obstacle, atlas: Atlas) -> list[Cell]:
    """The cells of an object that has not been swept, from its unscaled cylinders or bounds."""
    setup = obstacle.setup
    frame = Frame(obstacle.origin, obstacle.rotation)
    balls = [Ball() for _ in range(max(1, min(len(setup.cylinders), MAX_LISTED_CYLINDERS)))]
    balls[0].put(frame.to_outer(setup.sorting_sphere.centre), setup.sorting_sphere.radius)
    for ball, cylinder in zip(balls, setup.cylinders):
        ball.put(frame.to_outer(cylinder.base), cylinder.radius)
    finder = SphereCells(atlas, balls, [])
    finder.build(obstacle.cell, atlas.cell(obstacle.cell))
    return finder.cells


def _install(objects: list[Obstacle], fixture: Fixture, cell: int, atlas: Atlas) -> None:
    setup = atlas.content.setup(fixture.setup_id)
    if setup is not None:
        objects.append(Static(setup, cell, fixture.frame.origin, fixture.frame.rotation))


def _footprints(site: Site, atlas: Atlas) -> dict[int, list[Shadow]]:
    footprints = site.footprints
    if footprints is None:
        footprints = {}
        for obstacle in static_objects(site, atlas):
            setup = obstacle.setup
            if setup.has_trees or setup.cylinders or setup.spheres:
                shadow = Shadow(obstacle)
                shadow.follow_owner()
                shadow.measure_owner()
                for cell in _cells_of_static(obstacle, atlas):
                    footprints.setdefault(cell.id, []).append(shadow)
        site.footprints = footprints
    return footprints


def _cells_of_static(obstacle: Obstacle, atlas: Atlas) -> list[Cell]:
    if obstacle.state & HAS_PHYSICS_BSP or not obstacle.setup.cylinders:
        return BoxCells(atlas, obstacle).build()
    cells = cells_around(obstacle, atlas)
    room = atlas.room(obstacle.cell)
    if room is None:
        return cells
    return [cell for cell in cells if cell.id == room.id or cell.id in room.visible]
