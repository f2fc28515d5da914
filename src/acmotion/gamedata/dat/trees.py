"""BSP trees. Reading and converting use loops, so depth is not bound by Python's recursion."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from acmotion.core.content.shapes import Plane, Polygon, Sphere, TreeNode
from acmotion.core.space.scalars import LARGEST_F32
from acmotion.core.space.vector import zero
from acmotion.gamedata.dat.cursor import Cursor, DamageError, check_range

DEEPEST_TREE = 4096
LARGEST_NORMAL = 2.0  # in any component; it should be of unit length
LEAF = "LEAF"
PORTAL = "PORT"
WITH_POSITIVE_CHILD = frozenset({"BPnn", "BPIn", "BPIN", "BPnN", PORTAL})
WITH_NEGATIVE_CHILD = frozenset({"BpIN", "BpnN", "BPIN", "BPnN", PORTAL})


class TreeKind(Enum):
    CELL = auto()
    PHYSICS = auto()
    DRAWING = auto()


@dataclass(slots=True, eq=False)
class StoredNode:
    """A node as stored: its numbers may be filler. Children are indices into the tree's list."""

    tag: str
    plane: tuple[float, ...] = ()
    sphere: tuple[float, ...] = ()
    positive: int | None = None
    negative: int | None = None
    solid: bool = False
    polygons: list[int] = field(default_factory=list)
    portal_polygons: list[int] = field(default_factory=list)


def read_tree(cursor: Cursor, kind: TreeKind) -> list[StoredNode]:
    """Return the nodes in stored order: the root first, and every node before its children."""
    nodes = [_read_head(cursor)]
    path = [nodes[0]]
    while path:
        node = path[-1]
        if node.positive is None and node.tag in WITH_POSITIVE_CHILD:
            node.positive = len(nodes)
        elif node.negative is None and node.tag in WITH_NEGATIVE_CHILD:
            node.negative = len(nodes)
        else:
            _read_tail(cursor, path.pop(), kind)
            continue
        if len(path) == DEEPEST_TREE:
            raise DamageError(f"a BSP tree is over {DEEPEST_TREE} levels deep")
        nodes.append(_read_head(cursor))
        path.append(nodes[-1])
    return nodes


def _read_head(cursor: Cursor) -> StoredNode:
    tag = cursor.take(4)[::-1].decode("latin-1")
    return StoredNode(tag, () if tag == LEAF else cursor.fields("4f"))


def _read_tail(cursor: Cursor, node: StoredNode, kind: TreeKind) -> None:
    """Read what follows a node's children."""
    if node.tag == LEAF:
        cursor.take(4)  # its index
        if kind is TreeKind.PHYSICS:
            node.solid = cursor.u32() != 0
            node.sphere = cursor.fields("4f")
            node.polygons = cursor.integers("H", cursor.u32())
    elif kind is not TreeKind.CELL:
        node.sphere = cursor.fields("4f")
        if kind is TreeKind.DRAWING:
            polygon_count = cursor.u32()
            portal_count = cursor.u32() if node.tag == PORTAL else 0
            node.polygons = cursor.integers("H", polygon_count)
            node.portal_polygons = [polygon for polygon, _ in cursor.rows("2H", portal_count)]


def bounding_sphere(node: StoredNode) -> Sphere:
    """The sphere of an empty leaf is filler, and becomes a point."""
    if not node.sphere or (node.tag == LEAF and not node.polygons):
        return Sphere(zero(), 0.0)
    check_range("a BSP node's sphere", node.sphere)
    x, y, z, radius = node.sphere
    return Sphere((x, y, z), radius)


def physics_tree(nodes: list[StoredNode], polygons: Mapping[int, Polygon]) -> TreeNode:
    """Build the engine's tree, in which every inner node has both children."""
    empty = TreeNode(Sphere(zero(), 0.0), None, None, None, False, [])
    built: dict[int | None, TreeNode] = {None: empty}
    for index, node in reversed(list(enumerate(nodes))):
        bounds = bounding_sphere(node)
        if node.tag == LEAF:
            if unknown := set(node.polygons).difference(polygons):
                raise DamageError(f"a BSP leaf names polygon {min(unknown)}, which does not exist")
            held = [polygons[id] for id in node.polygons]
            built[index] = TreeNode(bounds, None, None, None, node.solid, held)
        else:
            positive, negative = built[node.positive], built[node.negative]
            built[index] = TreeNode(bounds, _plane(node), positive, negative, False, [])
    return built[0]


def cell_planes(nodes: list[StoredNode]) -> list[Plane]:
    """The planes that bound a room: the chain of positive children from the root."""
    planes = []
    index: int | None = 0
    while index is not None and nodes[index].tag != LEAF:
        planes.append(_plane(nodes[index]))
        index = nodes[index].positive
    return planes


def _plane(node: StoredNode) -> Plane:
    x, y, z, d = node.plane
    if node.positive is None and node.negative is None:  # it may hold filler, which is finite
        check_range("a BSP plane", node.plane, LARGEST_F32)
    else:
        check_range("a BSP plane's normal", (x, y, z), LARGEST_NORMAL)
        check_range("a BSP plane's distance", (d,))
    return Plane((x, y, z), d)
