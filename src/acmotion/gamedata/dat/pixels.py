"""A Texture's bytes as a picture. Pillow is imported late, since only drawing needs it."""

import struct
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from acmotion.gamedata.dat.cursor import DamageError

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST_SIDE = 4096  # pixels
HOLE_ENTRIES = 8  # Under a surface with holes, so many palette entries are transparent.
P8, INDEX16, JPEG, A4R4G4B4 = 41, 101, 500, 26
INDEXED_FORMATS = {P8: "B", INDEX16: "H"}  # as `struct` reads one index
BLOCK_FORMATS = {0x31545844: 1, 0x33545844: 2, 0x35545844: 3}  # DXT1, 3 and 5 are BC1, 2 and 3.
PLAIN_FORMATS = {  # Pillow's mode, its name for the stored order, and the bytes in one pixel
    21: ("RGBA", "BGRA", 4),
    20: ("RGB", "BGR", 3),
    243: ("RGB", "RGB", 3),
    23: ("RGB", "BGR;16", 2),
    A4R4G4B4: ("RGBA", "RGBA;4B", 2),
    28: ("L", "L", 1),
    244: ("L", "L", 1),
}


class Texture(NamedTuple):
    width: int
    height: int
    format: int
    data: bytes
    palette: int  # It is 0 unless the format is indexed.


def check_texture(texture: Texture) -> None:
    """Refuse what `picture_of` could not decode."""
    width, height, format, data, _ = texture
    if format == JPEG:
        _jpeg(data)
        return
    _check_size(width, height)
    if format in BLOCK_FORMATS:
        needed = -(-width // 4) * -(-height // 4) * (8 if BLOCK_FORMATS[format] == 1 else 16)
    elif format in INDEXED_FORMATS:
        needed = width * height * struct.calcsize(INDEXED_FORMATS[format])
    elif format in PLAIN_FORMATS:
        needed = width * height * PLAIN_FORMATS[format][2]
    else:
        raise DamageError(f"its pixels are in unknown format {format}")
    if len(data) < needed:
        raise DamageError(f"it has {len(data)} bytes of pixels, and needs {needed}")


def picture_of(texture: Texture, palette: bytes = b"", has_holes: bool = False) -> "Image":
    """Return it in RGBA. An index that the palette lacks is black."""
    from PIL import Image

    width, height, format, data, _ = texture
    if format == JPEG:
        return _jpeg(data).convert("RGBA")
    if format in BLOCK_FORMATS:
        return Image.frombytes("RGBA", (width, height), data, "bcn", BLOCK_FORMATS[format])
    if format in INDEXED_FORMATS:
        indices = struct.unpack_from(f"<{width * height}{INDEXED_FORMATS[format]}", data)
        colours = {
            index: palette[4 * index : 4 * index + 3].ljust(3, b"\0")
            + (b"\0" if has_holes and index < HOLE_ENTRIES else b"\xff")
            for index in set(indices)
        }
        data = b"".join(map(colours.__getitem__, indices))
        return Image.frombytes("RGBA", (width, height), data, "raw", "BGRA")
    mode, order, _ = PLAIN_FORMATS[format]
    picture = Image.frombytes(mode, (width, height), data, "raw", order).convert("RGBA")
    if format == A4R4G4B4:  # Pillow reads four bits a channel only with red lowest.
        blue, green, red, alpha = picture.split()
        return Image.merge("RGBA", (red, green, blue, alpha))
    return picture


def _check_size(width: int, height: int) -> None:
    if not (0 < width <= LONGEST_SIDE and 0 < height <= LONGEST_SIDE):
        raise DamageError(f"it is {width} by {height} pixels; a side has 1 to {LONGEST_SIDE}")


def _jpeg(data: bytes) -> "Image":
    from PIL.JpegImagePlugin import JpegImageFile

    try:
        picture = JpegImageFile(BytesIO(data))
        _check_size(*picture.size)
        picture.load()
    except (OSError, SyntaxError, ValueError) as error:
        raise DamageError(f"its JPEG cannot be read ({error})") from None
    return picture
