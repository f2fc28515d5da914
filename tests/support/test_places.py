import pytest

from acmotion.errors import InputError
from acmotion.support.places import format_loc, format_map, parse_loc, parse_map
from tests.kit.positions import at
from tests.kit.worlds import near


@pytest.mark.parametrize(
    "line",
    [
        "0xA9B40025 [100.0 -7.5 100.005] 1 0 0 0",
        "a9b40025 100 -7.5 100.005",
        "0XA9B40025[100, -7.5, 100.005]",
        "0xA9B40025 (100,-7.5,100.005) (1,0,0,0)",
        "0xA9B40025 [1E2 \N{MINUS SIGN}7.5 +100.005] 2. .0 0 0",
        "Your location is: 0xA9B40025 [100.000000 -7.500000 100.005000] 1.000000 0.000000 0 0",
        "Location: 0xA9B40025 [100 -7.5 100.005] 1 0 0 0",
        "@teleloc 0xA9B40025 [100 -7.5 100.005] 1 0 0 0",
        "/teleloc A9B40025 100 -7.5 100.005",
        ' "0xA9B40025\t[100\N{NO-BREAK SPACE}-7.5 100.005]"\r\n',
        "`0xA9B40025 [100 -7.5 100.005] 1 0 0 0`",
        "\u201c0xA9B40025 [100 -7.5 100.005]\u201d",
        "12:34:56 Your location is: 0xA9B40025 [100 -7.5 100.005] 1 0 0 0",
        "/* @teleloc 0xA9B40025 [100.000000 -7.500000 100.005000] 1.000000 0.000000 0 0 */",
    ],
)
def test_a_loc_line_is_read_as_people_paste_it(line):
    position = parse_loc(line)
    assert (position.cell, position.origin) == (0xA9B40025, (100, -7.5, 100.005))
    assert position.rotation == (1, 0, 0, 0)


def test_the_rotation_is_w_first():
    assert parse_loc("0xA9B40025 [1 2 3] 0.707107 0 0 -0.707107").heading() == near(90)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "not a /loc line"),
        ("Holtburg", "not a /loc line"),
        ("0xA9B40025 [100 100]", "not a /loc line"),
        ("0xA9B40025 [100 100 100] 1 0", "not a /loc line"),
        ("0xA9B40025 [100 100 nan]", "not a /loc line"),
        ("0x1A9B40025 [100 100 100]", "not a /loc line"),
        ("0xA9B40025 " + "1 " * 100_000, "not a /loc line"),
        ("0xA9B40025 " + ("1" * 40 + " ") * 9 + "x", "not a /loc line"),
        ("0xA9B40025 [1 2 3]" + " " * 400 + "1 0 0 1", "not a /loc line"),
        ("0xA9B40041 [100 100 100]", "no cell 0xA9B40041"),
        ("0xA9B40025 [1e999 100 100]", "finite"),
        ("0xA9B40025 [100 100 100] 0 0 0 0", "not all zero"),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_loc_line_says_what_is_wrong(line, cause):
    with pytest.raises(InputError, match=cause):
        parse_loc(line)


def test_a_written_loc_line_reads_back():
    position = at(100.25, -0.0001, 7, heading=90)
    line = format_loc(position)
    assert line == "0xA9B40021 [100.250 0.000 7.000] 0.707107 0.000000 0.000000 -0.707107"
    assert parse_loc(line).distance_to(position) < 0.001


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (0xA9B40019, "42.1N,33.6E"),
        (0x7F7F001C, "0.0,0.0"),
        (0x7F7F0013, "0.1S,0.1W"),
        (0x00000001, "101.9S,101.9W"),
        (0xFEFE0040, "102.0N,102.0E"),
        (0xA9B40100, None),
        (0, None),
    ],
)
def test_map_coordinates_go_by_outdoor_cell(cell, text):
    assert format_map(cell) == text


@pytest.mark.parametrize(
    "text", ["42.1N,33.6E", "42.1n 33.6e", " 42.1 N, 33.6 E ", "42.1N33.6E", "(42.1N, 33.6E)"]
)
def test_map_coordinates_name_the_middle_of_a_cell(text):
    position = parse_map(text, 5.0)
    assert (position.cell, position.origin) == (0xA9B40019, near((84, 12, 5)))


@pytest.mark.parametrize("cell", [0x7F7F0013, 0x7F7F001C, 0x7F7F001D, 0x00000001, 0xFEFE0040])
def test_written_map_coordinates_read_back(cell):
    assert parse_map(format_map(cell), 0.0).cell == cell


@pytest.mark.parametrize("text", ["", "42.1N", "421N", "12 34", "42.1N 33.6", "0xA9B40019 [1 2 3]"])
def test_other_text_is_not_map_coordinates(text):
    assert parse_map(text, 0.0) is None


def test_map_coordinates_off_the_map_are_an_error():
    with pytest.raises(InputError, match="off the map"):
        parse_map("110N, 3E", 0.0)
