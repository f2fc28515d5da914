"""A mesh as a GPU takes it: triangles, gathered by material."""

from collections import defaultdict
from dataclasses import dataclass, field

from acmotion.core.space.vector import Vec
from acmotion.scene.records import Material, Mesh, Uv


@dataclass
class Triangles:
    """Each list has three entries for a triangle."""

    corners: list[Vec] = field(default_factory=list)
    colours: list[int] = field(default_factory=list)
    uvs: list[Uv] = field(default_factory=list)


def triangles_of(mesh: Mesh) -> dict[Material, Triangles]:
    gathered: defaultdict[Material, Triangles] = defaultdict(Triangles)
    for face in mesh:
        triangles = gathered[face.material]
        fan = [n for second in range(1, len(face.corners) - 1) for n in (0, second, second + 1)]
        triangles.corners += (face.corners[n] for n in fan)
        triangles.colours += (face.colours[n] for n in fan)
        if face.uvs:
            triangles.uvs += (face.uvs[n] for n in fan)
    return gathered
