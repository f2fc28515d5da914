"""Textured models and appearances built in code, since the proving ground has none."""

from acmotion.core.messages.objects import NEW_APPEARANCE
from acmotion.scene.models import DressedModel, Models
from acmotion.support.indexed_set import IndexedSet
from tests.kit import captures
from tests.kit.dat_files import IDENTITY, content_of, pack
from tests.kit.positions import at

RED, GREEN, BLUE, YELLOW, WHITE = 0xFF0000, 0x00FF00, 0x0000FF, 0xFFFF00, 0xFFFFFF
PALETTE, OTHER_PALETTE, DYE = 0x04000001, 0x04000002, 0x04000003
SETUP = 0x02000100
UPRIGHT_SQUARE = [(-0.5, 0, 0), (0.5, 0, 0), (0.5, 0, 1), (-0.5, 0, 1)]  # It faces south.
SQUARE_UVS = [(0, 1), (1, 1), (1, 0), (0, 0)]


def model(id, surface, degrade=0, sides=0, back_surface=0):
    """A square of one metre. Each corner has a spare pair of UVs before the one that it uses."""
    vertices = b"".join(
        pack("HH10f", n, 2, *corner, 0, 0, 0, 9, 9, *uv)
        for n, (corner, uv) in enumerate(zip(UPRIGHT_SQUARE, SQUARE_UVS, strict=True))
    )
    polygon = pack("HBBIhh4H4B", 0, 4, 0, sides, 0, 1, 0, 1, 2, 3, 1, 1, 1, 1)
    polygon += pack("4B", 0, 0, 0, 7) if sides == 2 else b""
    head = pack("IIB4I", id, 10 if degrade else 2, 2, surface, back_surface, 1, 4)
    drawing = pack("3fB", 0, 0, 0, 1) + polygon + b"FAEL" + pack("I", 0)
    return head + vertices + drawing + (pack("I", degrade) if degrade else b"")


def degrade_info(id, nearest, furthest=100):
    return (
        pack("II", id, 2) + pack("II3f", nearest, 1, 0, 10, furthest) + pack("II3f", 0, 1, 0, 0, 9)
    )


def palette(id, colours):
    """`colours` are by index, and the other entries are grey."""
    return pack("II2048I", id, 2048, *(0xFF000000 | colours.get(n, 0x808080) for n in range(2048)))


def texture(id, format, data, size=(2, 2), palette=None):
    tail = b"" if palette is None else pack("I", palette)
    return pack("6I", id, 0, *size, format, len(data)) + data + tail


def indexed(number, indices, palette=PALETTE, flags=2, translucency=0, luminosity=0, diffuse=1):
    """Surface, SurfaceTexture and Texture with one number. Each index fills a quarter."""
    surface, levels, pixels = 0x08000000 + number, 0x05000000 + number, 0x06000000 + number
    texels = [indices[y // 8 * 2 + x // 8] for y in range(16) for x in range(16)]
    return {
        surface: pack("3I3f", flags, levels, 0, translucency, luminosity, diffuse),
        levels: pack("IIB3I", levels, 0, 2, 2, 0x06FFFFFF, pixels),
        pixels: texture(pixels, 101, pack("256H", *texels), (16, 16), palette),
    }


def setup(id, models):
    """Its parts stand in a row from west to east, a metre apart, centred on the origin."""
    frames = [(n - (len(models) - 1) / 2, 0, 0.6, *IDENTITY[3:]) for n in range(len(models))]
    parts = pack(f"III{len(models)}I", id, 0, len(models), *models)
    placement = pack("4I", 0, 0, 1, 0) + b"".join(pack("7f", *each) for each in frames)
    return parts + placement + pack("3I12f6I", 0, 0, 0, 1.6, 0.5, *[0] * 16)


def appearance(dye=(), textures=(), models=(), base=PALETTE):
    data = pack("4B", 0x11, len(dye), len(textures), len(models))
    data += pack("H", base & 0xFFFF) if dye else b""
    data += b"".join(pack("HBB", id & 0xFFFF, offset, length) for id, offset, length in dye)
    data += b"".join(pack("BHH", part, old, new) for part, old, new in textures)
    data += b"".join(pack("BH", part, id & 0xFFFF) for part, id in models)
    return data + bytes(-len(data) % 4)


def wardrobe():
    """A figure of three squares and a dummy. The surfaces glow, so light changes no colour.

    Undressed, each square is red, green, blue and white, reading from its top left.
    """
    glowing = {"luminosity": 1, "diffuse": 0}
    return {
        PALETTE: palette(PALETTE, {8: RED, 16: GREEN, 24: BLUE, 32: WHITE, 1: YELLOW}),
        OTHER_PALETTE: palette(OTHER_PALETTE, {8: BLUE, 16: GREEN}),
        DYE: palette(DYE, {8: YELLOW, 16: YELLOW}),
        **indexed(0x100, [8, 16, 24, 32], **glowing),
        **indexed(0x101, [24, 24, 8, 16], **glowing),
        **indexed(0x102, [8, 8, 16, 1], OTHER_PALETTE, flags=4, **glowing),
        0x01000100: model(0x01000100, 0x08000001, degrade=0x11000100),
        0x11000100: degrade_info(0x11000100, 0x01000101),
        0x01000101: model(0x01000101, 0x08000100),
        0x01000102: model(0x01000102, 0x08000102),
        0x01000103: model(0x01000103, 0x08000100, degrade=0x11000103),
        0x11000103: degrade_info(0x11000103, 0x01000103, furthest=0),
        SETUP: setup(SETUP, [0x01000100, 0x01000100, 0x01000100, 0x01000103]),
    }


# The first square is dyed, the second has a new texture too, and the third is another model.
OUTFIT = appearance([(DYE, 1, 1)], [(1, 0x100, 0x101)], [(2, 0x01000102)])


def faces_of(content, model=0, room=0):
    made = IndexedSet()
    models = Models(content, IndexedSet(), made)
    index = models.room(room) if room else models.model(DressedModel(model))
    return made.take()[index]


STATUE = 0x80000009


def dressing(folder):
    """A capture whose statue changes its clothes after a second, and then gets a stale change."""
    content_of(folder, wardrobe())
    direction, statue = captures.create(STATUE, "Statue", at())
    statue.physics.setup, statue.physics.motion_table = SETUP, None

    def change(worn, stamp):
        return "s2c", pack("II", NEW_APPEARANCE, STATUE) + worn + pack("HH", 0, stamp)

    events = [
        (0, direction, statue),
        (1, *change(OUTFIT, 2)),
        (2, *change(appearance(), 1)),
    ]
    return captures.saved(folder, events)
