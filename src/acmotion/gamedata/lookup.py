"""What a creature needs from the game data, or an error that says where it was looked for."""

from acmotion.core.collision.geometry import Geometry
from acmotion.core.content.motion_table import MotionTable
from acmotion.core.content.setup import HUMAN_MOTION_TABLE, HUMAN_SETUP, Setup
from acmotion.core.space.position import Position
from acmotion.errors import InputError
from acmotion.gamedata.game_data import GameFiles
from acmotion.support.values import hex_id

DATS_HINT = "; for the real world, give your game files with --dats or dats="


class AbsentError(InputError):
    """`argument` is the one that named what is absent: setup, motion_table or position."""

    argument = ""


def need_setup(data: GameFiles, id: int) -> Setup:
    setup = data.files.setup(id)
    if setup is None:
        raise _absent("setup", data, f"setup {hex_id(id)}")
    return setup


def need_motion_table(data: GameFiles, id: int) -> MotionTable:
    table = data.files.motion_table(id)
    if table is None:
        raise _absent("motion_table", data, f"motion table {hex_id(id)}")
    return table


def usual_motion_table(setup: Setup) -> int:
    """The table's id, or 0 if it has none."""
    return HUMAN_MOTION_TABLE if setup.id == HUMAN_SETUP else setup.default_motion_table


def need_cell(data: GameFiles, geometry: Geometry, position: Position) -> None:
    if not geometry.has_cell(position):
        x, y, _ = position.origin
        raise _absent(
            "position", data, f"cell {hex_id(position.cell)} with the point ({x:g}, {y:g})"
        )


def _absent(argument: str, data: GameFiles, what: str) -> AbsentError:
    hint = DATS_HINT if data.is_proving_ground else ""
    error = AbsentError(f"there is no {what} in {data.name}{hint}")
    error.argument = argument
    return error
