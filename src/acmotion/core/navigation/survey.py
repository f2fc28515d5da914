"""What stands in each cell, and which cells are near each other. It is gathered on first use."""

from math import inf
from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.collision.broad_phase.atlas import Atlas
from acmotion.core.collision.broad_phase.cell import Cell, room_contains
from acmotion.core.collision.broad_phase.statics import statics_in
from acmotion.core.collision.broad_phase.terrain import Square
from acmotion.core.collision.contact import FLOOR_Z
from acmotion.core.collision.obstacle import Obstacle
from acmotion.core.content.land import OUTDOORS, Room
from acmotion.core.content.shapes import Polygon, TreeNode
from acmotion.core.navigation.marks import Mark, marks_of_outline
from acmotion.core.navigation.outline import Outline, Post, height_of, holds
from acmotion.core.navigation.physique import Physique
from acmotion.core.navigation.plan_view import (
    at_height,
    boxes_meet,
    highest,
    level_distance,
    lowest,
    raised,
)
from acmotion.core.space.cells import (
    CELL_SIZE_M,
    NOWHERE,
    global_column,
    global_row,
    normalise_outdoors,
    outdoor_cell_at,
    world_point,
)
from acmotion.core.space.position import Frame
from acmotion.core.space.rotation import Quat
from acmotion.core.space.vector import Vec, add, sub, zero

NEARBY_M: Final = 2.5  # rooms this close, and a few portals apart, are in each other's vicinity
NEARBY_PORTALS: Final = 3
SEAM_M: Final = 0.01
SPHERE_SHARE: Final = 0.7  # a cylinder this much of a sphere's size fits inside it


@final
@mypyc_attr(acyclic=True)
class Shape:
    """An outline where it stands on the map. `marks` are measured from `origin`."""

    def __init__(self, outline: Outline, marks: tuple[Mark, ...], origin: Vec) -> None:
        self.outline: Final = outline
        self.marks: Final = marks
        self.origin: Final = origin
        self.low: Final = add(outline.low, origin)
        self.high: Final = add(outline.high, origin)

    def covers(self, point: Vec) -> bool:
        return (
            self.low[0] - SEAM_M <= point[0] <= self.high[0] + SEAM_M
            and self.low[1] - SEAM_M <= point[1] <= self.high[1] + SEAM_M
        )


@final
@mypyc_attr(acyclic=True)
class Region:
    """One cell. `block` is its landblock's corner on the map, and `low` and `high` box it in."""

    def __init__(self, cell: Cell) -> None:
        self.cell: Final = cell
        self.block: Final = world_point(cell.id, zero())
        self.shapes: tuple[Shape, ...] = ()
        self.posts: tuple[Post, ...] = ()
        self.low = (inf, inf, inf)
        self.high = (-inf, -inf, -inf)

    def include(self, point: Vec) -> None:
        self.low = lowest(self.low, point)
        self.high = highest(self.high, point)

    def covers(self, point: Vec) -> bool:
        return self.low[0] <= point[0] <= self.high[0] and self.low[1] <= point[1] <= self.high[1]

    def contains(self, point: Vec) -> bool:
        room = self.cell.room
        return self.covers(point) if room is None else room_contains(room, sub(point, self.block))

    def ground_height(self, ground: Square, point: Vec) -> float:
        """Where feet come to rest, which in water is below the surface."""
        inner = sub(point, self.block)
        return ground.height(inner) - ground.water_depth(inner) / ground.triangle(inner).normal[2]


@final
@mypyc_attr(acyclic=True)
class Vicinity:
    """A region and those near it, with all that stands in them."""

    def __init__(self, regions: list[Region]) -> None:
        self.regions: Final = tuple(regions)
        self.shapes: Final = tuple({shape: 0 for region in regions for shape in region.shapes})
        self.posts: Final = tuple({post: 0 for region in regions for post in region.posts})

    def floors_at(self, point: Vec) -> list[float]:
        """The height of every floor above or below a point."""
        heights = []
        for shape in self.shapes:
            if shape.covers(point):
                inner = sub(point, shape.origin)
                for floor in shape.outline.floors:
                    height = height_of(floor, inner)
                    if holds(floor, at_height(inner, height)):
                        heights.append(height + shape.origin[2])
        for post in self.posts:
            if post.has_flat_top and level_distance(post.base, point) <= post.radius:
                heights.append(post.top)
        for region in self.regions:
            ground = region.cell.ground
            if ground is not None and region.covers(point):
                heights.append(region.ground_height(ground, point))
        return heights

    def has_floor(self, point: Vec, within: float) -> bool:
        for height in self.floors_at(point):
            if abs(height - point[2]) <= within:
                return True
        return False

    def wall_between(self, start: Vec, end: Vec) -> Polygon | None:
        low = lowest(start, end)
        high = highest(start, end)
        for shape in self.shapes:
            if boxes_meet(low, high, shape.low, shape.high, SEAM_M):
                wall = shape.outline.wall_between(sub(start, shape.origin), sub(end, shape.origin))
                if wall is not None:
                    return wall
        return None

    def is_in_sight(self, start: Vec, end: Vec, physique: Physique) -> bool:
        """False if the way from one stance to another is plainly blocked."""
        for post in self.posts:
            if post.blocks(start, end, 0.9 * physique.radius, physique.waist, physique.waist):
                return False
        return self.wall_between(raised(start, physique.waist), raised(end, physique.waist)) is None


@final
class Survey:
    """`size` counts what it holds, in polygons and their like."""

    def __init__(self, atlas: Atlas, physique: Physique) -> None:
        self.atlas: Final = atlas
        self.physique: Final = physique
        self.regions: Final[dict[int, Region]] = {}
        self.vicinities: Final[dict[Region, Vicinity]] = {}
        self.outlines: Final[dict[tuple[TreeNode, Quat, float], Shape]] = {}
        self.parts: Final[dict[Obstacle, tuple[tuple[Shape, ...], tuple[Post, ...]]]] = {}
        self.size = 0

    def region(self, id: int) -> Region | None:
        region = self.regions.get(id)
        if region is None:
            cell = None if id == NOWHERE else self.atlas.cell(id)
            if cell is not None:
                region = self.regions[id] = self._survey(cell)
        return region

    def vicinity(self, region: Region) -> Vicinity:
        vicinity = self.vicinities.get(region)
        if vicinity is None:
            regions = [region]
            done = 0
            for hops in range(1 if region.cell.room is None else NEARBY_PORTALS):
                layer = regions[done:]
                done = len(regions)
                for reached in layer:
                    self._add_neighbours(regions, reached, hops == 0)
            vicinity = self.vicinities[region] = Vicinity(regions)
        return vicinity

    def vicinity_along(self, near: Vicinity, start: Vec, step: Vec, count: int) -> Vicinity:
        """A vicinity, with those of the rooms that a line passes before it finds a floor."""
        regions = list(near.regions)
        point = start
        for _ in range(count):
            before = point
            point = add(point, step)
            if near.wall_between(before, point) is not None:
                break
            for region in regions:
                if region.cell.room is not None and region.contains(point):
                    others = self.vicinity(region).regions
                    regions = regions + [each for each in others if each not in regions]
                    break
            if len(regions) > len(near.regions):
                near = Vicinity(regions)
            if near.has_floor(point, self.physique.height):
                break
        return near

    def _add_neighbours(self, regions: list[Region], reached: Region, every: bool) -> None:
        first = regions[0]
        room = reached.cell.room
        for id in self._around(reached.cell.id) if room is None else _beyond_portals(room):
            other = self.region(id)
            if other is None or other in regions:
                continue
            if every or boxes_meet(first.low, first.high, other.low, other.high, NEARBY_M):
                regions.append(other)

    def _around(self, outdoor_cell: int) -> list[int]:
        """An outdoor cell's eight neighbours, and the rooms that open onto any of the nine."""
        column = global_column(outdoor_cell)
        row = global_row(outdoor_cell)
        ids = []
        for index in range(9):
            id = outdoor_cell_at(column + index // 3 - 1, row + index % 3 - 1)
            ids.append(id)
            cell = None if id == NOWHERE else self.atlas.cell(id)
            if cell is not None and cell.building is not None:
                ids += [doorway.room for doorway in cell.building.doorways]
        return ids

    def _survey(self, cell: Cell) -> Region:
        region = Region(cell)
        self.size += 8
        room = cell.room
        if room is not None:
            shape = self._shape(room.tree, room.frame, 1.0, region.block)
            region.shapes = (shape,)
            region.low = shape.low
            region.high = shape.high
            for portal in room.portals:
                for corner in portal.corners:
                    region.include(add(room.frame.to_outer(corner), region.block))
        if cell.ground is not None:
            region.low = add(region.block, (cell.ground.west, cell.ground.south, -inf))
            region.high = (region.low[0] + CELL_SIZE_M, region.low[1] + CELL_SIZE_M, inf)
        if cell.building is not None and cell.building_tree is not None:
            region.shapes = (
                self._shape(cell.building_tree, cell.building.frame, 1.0, region.block),
            )
        for shadow in statics_in(cell, self.atlas):
            if shadow.owner not in self.parts:
                self.parts[shadow.owner] = self.take_apart(shadow.owner)
                self.size += 4
            shapes, posts = self.parts[shadow.owner]
            region.shapes += shapes
            region.posts += posts
        return region

    def take_apart(self, obstacle: Obstacle) -> tuple[tuple[Shape, ...], tuple[Post, ...]]:
        """An object collides by its trees, or else its cylinders, or else its spheres."""
        block = world_point(obstacle.cell, zero())
        setup = obstacle.setup
        size = obstacle.scale
        shapes = []
        posts = []
        if setup.has_trees:
            for index, part in enumerate(setup.parts):
                tree = None if part.model is None else part.model.tree
                if tree is not None and size * part.scale[2] > 0.0:
                    frame = obstacle.part_frame(index)
                    shapes.append(self._shape(tree, frame, size * part.scale[2], block))
        elif setup.cylinders:
            for cylinder in setup.cylinders:
                base = add(obstacle.to_block(cylinder.base), block)
                posts.append(Post(base, cylinder.radius * size, cylinder.height * size, True))
        else:
            for sphere in setup.spheres:
                radius = sphere.radius * size
                base = raised(add(obstacle.to_block(sphere.centre), block), -SPHERE_SHARE * radius)
                posts.append(Post(base, radius, (1.0 + SPHERE_SHARE) * radius))
        return tuple(shapes), tuple(posts)

    def _shape(self, tree: TreeNode, frame: Frame, size: float, block: Vec) -> Shape:
        key = (tree, frame.rotation, size)
        if key not in self.outlines:
            made = Outline(tree, frame.rotation, size)
            self.outlines[key] = Shape(made, tuple(marks_of_outline(made, self.physique)), zero())
            self.size += 8 * (len(made.floors) + len(made.walls))
        unmoved = self.outlines[key]
        return Shape(unmoved.outline, unmoved.marks, add(frame.origin, block))


def is_gentle(ground: Square | None) -> bool:
    """Whether all of an outdoor cell can be walked on."""
    if ground is None or ground.open_sea:
        return False
    return min(ground.first.normal[2], ground.second.normal[2]) >= FLOOR_Z


def _beyond_portals(room: Room) -> list[int]:
    ids = []
    for portal in room.portals:
        if portal.neighbour != OUTDOORS:
            ids.append(portal.neighbour)
            continue
        for corner in portal.corners:
            id, _ = normalise_outdoors(room.id, room.frame.to_outer(corner))
            ids.append(id)
    return ids
