"""Trees, rocks and bushes: not stored, but derived from the terrain by the client's hashes."""

from math import floor
from typing import Final, final

from acmotion.core.collision.broad_phase.atlas import Site
from acmotion.core.collision.broad_phase.terrain import (
    ALL_CORNERS,
    NORTH_EAST,
    NORTH_WEST,
    SOUTH_EAST,
    SOUTH_WEST,
    VERTICES_PER_SIDE,
    Square,
    scene_slot,
    terrain_type,
)
from acmotion.core.collision.obstacle import Obstacle, Static
from acmotion.core.content.land import SceneItem
from acmotion.core.content.source import Content
from acmotion.core.space.cells import BLOCK_SIZE_M, CELL_SIZE_M, corner_of
from acmotion.core.space.rotation import bearing, with_heading
from acmotion.core.space.vector import Vec, negate

ROAD_HALF_WIDTH_M: Final = 5.0

# Which random number is wanted.
FREQUENCY_SALT: Final = 23399
EAST_SALT: Final = 45773
NORTH_SALT: Final = 72719
HEADING_SALT: Final = 63127
SCALE_SALT: Final = 32593


@final
class VertexDice:
    """The random numbers, each in [0, 1), of the terrain vertex with these global coordinates."""

    def __init__(self, x: int, y: int) -> None:
        self.pick: Final = _fraction(y * (712977289 * x + 1813693831) - 1109124029 * x + 2139937281)
        self.quadrant: Final = _fraction(
            1813693831 * y - x * (1870387557 * y + 1109124029) - 402451965
        )
        self.base: Final = 1813693831 * y - 1109124029 * x
        self.stride: Final = (1360117743 * x * y + 1888038839) & 0xFFFFFFFF

    def noise(self, item: int, salt: int) -> float:
        return _fraction(self.base - (item + salt) * self.stride)


def grow_scenery(site: Site, content: Content) -> list[Obstacle]:
    """A landblock's scenery, in the order that the client makes it."""
    grown: list[Obstacle] = []
    first_column, first_row = corner_of(site.id)
    for vertex, word in enumerate([] if site.block is None else site.block.terrain):
        scenes = content.scenes(terrain_type(word), scene_slot(word))
        if not scenes:
            continue
        east = vertex // VERTICES_PER_SIDE
        north = vertex % VERTICES_PER_SIDE
        dice = VertexDice(first_column + east, first_row + north)
        for index, item in enumerate(content.scene(scenes[floor(dice.pick * len(scenes))])):
            if dice.noise(index, FREQUENCY_SALT) < item.frequency and not item.is_weenie:
                x, y = _displacement(item, dice, index)
                point = (x + east * CELL_SIZE_M, y + north * CELL_SIZE_M, 0.0)
                plant = _plant(site, content, item, point, dice, index)
                if plant is not None:
                    grown.append(plant)
    return grown


def _fraction(mixed: int) -> float:
    return (mixed & 0xFFFFFFFF) / 4294967296.0


def _displacement(item: SceneItem, dice: VertexDice, index: int) -> tuple[float, float]:
    x = item.base.origin[0] + dice.noise(index, EAST_SALT) * max(0.0, item.displace_x)
    y = item.base.origin[1] + dice.noise(index, NORTH_SALT) * max(0.0, item.displace_y)
    for _ in range(floor(4.0 * dice.quadrant)):
        x, y = -y, x
    return x, y


def _plant(
    site: Site, content: Content, item: SceneItem, point: Vec, dice: VertexDice, index: int
) -> Obstacle | None:
    cell = site.outdoor_cell(point)
    if cell is None or cell.ground is None or cell.building is not None:
        return None
    ground = cell.ground
    normal = ground.triangle(point).normal
    if is_on_road(ground, point) or not item.min_slope <= normal[2] <= item.max_slope:
        return None
    setup = content.setup(item.setup_id)
    if setup is None:
        return None
    rotation = item.base.rotation
    if item.aligned:
        rotation = with_heading(rotation, bearing(negate(normal)))
    elif item.max_rotation > 0.0:
        rotation = with_heading(rotation, dice.noise(index, HEADING_SALT) * item.max_rotation)
    plant = Static(setup, cell.id, (point[0], point[1], ground.height(point)), rotation)
    if not _is_inside_block(plant):
        return None
    plant.scale = item.max_scale
    if item.min_scale != item.max_scale and item.min_scale > 0.0 and item.max_scale > 0.0:
        ratio = item.max_scale / item.min_scale
        plant.scale = item.min_scale * ratio ** dice.noise(index, SCALE_SALT)
    return plant


def _is_inside_block(plant: Obstacle) -> bool:
    setup = plant.setup
    if setup.cylinders and not setup.has_trees:
        return all(_fits(plant.to_block(each.base), each.radius) for each in setup.cylinders)
    if setup.has_trees or setup.spheres:
        return _fits(plant.to_block(setup.sorting_sphere.centre), setup.sorting_sphere.radius)
    return True


def _fits(centre: Vec, radius: float) -> bool:
    limit = BLOCK_SIZE_M - radius
    return radius <= centre[0] < limit and radius <= centre[1] < limit


def is_on_road(ground: Square, point: Vec) -> bool:
    corners = ground.road_corners
    west = point[0] - ground.west  # the distance from each side of the cell
    south = point[1] - ground.south
    east = CELL_SIZE_M - west
    north = CELL_SIZE_M - south
    if corners == ALL_CORNERS:
        return True
    if corners == SOUTH_WEST | NORTH_EAST:
        return abs(west - south) < ROAD_HALF_WIDTH_M
    if corners == NORTH_WEST | SOUTH_EAST:
        return abs(west - north) < ROAD_HALF_WIDTH_M
    for corner, distance in (
        (SOUTH_WEST, south + west),
        (NORTH_WEST, north + west),
        (SOUTH_EAST, south + east),
        (NORTH_EAST, north + east),
    ):
        if corners == corner:
            return distance < ROAD_HALF_WIDTH_M
    for side, distance in (
        (SOUTH_WEST | NORTH_WEST, west),
        (SOUTH_EAST | NORTH_EAST, east),
        (SOUTH_WEST | SOUTH_EAST, south),
        (NORTH_WEST | NORTH_EAST, north),
    ):
        if corners & side == side and distance < ROAD_HALF_WIDTH_M:
            return True
    return False
