"""What a scene is made of. Pictures, meshes, figures and clips are shared, and named by index."""

from collections.abc import Sequence
from typing import NamedTuple

from acmotion.core.space.position import Frame
from acmotion.core.space.vector import Vec

Uv = tuple[float, float]  # (0, 0) is a picture's top left.


class Material(NamedTuple):
    picture: int | None = None
    opacity: float = 1.0
    has_holes: bool = False  # A texel whose alpha is under HOLE_ALPHA is not drawn.
    is_blended: bool = False
    is_additive: bool = False
    glow: int = 0  # 0xRRGGBB, its own light


class Face(NamedTuple):
    """A convex polygon that is seen from one side, from which its corners run anticlockwise."""

    corners: Sequence[Vec]
    colours: Sequence[int]  # 0xRRGGBB for each corner, which multiplies the picture
    material: Material = Material()
    uvs: Sequence[Uv] = ()  # There are none without a picture.


HOLE_ALPHA = 200 / 255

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

    pictures: list[bytes]  # PNG files
    meshes: list[Mesh]
    figures: list[Figure]
    clips: list[Clip]
    lands: list[Land]
    floors: dict[int, list[Vec]]  # These are the corners of one-metre tiles, by landblock.
