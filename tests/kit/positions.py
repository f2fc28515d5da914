"""Positions on the proving ground."""

from acmotion.core.space.cells import normalise_outdoors
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import upright

FLOOR = 100.005  # the height of the plain


def floats(values):
    return tuple(map(float, values))


def at(x=100, y=100, z=FLOOR, *, block=0xA9B4, room=None, heading=0):
    """A position outdoors, or in a room of the block."""
    column, row = (min(max(int(metres // 24), 0), 7) for metres in (x, y))
    low = room or 1 + 8 * column + row
    return Position(block << 16 | low, floats((x, y, z)), upright(float(heading)))


def normalised(position):
    """An outdoor position that is past its landblock's edge, in the landblock that holds it."""
    return Position(*normalise_outdoors(position.cell, position.origin), position.rotation)
