"""Each texture format, against docs/spec/textures.md §4."""

from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from acmotion.gamedata.dat.cursor import Cursor, DamageError
from acmotion.gamedata.dat.pixels import BLOCK_FORMATS, PLAIN_FORMATS, picture_of
from acmotion.gamedata.dat.textures import read_texture
from tests.kit.art import texture
from tests.kit.dat_files import pack

DXT1, DXT3, DXT5 = BLOCK_FORMATS
RED_TO_BLUE = pack("HHI", 0xF800, 0x001F, 0b11100100)


def pixels(format, data, size, palette=None, colours=b"", has_holes=False):
    record = read_texture(Cursor(texture(0, format, data, size, palette)[4:]), 0)
    picture = picture_of(record, colours, has_holes)
    return [picture.getpixel((x, 0)) for x in range(picture.width)]


@pytest.mark.parametrize(
    ("format", "data", "colour"),
    [
        (21, b"\1\2\3\4", (3, 2, 1, 4)),
        (20, b"\1\2\3", (3, 2, 1, 255)),
        (243, b"\1\2\3", (1, 2, 3, 255)),
        (23, pack("H", 0xF800), (255, 0, 0, 255)),
        (23, pack("H", 0x07FF), (0, 255, 255, 255)),
        (26, pack("H", 0x1234), (34, 51, 68, 17)),
    ],
)
def test_plain_formats(format, data, colour):
    assert pixels(format, data, (1, 1)) == [colour]


def test_blocks():
    ramp = [(255, 0, 0), (0, 0, 255), (170, 0, 85), (85, 0, 170)]
    assert pixels(DXT1, RED_TO_BLUE, (4, 4)) == [(*each, 255) for each in ramp]
    assert pixels(DXT1, pack("HHI", 0x001F, 0xF800, 0b11), (1, 1)) == [(0, 0, 0, 0)]
    alphas = {
        DXT3: (pack("Q", 0x0F21), [17, 34, 255, 0]),
        DXT5: (pack("BBIH", 140, 0, 0o7210, 0), [140, 0, 120, 20]),
    }
    for format, (block, expected) in alphas.items():
        wanted = [(*colour, alpha) for colour, alpha in zip(ramp, expected, strict=True)]
        assert pixels(format, block + RED_TO_BLUE, (4, 4)) == wanted


@pytest.mark.parametrize(("format", "code"), [(41, "B"), (101, "H")])
def test_the_first_eight_indices_are_holes_only_where_the_surface_says(format, code):
    given = format, pack(f"3{code}", 7, 8, 200), (3, 1), 0x04000001, b"\1\2\3\xff" * 9
    assert pixels(*given) == [(3, 2, 1, 255), (3, 2, 1, 255), (0, 0, 0, 255)]
    assert [alpha for *_, alpha in pixels(*given, has_holes=True)] == [0, 255, 255]


def jpeg():
    file = BytesIO()
    Image.new("RGB", (8, 8), (200, 100, 20)).save(file, "JPEG", progressive=True)
    return file.getvalue()


def test_a_jpeg_has_its_own_size():
    assert pixels(500, jpeg(), (0, 0)) == [pytest.approx((200, 100, 20, 255), abs=2)] * 8


@given(
    st.sampled_from([*PLAIN_FORMATS, *BLOCK_FORMATS, 41, 101, 500, 7]),
    st.binary(max_size=200),
    st.tuples(*[st.sampled_from([0, 1, 3, 5, 2**31])] * 2),
    st.integers(0, 500),
)
def test_a_texture_is_either_refused_or_decoded(format, data, size, at):
    data = jpeg()[:at] + data + jpeg()[at + len(data) :] if format == 500 else data
    try:
        record = read_texture(Cursor(texture(0, format, data, size, 1)[4:]), 0)
    except DamageError:
        return
    assert picture_of(record).mode == "RGBA"
