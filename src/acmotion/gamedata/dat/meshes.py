"""The records that hold polygons: GfxObj, Environment, and the Surface that colours them."""

from dataclasses import dataclass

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
TEXTURED = 6
PLAIN_VERTICES = 1


@dataclass(frozen=True, slots=True)
class StoredPolygon:
    corners: list[Vec]
    surface: int  # an index into the owner's surfaces, or -1
    two_sided: bool


@dataclass(frozen=True)
class Mesh:
    """What a GfxObj and a room's shape have in common. An absent tree has no nodes."""

    vertices: dict[int, Vec]
    polygons: dict[int, StoredPolygon]
    drawing_nodes: list[StoredNode]
    physics_polygons: dict[int, StoredPolygon]
    physics_nodes: list[StoredNode]


@dataclass(frozen=True)
class GfxObj:
    mesh: Mesh
    surfaces: list[int]
    model: Model


@dataclass(frozen=True)
class RoomShape:
    mesh: Mesh
    portal_polygons: list[int]
    bounds: list[Plane]
    tree: TreeNode


@dataclass(frozen=True, slots=True)
class Surface:
    colour: int | None  # 0xAARRGGBB, or None if it has a texture
    texture: int
    translucency: float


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
    if flags & HAS_DEGRADE_ID:
        cursor.take(4)
    mesh = Mesh(vertices, *drawing, *physics)
    return GfxObj(mesh, surfaces, _model(id, mesh))


def read_environment(cursor: Cursor, id: int) -> dict[int, RoomShape]:
    return cursor.keyed(_read_room_shape)


def read_surface(cursor: Cursor, id: int) -> Surface:
    colour, texture = None, 0
    if cursor.u32() & TEXTURED:
        texture, _palette = cursor.fields("2I")
    else:
        colour = cursor.u32()
    translucency, _luminosity, _diffuse = cursor.fields("3f")
    return Surface(colour, texture, translucency)


def _tree(mesh: Mesh) -> TreeNode:
    solids = {id: Polygon(polygon.corners) for id, polygon in mesh.physics_polygons.items()}
    return trees.physics_tree(mesh.physics_nodes, solids)


def _model(id: int, mesh: Mesh) -> Model:
    nodes = mesh.physics_nodes or mesh.drawing_nodes
    bounds = trees.bounding_sphere(nodes[0]) if nodes else Sphere(zero(), 0.0)
    xs, ys, zs = zip(*mesh.vertices.values() or [zero()], strict=True)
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


def _read_vertices(cursor: Cursor) -> dict[int, Vec]:
    if (kind := cursor.u32()) != PLAIN_VERTICES:
        raise DamageError(f"its vertices are of unknown type {kind}")
    vertices = {}
    for _ in range(cursor.count()):
        id, uv_count = cursor.fields("2H")
        vertices[id] = cursor.vector("a vertex")
        cursor.take(12 + 8 * uv_count)  # its normal and texture coordinates
    return vertices


def _read_polygons(
    cursor: Cursor, count: int, vertices: dict[int, Vec]
) -> dict[int, StoredPolygon]:
    polygons = {}
    for _ in range(cursor.fit(count)):
        id, size, stippling, sides, surface, _back_surface = cursor.fields("HBBIhh")
        vertex_ids = cursor.integers("H", size)
        if size < 3 or not all(vertex in vertices for vertex in vertex_ids):
            raise DamageError(f"polygon {id} needs three or more vertices that exist")
        if not stippling & NO_FRONT_UVS:
            cursor.take(size)
        if sides == OWN_BACK_SURFACE and not stippling & NO_BACK_UVS:
            cursor.take(size)
        corners = [vertices[vertex] for vertex in vertex_ids]
        polygons[id] = StoredPolygon(corners, surface, two_sided=sides != 0)
    return polygons
