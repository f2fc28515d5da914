"""One landblock for drawing: its ground, and where its buildings, rooms and fixtures stand."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from acmotion.core.collision.broad_phase.atlas import Atlas, Site
from acmotion.core.collision.broad_phase.statics import static_objects
from acmotion.core.collision.broad_phase.terrain import (
    VERTICES_PER_SIDE,
    is_road,
    is_water,
    splits_south_west,
)
from acmotion.core.collision.obstacle import Obstacle, Static
from acmotion.core.content.land import Landblock
from acmotion.core.space import cells
from acmotion.core.space.position import Frame
from acmotion.core.space.vector import Vec, lerp, scale
from acmotion.gamedata.dat.faces import Face

GRASS, ROAD, WATER, ROCK = 0x6F8F62, 0xA39474, 0x4F7FA6, 0x85857C
ROAD_SHARE = 0.75  # This makes a road reach a quarter of a cell each side of its vertices.
WATER_SHARE = 0.5
ROCKY_RISE_M = 18.0  # A triangle that rises more than this is drawn as rock.
# A square's two triangles, as steps east and north from its south-west corner.
SPLIT_SOUTH_WEST = (((0, 0), (1, 0), (1, 1)), ((0, 0), (1, 1), (0, 1)))
SPLIT_SOUTH_EAST = (((0, 0), (1, 0), (0, 1)), ((1, 1), (0, 1), (1, 0)))


class Corner(NamedTuple):
    point: Vec
    road: float  # 1 at a vertex that has one, falling to 0 at those that do not
    water: float


class Piece(NamedTuple):
    model_id: int
    frame: Frame
    scale: Vec


def ground_faces(block: Landblock) -> Iterator[Face]:
    side = cells.CELLS_PER_BLOCK_SIDE
    first_column, first_row = cells.corner_of(block.id)
    for east in range(side):
        for north in range(side):
            split = splits_south_west(first_column + east, first_row + north)
            for steps in SPLIT_SOUTH_WEST if split else SPLIT_SOUTH_EAST:
                yield from _triangle(block, [(east + x, north + y) for x, y in steps])


def building_pieces(block: Landblock, atlas: Atlas) -> Iterator[Piece]:
    for building in block.buildings:
        if setup := atlas.content.setup(building.setup_id):
            frame = building.frame
            yield from _pieces(Static(setup, cells.NOWHERE, frame.origin, frame.rotation))


def fixture_pieces(site: Site, atlas: Atlas) -> Iterator[Piece]:
    for obstacle in static_objects(site, atlas):
        yield from _pieces(obstacle)


def _pieces(obstacle: Obstacle) -> Iterator[Piece]:
    for index, part in enumerate(obstacle.setup.parts):
        # Collision has scenery's parts at their unscaled places, but a tree is drawn in one piece.
        unscaled = obstacle.part_frame(index)
        frame = Frame(lerp(obstacle.origin, unscaled.origin, obstacle.scale), unscaled.rotation)
        yield Piece(part.model_id, frame, scale(part.scale, obstacle.scale))


def _triangle(block: Landblock, vertices: list[tuple[int, int]]) -> Iterator[Face]:
    """Where a road or a shore crosses it, it is quartered twice to give that an edge."""
    corners = []
    for east, north in vertices:
        index = east * VERTICES_PER_SIDE + north
        point = east * cells.CELL_SIZE_M, north * cells.CELL_SIZE_M, block.heights[index]
        word = block.terrain[index]
        corners.append(Corner(point, float(is_road(word)), float(is_water(word))))
    heights = [corner.point[2] for corner in corners]
    bare = ROCK if max(heights) - min(heights) > ROCKY_RISE_M else GRASS
    pieces = [corners]
    if len({(corner.road, corner.water) for corner in corners}) > 1:
        pieces = [piece for quarter in _quarters(corners) for piece in _quarters(quarter)]
    for piece in pieces:
        is_paved = fmean(corner.road for corner in piece) > ROAD_SHARE
        is_wet = fmean(corner.water for corner in piece) > WATER_SHARE
        colour = ROAD if is_paved else WATER if is_wet else bare
        yield Face([corner.point for corner in piece], colour, 1.0, False)


def _quarters(corners: list[Corner]) -> list[list[Corner]]:
    a, b, c = corners
    ab, bc, ca = (
        Corner(lerp(p.point, q.point, 0.5), (p.road + q.road) / 2, (p.water + q.water) / 2)
        for p, q in ((a, b), (b, c), (c, a))
    )
    return [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
