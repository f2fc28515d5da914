"""Collision shapes: planes, spheres, cylinders, polygons and the trees that hold them."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.space.vector import Vec, add, cross, dot, length, scale, sub, zero


@final
@mypyc_attr(acyclic=True)
class Plane:
    """The signed distance of a point is `normal·point + d`."""

    def __init__(self, normal: Vec, d: float) -> None:
        self.normal: Final = normal
        self.d: Final = d

    def distance(self, point: Vec) -> float:
        return dot(self.normal, point) + self.d


@final
@mypyc_attr(acyclic=True)
class Sphere:
    def __init__(self, centre: Vec, radius: float) -> None:
        self.centre: Final = centre
        self.radius: Final = radius


@final
class Cylinder:
    """Always upright, standing on the centre of its base."""

    def __init__(self, base: Vec, radius: float, height: float) -> None:
        self.base: Final = base
        self.radius: Final = radius
        self.height: Final = height


@final
@mypyc_attr(acyclic=True)
class Edge:
    """One side of a polygon. `inward` lies in the polygon's plane and is as long as the edge."""

    def __init__(self, start: Vec, end: Vec, normal: Vec) -> None:
        along = sub(end, start)
        self.start: Final = start
        self.along: Final = along
        self.inward: Final = cross(normal, along)


@final
class Polygon:
    """Convex, with corners anticlockwise from the front. The first edge ends at corner 0."""

    def __init__(self, corners: list[Vec]) -> None:
        plane = plane_through(corners)
        self.normal: Final = plane.normal
        self.d: Final = plane.d
        self.edges: Final = [
            Edge(corners[index - 1], corners[index], plane.normal) for index in range(len(corners))
        ]

    def distance(self, point: Vec) -> float:
        return dot(self.normal, point) + self.d


def plane_through(corners: list[Vec]) -> Plane:
    """The client's best fit, for polygons that are not quite flat."""
    normal = zero()
    for index in range(1, len(corners) - 1):
        fan = cross(sub(corners[index], corners[0]), sub(corners[index + 1], corners[0]))
        normal = add(normal, fan)
    size = length(normal)
    if size > 0.0:
        normal = scale(normal, 1.0 / size)
    total = 0.0
    for corner in corners:
        total += dot(normal, corner)
    return Plane(normal, -total / len(corners))


@final
class TreeNode:
    """A node of a physics BSP; a leaf has no plane. Stored order decides results: keep it."""

    def __init__(
        self,
        bounds: Sphere,
        plane: Plane | None,
        positive: "TreeNode | None",
        negative: "TreeNode | None",
        solid: bool,
        polygons: list[Polygon],
    ) -> None:
        self.centre: Final = bounds.centre
        self.radius: Final = bounds.radius
        self.plane: Final = plane
        # The walk reads the plane from here, which spares it a pointer at each node.
        self.normal: Final = zero() if plane is None else plane.normal
        self.d: Final = 0.0 if plane is None else plane.d
        self.positive: Final = positive
        self.negative: Final = negative
        self.solid: Final = solid
        self.polygons: Final = polygons
        # A search for polygons takes these, and so leaves out the branches that have none.
        self.positive_with_polygons: Final[TreeNode | None] = _if_it_has_polygons(positive)
        self.negative_with_polygons: Final[TreeNode | None] = _if_it_has_polygons(negative)


def _if_it_has_polygons(node: TreeNode | None) -> TreeNode | None:
    if node is None or node.plane is None:
        return node if node is not None and node.polygons else None
    is_bare = node.positive_with_polygons is None and node.negative_with_polygons is None
    return None if is_bare else node
