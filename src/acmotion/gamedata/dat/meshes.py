"""The records that hold polygons: GfxObj and Environment."""

from dataclasses import dataclass
from typing import NamedTuple

from acmotion.core.content.setup import Model
from acmotion.core.content.shapes import Plane, Polygon, Sphere, TreeNode
from acmotion.core.space.vector import Vec, zero
from acmotion.gamedata.dat import trees
from acmotion.gamedata.dat.cursor import Cursor, DamageError
from acmotion.gamedata.dat.trees import StoredNode, TreeKind

HAS_PHYSICS = 1
HAS_DRAWING = 2
HAS_DEGRADE_ID = 8
NO_FRONT_UVS = 4
NO_BACK_UVS = 8
OWN_BACK_SURFACE = 2
PLAIN_VERTICES = 1


class Vertex(NamedTuple):
    point: Vec
    uvs: bytes  # Pairs of floats. They stay packed, because only drawing needs them.


class Side(NamedTuple):
    surface: int  # an index into the owner's surfaces, or -1
    uv_indices: bytes  # one for each corner, or none at all


@dataclass(frozen=True, slots=True)
class StoredPolygon:
    vertices: list[Vertex]
    front: Side
    back: Side | None

    @property
    def corners(self) -> list[Vec]:
        return [vertex.point for vertex in self.vertices]


@dataclass(frozen=True)
class Mesh:
    """What a GfxObj and a room's shape have in common. An absent tree has no nodes."""

    vertices: dict[int, Vertex]
    polygons: dict[int, StoredPolygon]
    drawing_nodes: list[StoredNode]
    physics_polygons: dict[int, StoredPolygon]
    physics_nodes: list[StoredNode]


@dataclass(frozen=True)
class GfxObj:
    mesh: Mesh
    surfaces: list[int]
    model: Model
    degrade_id: int  # It is 0 if there is no DegradeInfo.


@dataclass(frozen=True)
class RoomShape:
    mesh: Mesh
    portal_polygons: list[int]
    bounds: list[Plane]
    tree: TreeNode


def read_gfx_obj(cursor: Cursor, id: int) -> GfxObj:
    flags = cursor.u32()
    surfaces = cursor.integers("I", cursor.compressed_uint())
    vertices = _read_vertices(cursor)

    def polygon_set(flag: int, kind: TreeKind) -> tuple[dict[int, StoredPolygon], list[StoredNode]]:
        if not flags & flag:
            return {}, []
        polygons = _read_polygons(cursor, cursor.compressed_uint(), vertices)
        return polygons, trees.read_tree(cursor, kind)

    physics = polygon_set(HAS_PHYSICS, TreeKind.PHYSICS)
    cursor.take(12)  # the centre for depth sorting
    drawing = polygon_set(HAS_DRAWING, TreeKind.DRAWING)
    degrade_id = cursor.u32() if flags & HAS_DEGRADE_ID else 0
    mesh = Mesh(vertices, *drawing, *physics)
    return GfxObj(mesh, surfaces, _model(id, mesh), degrade_id)


def read_environment(cursor: Cursor, id: int) -> dict[int, RoomShape]:
    return cursor.keyed(_read_room_shape)


def _tree(mesh: Mesh) -> TreeNode:
    solids = {id: Polygon(polygon.corners) for id, polygon in mesh.physics_polygons.items()}
    return trees.physics_tree(mesh.physics_nodes, solids)


def _model(id: int, mesh: Mesh) -> Model:
    nodes = mesh.physics_nodes or mesh.drawing_nodes
    bounds = trees.bounding_sphere(nodes[0]) if nodes else Sphere(zero(), 0.0)
    xs, ys, zs = zip(*[each.point for each in mesh.vertices.values()] or [zero()], strict=True)
    low, high = (min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs))
    return Model(id, _tree(mesh) if mesh.physics_nodes else None, bounds, low, high)


def _read_room_shape(cursor: Cursor) -> RoomShape:
    polygon_count, physics_count, portal_count = cursor.fields("3I")
    vertices = _read_vertices(cursor)
    polygons = _read_polygons(cursor, polygon_count, vertices)
    portal_polygons = cursor.integers("H", portal_count)
    cursor.align()
    bounds = trees.cell_planes(trees.read_tree(cursor, TreeKind.CELL))
    physics_polygons = _read_polygons(cursor, physics_count, vertices)
    physics_nodes = trees.read_tree(cursor, TreeKind.PHYSICS)
    drawing_nodes = trees.read_tree(cursor, TreeKind.DRAWING) if cursor.u32() else []
    cursor.align()
    mesh = Mesh(vertices, polygons, drawing_nodes, physics_polygons, physics_nodes)
    return RoomShape(mesh, portal_polygons, bounds, _tree(mesh))


def _read_vertices(cursor: Cursor) -> dict[int, Vertex]:
    if (kind := cursor.u32()) != PLAIN_VERTICES:
        raise DamageError(f"its vertices are of unknown type {kind}")
    vertices = {}
    for _ in range(cursor.count()):
        id, uv_count = cursor.fields("2H")
        point = cursor.vector("a vertex")
        cursor.take(12)  # its normal
        vertices[id] = Vertex(point, cursor.take(8 * uv_count))
    return vertices


def _read_polygons(
    cursor: Cursor, count: int, vertices: dict[int, Vertex]
) -> dict[int, StoredPolygon]:
    polygons = {}
    for _ in range(cursor.fit(count)):
        id, size, stippling, sides, surface, back_surface = cursor.fields("HBBIhh")
        vertex_ids = cursor.integers("H", size)
        if size < 3 or not all(vertex in vertices for vertex in vertex_ids):
            raise DamageError(f"polygon {id} needs three or more vertices that exist")
        front = Side(surface, b"" if stippling & NO_FRONT_UVS else cursor.take(size))
        back = front if sides else None
        if sides == OWN_BACK_SURFACE:
            back = Side(back_surface, b"" if stippling & NO_BACK_UVS else cursor.take(size))
        polygons[id] = StoredPolygon([vertices[vertex] for vertex in vertex_ids], front, back)
    return polygons
