"""Places as players write them: `/loc` lines and map coordinates."""

import re

from acmotion.core.space import cells
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import identity, normalised
from acmotion.errors import InputError
from acmotion.support.values import hex_id

# This matches in only one way, so a near miss cannot make the search take for ever.
DECIMAL = r"\d+(?:\.\d*)?"
NUMBER = rf"[-+]?(?:{DECIMAL}|\.\d+)(?:e[-+]?\d+)?"
LOC_LINE = re.compile(
    rf"(?:[a-z\d:/@ ]+:\s*|[/@][a-z]+\s+)?"  # "12:34:56 Your location is: " or "@teleloc "
    rf"(?:0x)?(?P<cell>[0-9a-f]{{1,8}})(?P<numbers>(?:[\s,\[\]()]+{NUMBER})+)[\s,\])]*",
    re.IGNORECASE,
)
MAP_COORDINATES = re.compile(
    rf"\(?({DECIMAL})(?:\s*([ns])|[\s,])[\s,]*({DECIMAL})\s*([ew]?)\)?", re.IGNORECASE
)
QUOTES = "\"'`\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}"
LONGEST_PLACE = 400  # characters
METRES_PER_MAP_UNIT = 240.0
CELL_AT_MAP_ORIGIN = 1019  # an outdoor cell is a tenth of a map unit across
MAP_ORIGIN = 101.95  # map units from the south-west corner to 0.0, 0.0


def format_loc(position: Position) -> str:
    origin = " ".join(f"{value:z.3f}" for value in position.origin)
    rotation = " ".join(f"{value:z.6f}" for value in position.rotation)
    return f"{hex_id(position.cell)} [{origin}] {rotation}"


def format_map(cell: int) -> str | None:
    """Return coordinates such as `42.1N,33.6E`, or None indoors, where the game shows none."""
    if not cells.is_valid_cell(cell) or cells.is_indoors(cell):
        return None
    north, east = cells.global_row(cell), cells.global_column(cell)
    return f"{_map_axis(north, 'N', 'S')},{_map_axis(east, 'E', 'W')}"


def _map_axis(global_cell: int, positive: str, negative: str) -> str:
    tenths = global_cell - CELL_AT_MAP_ORIGIN
    return f"{abs(tenths) / 10:.1f}{positive if tenths > 0 else negative if tenths else ''}"


def parse_loc(text: str) -> Position:
    """Read `0xA9B40025 [100 100 100.005] 1 0 0 0`; `0x`, brackets and rotation are optional."""
    match = LOC_LINE.fullmatch(_tidy(text))
    numbers = [float(n) for n in re.findall(NUMBER, match["numbers"].lower())] if match else []
    if match is None or len(numbers) not in (3, 7):
        raise InputError(
            f"{text[:LONGEST_PLACE]!r} is not a /loc line: that is a cell, x y z, and perhaps a "
            "rotation w x y z, like '0xA9B40025 [100 100 100.005] 1 0 0 0'"
        )
    x, y, z, *turn = numbers
    rotation = (turn[0], turn[1], turn[2], turn[3]) if turn else identity()
    position = Position(int(match["cell"], 16), (x, y, z), rotation)
    if not cells.is_valid_cell(position.cell):
        raise InputError(f"{text!r}: there is no cell {hex_id(position.cell)}")
    if not position.is_sound():
        raise InputError(f"{text!r}: the numbers must be finite, and the rotation not all zero")
    return Position(position.cell, position.origin, normalised(rotation))


def parse_map(text: str, height: float) -> Position | None:
    """Read map coordinates such as `42.1N, 33.6E`, or return None if the text is not that."""
    match = MAP_COORDINATES.fullmatch(_tidy(text))
    if match is None:
        return None
    north = -float(match[1]) if match[2] in ("S", "s") else float(match[1])
    east = -float(match[3]) if match[4] in ("W", "w") else float(match[3])
    if (north and not match[2]) or (east and not match[4]):
        return None  # Only zero may be written without a compass letter.
    x, y = ((units + MAP_ORIGIN) * METRES_PER_MAP_UNIT for units in (east, north))
    cell, origin = cells.normalise_outdoors(cells.WHOLE_BLOCK, (x, y, height))
    if cell == cells.NOWHERE:
        raise InputError(f"{text!r} is off the map, which ends at about 102 each way")
    return Position(cell, origin, identity())


def parse_place(text: str, height: float) -> Position:
    """Read a `/loc` line, or map coordinates, which are taken to be at `height`."""
    if (position := parse_map(text, height)) is not None:
        return position
    try:
        return parse_loc(text)
    except InputError as error:
        raise InputError(f"{error}; or give map coordinates, like '42.1N, 33.6E'") from None


def _tidy(text: str) -> str:
    """Strip what pasting adds: quotes, the marks of an SQL comment, a typographic minus."""
    text = text.strip().strip(QUOTES).removeprefix("/*").removesuffix("*/").strip()
    return text.replace("\N{MINUS SIGN}", "-") if len(text) <= LONGEST_PLACE else ""
