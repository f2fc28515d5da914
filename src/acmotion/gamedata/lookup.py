"""What a creature needs from the game data, or an error that says where it was looked for."""

from acmotion.core.collision.geometry import Geometry
from acmotion.core.content.motion_table import MotionTable
from acmotion.core.content.setup import Setup
from acmotion.core.space.position import Position
from acmotion.errors import InputError
from acmotion.gamedata.dat.content import DatContent
from acmotion.gamedata.find import proving_ground, source_name
from acmotion.support.values import hex_id

DATS_HINT = "; for the real world, give your game files with --dats or dats="


class AbsentError(InputError):
    """`argument` is the one that named what is absent: setup, motion_table or position."""

    argument = ""


def need_setup(content: DatContent, id: int) -> Setup:
    setup = content.setup(id)
    if setup is None:
        raise _absent("setup", content, f"setup {hex_id(id)}")
    return setup


def need_motion_table(content: DatContent, id: int) -> MotionTable:
    table = content.motion_table(id)
    if table is None:
        raise _absent("motion_table", content, f"motion table {hex_id(id)}")
    return table


def need_cell(content: DatContent, geometry: Geometry, position: Position) -> None:
    if not geometry.has_cell(position):
        x, y, _ = position.origin
        raise _absent(
            "position", content, f"cell {hex_id(position.cell)} with the point ({x:g}, {y:g})"
        )


def _absent(argument: str, content: DatContent, what: str) -> AbsentError:
    hint = DATS_HINT if content is proving_ground() else ""
    error = AbsentError(f"there is no {what} in {source_name(content)}{hint}")
    error.argument = argument
    return error
