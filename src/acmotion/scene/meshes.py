"""Shapes and poses as the page takes them (see page/data/types.js)."""

from collections.abc import Iterable
from typing import Any

from acmotion.core.space.position import Frame
from acmotion.gamedata.dat.faces import Face

Json = dict[str, Any]

CORNER_DECIMALS = 3
POSE_DECIMALS = 5


def mesh_of(faces: Iterable[Face]) -> Json:
    """Fan each face into triangles. One that is seen from both sides is given twice."""
    corners: list[float] = []
    colours: list[int] = []
    for face in faces:
        for ring in [face.corners, face.corners[::-1]] if face.two_sided else [face.corners]:
            for index in range(1, len(ring) - 1):
                corners += (*ring[0], *ring[index], *ring[index + 1])
                colours.append(face.colour)
    return {"corners": [round(value, CORNER_DECIMALS) for value in corners], "colours": colours}


def pose_of(frames: Iterable[Frame]) -> list[float]:
    """Seven numbers a frame: x y z, then w x y z."""
    return [round(n, POSE_DECIMALS) for frame in frames for n in (*frame.origin, *frame.rotation)]
