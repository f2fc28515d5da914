"""A sphere against one polygon, in the frame of the polygon's tree."""

from math import sqrt

from acmotion.core.content.shapes import Edge, Polygon
from acmotion.core.space.scalars import EPSILON
from acmotion.core.space.vector import Vec, add_scaled, dot, length_squared, sub


def touches(polygon: Polygon, centre: Vec, radius: float) -> bool:
    """Whether the sphere cuts either face. One that only rests on the polygon does not."""
    distance = polygon.distance(centre)
    reach = radius - EPSILON
    if abs(distance) > reach:
        return False
    foot = add_scaled(centre, polygon.normal, -distance)
    return _is_near(polygon, foot, sqrt(reach * reach - distance * distance))


def supports(polygon: Polygon, centre: Vec, radius: float, up: Vec) -> bool:
    """Whether the polygon is straight below or above the sphere, give or take its radius."""
    if abs(dot(polygon.normal, up)) < EPSILON:
        return False
    return _is_near(polygon, _plumb(polygon, centre, up), radius)


def crossed_edge(polygon: Polygon, centre: Vec, up: Vec) -> Edge | None:
    """The first edge that a point above the polygon has gone past."""
    if abs(dot(polygon.normal, up)) < EPSILON:
        return None
    point = _plumb(polygon, centre, up)
    for edge in polygon.edges:
        if dot(sub(point, edge.start), edge.inward) < 0.0:
            return edge
    return None


def _plumb(polygon: Polygon, centre: Vec, up: Vec) -> Vec:
    return add_scaled(centre, up, -polygon.distance(centre) / dot(polygon.normal, up))


def _is_near(polygon: Polygon, point: Vec, margin: float) -> bool:
    """Whether a point of the polygon's plane is inside it, or within `margin` of it."""
    inside = True
    near_a_corner = False
    for edge in polygon.edges:
        offset = sub(point, edge.start)
        depth = dot(offset, edge.inward)
        if depth < 0.0:
            inside = False
            if depth * depth > margin * margin * length_squared(edge.inward):
                return near_a_corner
            if 0.0 <= dot(offset, edge.along) <= length_squared(edge.along):
                return True
        if length_squared(offset) <= margin * margin:
            near_a_corner = True
    return inside or near_a_corner
