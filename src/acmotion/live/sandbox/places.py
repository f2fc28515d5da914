"""Named places on the proving ground, each facing what there is to try."""

from acmotion.core.space.position import Position as CorePosition
from acmotion.errors import InputError
from acmotion.support.places import parse_place
from acmotion.support.text import did_you_mean
from acmotion.values.position import Position, core_position

PLACES = {
    "start": Position(0xA9B40025, (100, 100, 100)),
    "obstacles": Position(0xA9B3001A, (84, 26, 100)),
    "ramp": Position(0xA9B3002A, (132, 25, 100)),
    "house": Position(0xA9B30036, (148, 132, 100), heading=270),
    "creatures": Position(0xA9B30026, (104, 134, 100)),
    "trees": Position(0xA8B3002C, (140, 95, 100), heading=270),
    "pond": Position(0xAAB3000C, (36, 84, 100), heading=90),
    "hill": Position(0xAAB40005, (14, 100, 100), heading=90),
    "slopes": Position(0xA9B50019, (84, 12, 100)),
    "cliff": Position(0xA8B4002D, (132, 100, 100), heading=270),
    "door": Position(0xA9B40040, (170, 172, 100)),
    "portal": Position(0xA9B40040, (188, 176, 100)),
    "lifestone": Position(0xA9B4003F, (182, 160, 100), heading=90),
    "dungeon": Position(0x01F00100, (20, -60, 0)),
    "stairs": Position(0x01F00102, (20, -47, 0)),
}
START = core_position(PLACES["start"])


def find_place(place: Position | str, height: float) -> CorePosition:
    """Read a name, a `/loc` line or map coordinates, which are taken to be at `height`."""
    if isinstance(place, str):
        name = place.strip().lower()
        if name in PLACES:
            return core_position(PLACES[name])
        if not any(map(str.isdigit, name)):
            hint = did_you_mean(name, PLACES) or f"; there are {', '.join(PLACES)}"
            raise InputError(f"no place is named {place!r}{hint}")
        return parse_place(place, height)
    return core_position(place)
