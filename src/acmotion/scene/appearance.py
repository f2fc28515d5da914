"""How the server dresses an object (docs/spec/textures.md §9)."""

from typing import NamedTuple

from acmotion.gamedata.dat.cursor import Cursor, DamageError

FIRST_MODEL, FIRST_PALETTE, FIRST_TEXTURE = 0x01000000, 0x04000000, 0x05000000
RANGE_UNIT = 8  # palette entries


class PaletteRange(NamedTuple):
    palette: int
    start: int
    end: int


class Dye(NamedTuple):
    """A palette, with some of its entries taken from others."""

    base: int
    ranges: tuple[PaletteRange, ...]


class Appearance(NamedTuple):
    dye: Dye | None = None
    textures: tuple[tuple[int, int, int], ...] = ()  # a part, its old texture and its new one
    models: tuple[tuple[int, int], ...] = ()  # a part and its new model


def read_appearance(data: bytes) -> Appearance:
    """One that is cut short leaves the object as its setup has it."""
    cursor = Cursor(data)
    try:
        _version, ranges, textures, models = cursor.fields("4B")
        return Appearance(
            _read_dye(cursor, ranges) if ranges else None,
            tuple(
                (cursor.u8(), cursor.packed_id(FIRST_TEXTURE), cursor.packed_id(FIRST_TEXTURE))
                for _ in range(textures)
            ),
            tuple((cursor.u8(), cursor.packed_id(FIRST_MODEL)) for _ in range(models)),
        )
    except DamageError:
        return Appearance()


def _read_dye(cursor: Cursor, count: int) -> Dye:
    return Dye(cursor.packed_id(FIRST_PALETTE), tuple(_read_range(cursor) for _ in range(count)))


def _read_range(cursor: Cursor) -> PaletteRange:
    palette, offset, length = cursor.packed_id(FIRST_PALETTE), cursor.u8(), cursor.u8() or 256
    return PaletteRange(palette, RANGE_UNIT * offset, RANGE_UNIT * (offset + length))
