"""A scene's records as the page takes them (see page/data/types.js)."""

from base64 import b64encode
from collections.abc import Iterable
from typing import Any

from acmotion.core.columns.decimals import rounded
from acmotion.core.space.position import Frame
from acmotion.core.space.vector import Vec
from acmotion.scene.records import (
    HOLE_ALPHA,
    Additions,
    Figure,
    Land,
    Look,
    Material,
    Mesh,
    PlacedMesh,
)
from acmotion.scene.triangles import triangles_of

Json = dict[str, Any]

CORNER_DECIMALS = 3
UV_DECIMALS = 4
POSE_DECIMALS = 5
FLOOR_DECIMALS = 2


def assets_json(added: Additions) -> Json:
    return {
        "pictures": [b64encode(picture).decode() for picture in added.pictures],
        "meshes": [_mesh(mesh) for mesh in added.meshes],
        "figures": [_figure(figure) for figure in added.figures],
        "clips": [[_pose(pose) for pose in clip] for clip in added.clips],
        "lands": [_land(land) for land in added.lands],
        "floors": [_floor(block, tiles) for block, tiles in added.floors.items()],
    }


def look_json(look: Look) -> Json:
    return {name: index for name, index in look._asdict().items() if index is not None}


def _figure(figure: Figure) -> Json:
    parts = [[part.mesh, *part.scale] for part in figure.parts]
    return {"parts": parts, "height": figure.height, "tinted": figure.tinted}


def _land(land: Land) -> Json:
    return {
        "block": land.block,
        "dungeon": land.is_dungeon,
        "ground": _mesh(land.ground),
        "buildings": _pieces(land.buildings),
        "fixtures": _pieces(land.fixtures),
        "rooms": _pieces(land.rooms),
    }


def _pieces(placed: list[PlacedMesh]) -> list[list[float]]:
    return [[each.mesh, *_pose([each.frame]), *each.scale] for each in placed]


def _floor(block: int, tiles: list[Vec]) -> Json:
    return {"block": block, "tiles": [round(n, FLOOR_DECIMALS) for tile in tiles for n in tile]}


def _mesh(mesh: Mesh) -> list[Json]:
    return [
        {
            "material": _material(material),
            "corners": [
                rounded(n, CORNER_DECIMALS) for corner in triangles.corners for n in corner
            ],
            "colours": triangles.colours,
            "uvs": [rounded(n, UV_DECIMALS) for uv in triangles.uvs for n in uv],
        }
        for material, triangles in triangles_of(mesh).items()
    ]


def _material(material: Material) -> Json:
    return {
        "picture": material.picture,
        "opacity": material.opacity,
        "holeAlpha": HOLE_ALPHA * material.has_holes,
        "blended": material.is_blended,
        "additive": material.is_additive,
        "glow": material.glow,
    }


def _pose(frames: Iterable[Frame]) -> list[float]:
    """Give seven numbers for each frame: x y z, then w x y z."""
    return [rounded(n, POSE_DECIMALS) for frame in frames for n in (*frame.origin, *frame.rotation)]
