"""One landblock for drawing: its ground, and where its buildings, rooms and fixtures stand."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from acmotion.core.collision.broad_phase.atlas import Atlas, Site
from acmotion.core.collision.broad_phase.statics import static_objects
from acmotion.core.collision.broad_phase.terrain import (
    VERTICES_PER_SIDE,
    is_road,
    splits_south_west,
    terrain_type,
)
from acmotion.core.collision.obstacle import Obstacle, Static
from acmotion.core.content.land import Landblock
from acmotion.core.space import cells
from acmotion.core.space.position import Frame
from acmotion.core.space.vector import Vec, lerp, scale
from acmotion.scene.records import Face

ROAD = 0xA39474
UNLISTED_GROUND = 0x85857C
ROAD_SHARE = 0.75  # This makes a road reach a quarter of a cell each side of its vertices.
# A square's two triangles, as steps east and north from its south-west corner.
SPLIT_SOUTH_WEST = (((0, 0), (1, 0), (1, 1)), ((0, 0), (1, 1), (0, 1)))
SPLIT_SOUTH_EAST = (((0, 0), (1, 0), (0, 1)), ((1, 1), (0, 1), (1, 0)))


class Corner(NamedTuple):
    point: Vec
    road: float  # 1 at a vertex that has one, falling to 0 at those that do not
    colour: Vec  # red, green and blue, from 0 to 255


class Piece(NamedTuple):
    model_id: int
    frame: Frame
    scale: Vec


def ground_faces(block: Landblock, colours: list[int]) -> Iterator[Face]:
    """Each vertex has its terrain type's colour, which fades into its neighbours'."""
    side = cells.CELLS_PER_BLOCK_SIDE
    first_column, first_row = cells.corner_of(block.id)
    for east in range(side):
        for north in range(side):
            split = splits_south_west(first_column + east, first_row + north)
            for steps in SPLIT_SOUTH_WEST if split else SPLIT_SOUTH_EAST:
                corners = [_corner(block, east + x, north + y, colours) for x, y in steps]
                yield from _triangle(corners)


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


def _corner(block: Landblock, east: int, north: int, colours: list[int]) -> Corner:
    index = east * VERTICES_PER_SIDE + north
    word = block.terrain[index]
    kind = terrain_type(word)
    red, green, blue = (colours[kind] if kind < len(colours) else UNLISTED_GROUND).to_bytes(3)
    point = east * cells.CELL_SIZE_M, north * cells.CELL_SIZE_M, block.heights[index]
    return Corner(point, float(is_road(word)), (float(red), float(green), float(blue)))


def _triangle(corners: list[Corner]) -> Iterator[Face]:
    """Where a road crosses it, it is quartered twice to give the road an edge."""
    pieces = [corners]
    if len({corner.road for corner in corners}) > 1:
        pieces = [piece for quarter in _quarters(corners) for piece in _quarters(quarter)]
    for piece in pieces:
        is_paved = fmean(corner.road for corner in piece) > ROAD_SHARE
        bare = [int.from_bytes(map(round, corner.colour)) for corner in piece]
        yield Face([corner.point for corner in piece], [ROAD] * 3 if is_paved else bare)


def _quarters(corners: list[Corner]) -> list[list[Corner]]:
    a, b, c = corners
    ab, bc, ca = (
        Corner(lerp(p.point, q.point, 0.5), (p.road + q.road) / 2, lerp(p.colour, q.colour, 0.5))
        for p, q in ((a, b), (b, c), (c, a))
    )
    return [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
