"""Choosing each object's setup and table: the game's as far as they go, and else nominal ones."""

from acmotion.core.content.motion_table import MotionTable
from acmotion.core.content.setup import Setup
from acmotion.core.inbound.creation import CREATURE_ITEM_TYPE, ModelChooser, is_player_id
from acmotion.core.messages.objects import ObjectDescription
from acmotion.gamedata.nominal import content as nominal
from acmotion.gamedata.nominal.clips import is_nominal

MEASURED_TABLES = {
    0x09000001: nominal.HUMANOID_TABLE,
    0x09000002: nominal.OLTHOI_TABLE,
    0x09000008: nominal.DRUDGE_TABLE,
    0x09000062: nominal.RABBIT_TABLE,
}
SETUPS_BY_TABLE = {
    nominal.HUMANOID_TABLE: nominal.HUMANOID_SETUP,
    nominal.FIXED_TABLE: nominal.THING_SETUP,
}


class NominalModelChooser(ModelChooser):
    """Gives an object the setup and table that the server names, or else nominal ones."""

    def setup(self, description: ObjectDescription) -> Setup | None:
        stand_in = SETUPS_BY_TABLE.get(_table_for(description), nominal.CREATURE_SETUP)
        return super().setup(description) or self.content.setup(stand_in)

    def motion_table(self, description: ObjectDescription, setup: Setup) -> MotionTable | None:
        named = None if is_nominal(setup.id) else super().motion_table(description, setup)
        if named is not None:
            return named
        stand_in = _table_for(description)
        is_animated = description.physics.motion_table or setup.default_motion_table
        if is_animated or (is_nominal(setup.id) and stand_in != nominal.FIXED_TABLE):
            return self.content.motion_table(stand_in)
        return None


def _table_for(description: ObjectDescription) -> int:
    if is_player_id(description.object_id):
        return nominal.HUMANOID_TABLE
    if not description.item_type & CREATURE_ITEM_TYPE:
        return nominal.FIXED_TABLE
    return MEASURED_TABLES.get(description.physics.motion_table or 0, nominal.CREATURE_TABLE)
