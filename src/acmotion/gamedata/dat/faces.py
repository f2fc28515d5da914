"""Flat-coloured polygons for drawing a model or a room."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from acmotion.core.space.vector import Vec
from acmotion.gamedata.dat.meshes import Mesh
from acmotion.gamedata.dat.textures import Surface

# Textures are not decoded. Each gets one of these, so that walls and floors still differ.
STAND_IN_COLOURS = (0x9A9488, 0x8B8378, 0xA69B86, 0x7F8480, 0x94866F, 0xADA79B, 0x857A6B)


class Face(NamedTuple):
    """A convex polygon, with corners anticlockwise from the front."""

    corners: list[Vec]
    colour: int  # 0xRRGGBB
    opacity: float  # above 0, at most 1
    two_sided: bool


def faces_of(
    mesh: Mesh, surfaces: Sequence[Surface | None], portals: Iterable[int] = ()
) -> list[Face]:
    """Return a mesh's polygons, leaving out portals and whatever cannot be seen."""
    hidden = {*portals, *(id for node in mesh.drawing_nodes for id in node.portal_polygons)}
    faces = []
    for id, polygon in mesh.polygons.items():
        surface = (
            surfaces[polygon.front.surface] if 0 <= polygon.front.surface < len(surfaces) else None
        )
        colour, opacity = _appearance(surface)
        if id not in hidden and opacity > 0.0:
            faces.append(Face(polygon.corners, colour, opacity, polygon.back is not None))
    return faces


def _appearance(surface: Surface | None) -> tuple[int, float]:
    if surface is None:
        return STAND_IN_COLOURS[0], 1.0
    opacity = 1.0 - surface.translucency if surface.translucency > 0.0 else 1.0
    if surface.texture is not None:
        return STAND_IN_COLOURS[surface.texture % len(STAND_IN_COLOURS)], opacity
    return surface.colour & 0xFFFFFF, opacity
