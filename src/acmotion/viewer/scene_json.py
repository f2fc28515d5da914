"""A scene's records as the page takes them (see page/data/types.js)."""

from collections.abc import Iterable
from typing import Any

from acmotion.core.space.position import Frame
from acmotion.core.space.vector import Vec
from acmotion.scene.records import Additions, Figure, Land, Look, Mesh, PlacedMesh

Json = dict[str, Any]

CORNER_DECIMALS = 3
POSE_DECIMALS = 5
FLOOR_DECIMALS = 2


def assets_json(added: Additions) -> Json:
    return {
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


def _mesh(faces: Mesh) -> Json:
    """Fan each face into triangles. One that is seen from both sides is given twice."""
    corners: list[float] = []
    colours: list[int] = []
    for face in faces:
        for ring in [face.corners, face.corners[::-1]] if face.two_sided else [face.corners]:
            for index in range(1, len(ring) - 1):
                corners += (*ring[0], *ring[index], *ring[index + 1])
                colours.append(face.colour)
    return {"corners": [round(value, CORNER_DECIMALS) for value in corners], "colours": colours}


def _pose(frames: Iterable[Frame]) -> list[float]:
    """Give seven numbers for each frame: x y z, then w x y z."""
    return [round(n, POSE_DECIMALS) for frame in frames for n in (*frame.origin, *frame.rotation)]
