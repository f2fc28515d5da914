"""What a scene is made of. Meshes, figures and clips are shared, and named by their index."""

from collections.abc import Sequence
from typing import NamedTuple

from acmotion.core.space.position import Frame
from acmotion.core.space.vector import Vec
from acmotion.gamedata.dat.faces import Face

Mesh = Sequence[Face]
Pose = Sequence[Frame]  # Each part's frame is relative to the object.
Clip = Sequence[Pose]


class Part(NamedTuple):
    mesh: int
    scale: Vec


class Figure(NamedTuple):
    parts: list[Part]
    height: float
    tinted: bool  # A tinted figure takes the colour of the object's kind.


class Look(NamedTuple):
    """How to draw a body. `rest` is a clip of one pose, for the parts that `clip` lacks."""

    figure: int | None = None
    rest: int | None = None
    clip: int | None = None


class PlacedMesh(NamedTuple):
    mesh: int
    frame: Frame
    scale: Vec


class Land(NamedTuple):
    block: int
    is_dungeon: bool
    ground: Mesh
    buildings: list[PlacedMesh]
    fixtures: list[PlacedMesh]
    rooms: list[PlacedMesh]


class Additions(NamedTuple):
    """Each list continues the one that was taken before it."""

    meshes: list[Mesh]
    figures: list[Figure]
    clips: list[Clip]
    lands: list[Land]
    floors: dict[int, list[Vec]]  # These are the corners of one-metre tiles, by landblock.
