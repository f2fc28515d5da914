"""From a Surface to a colour and a material, with each picture made once."""

from io import BytesIO
from typing import NamedTuple

from acmotion.gamedata.dat.content import DatContent
from acmotion.gamedata.dat.pixels import Texture, picture_of
from acmotion.gamedata.dat.textures import ADDITIVE, BLENDS_BY_ALPHA, HAS_HOLES, Surface
from acmotion.scene.appearance import Dye
from acmotion.scene.records import Material
from acmotion.support.indexed_set import IndexedSet

STAND_IN_COLOUR = 0x9A9488  # for a surface or a texture that is absent
LEAST_TRANSLUCENCY = 0.0002
ENTRY_BYTES = 4


class Paint(NamedTuple):
    colour: int = STAND_IN_COLOUR
    material: Material = Material()
    is_textured: bool = False


class Paints:
    def __init__(self, content: DatContent, pictures: IndexedSet[bytes]) -> None:
        self._content = content
        self._pictures = pictures

    def texture(self, id: int | None) -> Texture | None:
        """`id` is a SurfaceTexture's."""
        return self._content.texture(self._content.texture_id(id or 0) or 0)

    def paint(self, surface: Surface | None, dye: Dye | None = None) -> Paint:
        if surface is None:
            return Paint()
        picture = self._picture(surface, dye)
        is_absent = surface.texture is not None and picture is None
        colour = STAND_IN_COLOUR if is_absent else surface.colour
        is_translucent = surface.translucency > LEAST_TRANSLUCENCY
        material = Material(
            picture,
            opacity=1.0 - surface.translucency if is_translucent else 1.0,
            has_holes=picture is not None and bool(surface.flags & HAS_HOLES),
            is_blended=is_translucent or bool(surface.flags & (BLENDS_BY_ALPHA | ADDITIVE)),
            is_additive=bool(surface.flags & ADDITIVE),
            glow=_dimmed(colour, surface.luminosity),
        )
        return Paint(_dimmed(colour, surface.diffuse), material, surface.texture is not None)

    def _picture(self, surface: Surface, dye: Dye | None) -> int | None:
        texture = self.texture(surface.texture)
        if texture is None:
            return None
        palette = self._palette(dye or Dye(texture.palette, ())) if texture.palette else b""
        if palette is None:
            return None
        has_holes = bool(surface.flags & HAS_HOLES)
        has_alpha = has_holes or bool(surface.flags & BLENDS_BY_ALPHA)

        def png() -> bytes:
            file = BytesIO()
            picture = picture_of(texture, palette, has_holes)
            picture.convert("RGBA" if has_alpha else "RGB").save(file, "PNG")
            return file.getvalue()

        key = surface.texture, dye if palette else None, has_holes, has_alpha
        return self._pictures.index(key, png)

    def _palette(self, dye: Dye) -> bytes | None:
        base = self._content.palette(dye.base)
        if base is None:
            return None
        mixed = bytearray(base)
        for id, start, end in dye.ranges:
            source = self._content.palette(id) or b""
            span = slice(ENTRY_BYTES * start, min(ENTRY_BYTES * end, len(source), len(base)))
            mixed[span] = source[span]
        return bytes(mixed)


def _dimmed(colour: int, share: float) -> int:
    return sum(round((colour >> shift & 0xFF) * share) << shift for shift in (16, 8, 0))
