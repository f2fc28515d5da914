"""The records that say how a polygon looks (docs/spec/textures.md)."""

from dataclasses import dataclass
from math import isfinite
from typing import NamedTuple

from acmotion.gamedata.dat.cursor import Cursor, DamageError
from acmotion.gamedata.dat.pixels import INDEXED_FORMATS, Texture, check_texture

TEXTURED = 0x6
HAS_HOLES = 0x4
BLENDS_BY_ALPHA = 0x100
ADDITIVE = 0x10000


@dataclass(frozen=True, slots=True)
class Surface:
    flags: int
    colour: int  # 0xAARRGGBB, or white if it has a texture
    texture: int | None  # the id of a SurfaceTexture
    translucency: float
    luminosity: float
    diffuse: float


class Detail(NamedTuple):
    """One level of a DegradeInfo."""

    model: int
    furthest: float  # metres


def read_surface(cursor: Cursor, id: int) -> Surface:
    flags, colour, texture = cursor.u32(), 0xFFFFFFFF, None
    if flags & TEXTURED:
        texture, _palette = cursor.fields("2I")
    else:
        colour = cursor.u32()
    shares = cursor.fields("3f")
    if not all(map(isfinite, shares)):
        raise DamageError("its translucency or its light is not a number")
    return Surface(flags, colour, texture, *(min(max(share, 0.0), 1.0) for share in shares))


def read_surface_texture(cursor: Cursor, id: int) -> int:
    """Return the id of its last Texture. The sharper one may be in a file that we do not read."""
    cursor.take(5)  # its category and kind
    levels = cursor.id_list()
    return levels[-1] if levels else 0


def read_texture(cursor: Cursor, id: int) -> Texture:
    _category, width, height, format, size = cursor.fields("5I")
    data = cursor.take(size)
    texture = Texture(width, height, format, data, cursor.u32() if format in INDEXED_FORMATS else 0)
    check_texture(texture)
    return texture


def read_palette(cursor: Cursor, id: int) -> bytes:
    """Return four bytes for each entry: blue, green, red and alpha."""
    return cursor.take(4 * cursor.count())


def read_degrade_info(cursor: Cursor, id: int) -> list[Detail]:
    return [Detail(*row) for row in cursor.rows("I12xf", cursor.u32())]
