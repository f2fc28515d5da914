"""One landblock for drawing: its ground, and where its buildings, rooms and fixtures stand."""

from collections.abc import Iterator
from typing import NamedTuple

from acmotion.core.collision.atlas import Atlas, Site
from acmotion.core.collision.obstacle import Obstacle, Static
from acmotion.core.collision.statics import static_objects
from acmotion.core.collision.terrain import VERTICES_PER_SIDE, is_water, splits_south_west
from acmotion.core.content.land import Landblock, Room
from acmotion.core.space import cells
from acmotion.core.space.position import Frame
from acmotion.core.space.vector import Vec, lerp, scale
from acmotion.dat.faces import Face

GRASS, ROAD, WATER, ROCK = 0x6F8F62, 0xA39474, 0x4F7FA6, 0x85857C
ROAD_BITS = 3
ROCKY_RISE_M = 18.0  # within one triangle
# A square's two triangles, as steps east and north from its south-west corner.
SPLIT_SOUTH_WEST = (((0, 0), (1, 0), (1, 1)), ((0, 0), (1, 1), (0, 1)))
SPLIT_SOUTH_EAST = (((0, 0), (1, 0), (0, 1)), ((1, 1), (0, 1), (1, 0)))


class Piece(NamedTuple):
    model_id: int
    frame: Frame
    scale: Vec


def is_dungeon(block: Landblock) -> bool:
    """A dungeon's landblock has ground too, but nobody ever sees it."""
    return block.room_count > 0 and not block.buildings


def ground_faces(block: Landblock) -> Iterator[Face]:
    side = cells.CELLS_PER_BLOCK_SIDE
    for east in range(side):
        for north in range(side):
            split = splits_south_west(
                (block.id >> 8) * side + east, (block.id & 0xFF) * side + north
            )
            for steps in SPLIT_SOUTH_WEST if split else SPLIT_SOUTH_EAST:
                yield _triangle(block, [(east + x, north + y) for x, y in steps])


def rooms_of(block: Landblock, atlas: Atlas) -> Iterator[Room]:
    last = min(cells.FIRST_ROOM + block.room_count - 1, cells.LAST_ROOM)
    for low in range(cells.FIRST_ROOM, last + 1):
        if room := atlas.room(block.id << 16 | low):
            yield room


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


def _triangle(block: Landblock, vertices: list[tuple[int, int]]) -> Face:
    indexes = [east * VERTICES_PER_SIDE + north for east, north in vertices]
    heights = [block.heights[index] for index in indexes]
    words = [block.terrain[index] for index in indexes]
    if sum(map(is_water, words)) >= 2:
        colour = WATER
    elif sum(word & ROAD_BITS != 0 for word in words) >= 2:
        colour = ROAD
    else:
        colour = ROCK if max(heights) - min(heights) > ROCKY_RISE_M else GRASS
    corners = [
        (east * cells.CELL_SIZE_M, north * cells.CELL_SIZE_M, height)
        for (east, north), height in zip(vertices, heights, strict=True)
    ]
    return Face(corners, colour, 1.0, False)
