"""The nominal setups, tables and animations as ordinary content, alone or on top of the game's."""

from functools import lru_cache

from acmotion.core.content.animation import Animation
from acmotion.core.content.commands import MAGIC
from acmotion.core.content.land import Landblock, Room, SceneItem
from acmotion.core.content.motion_table import MotionTable
from acmotion.core.content.setup import Holding, Setup
from acmotion.core.content.shapes import Sphere
from acmotion.core.content.source import Content
from acmotion.core.space.position import Frame
from acmotion.core.space.rotation import identity
from acmotion.core.space.vector import zero
from acmotion.gamedata.nominal import gaits
from acmotion.gamedata.nominal.clips import NOMINAL_BITS, ClipBuilder, is_nominal
from acmotion.gamedata.nominal.tables import TableMaker

HUMANOID_SETUP, CREATURE_SETUP, THING_SETUP = (0x02000000 + NOMINAL_BITS + n for n in range(3))
HUMANOID_TABLE, DRUDGE_TABLE, OLTHOI_TABLE, CREATURE_TABLE, FIXED_TABLE, RABBIT_TABLE = (
    0x09000000 + NOMINAL_BITS + n for n in range(6)
)
HOLDING_LOCATIONS = 256  # the game uses about ten
STEP_UP_M = 0.6
STEP_DOWN_M = 1.5


class NominalContent(Content):
    """Has no land. Its ids are its own, so it can be laid over real content."""

    def __init__(self) -> None:
        self._builder = ClipBuilder()
        self._tables = {table.id: table for table in _tables(self._builder)}
        self._setups = {
            HUMANOID_SETUP: _setup(HUMANOID_SETUP, radius=0.6788, height=1.835, sphere_radius=0.48),
            CREATURE_SETUP: _setup(CREATURE_SETUP, radius=0.6, height=1.5, sphere_radius=0.6),
            THING_SETUP: _setup(THING_SETUP, radius=0.1, height=0.2, sphere_radius=0.1),
        }

    def animation(self, id: int) -> Animation | None:
        return self._builder.animations.get(id)

    def motion_table(self, id: int) -> MotionTable | None:
        return self._tables.get(id)

    def setup(self, id: int) -> Setup | None:
        return self._setups.get(id)

    def animation_name(self, id: int) -> str | None:
        return self._builder.names.get(id)


class BackedContent(Content):
    """The game's own records, with the nominal ones beside them."""

    def __init__(self, real: Content, nominal: NominalContent) -> None:
        self.real = real
        self._nominal = nominal

    def animation(self, id: int) -> Animation | None:
        return self._home(id).animation(id)

    def animation_name(self, id: int) -> str | None:
        return self._home(id).animation_name(id)

    def motion_table(self, id: int) -> MotionTable | None:
        return self._home(id).motion_table(id)

    def setup(self, id: int) -> Setup | None:
        return self._home(id).setup(id)

    def landblock(self, id: int) -> Landblock | None:
        return self.real.landblock(id)

    def room(self, cell: int) -> Room | None:
        return self.real.room(cell)

    def scenes(self, terrain_type: int, slot: int) -> list[int]:
        return self.real.scenes(terrain_type, slot)

    def scene(self, id: int) -> list[SceneItem]:
        return self.real.scene(id)

    def _home(self, id: int) -> Content:
        return self._nominal if is_nominal(id) else self.real


@lru_cache(1)
def nominal_content() -> NominalContent:
    """It is immutable and takes a moment to build, so one serves every world."""
    return NominalContent()


def _tables(builder: ClipBuilder) -> list[MotionTable]:
    """Stored traces hold animation ids, so a new clip is made after all the others."""
    maker = TableMaker(builder)
    humanoid = gaits.humanoid(builder)
    drudge = gaits.creature(builder, run_mps=2.65, walk_mps=0.89, turn_rate=2.9, run_start_s=0.7)
    olthoi = gaits.creature(builder, run_mps=3.35, walk_mps=1.15, turn_rate=4.0, run_start_s=1.0)
    unknown = gaits.creature(builder, run_mps=3.0, walk_mps=1.0, turn_rate=3.0, run_start_s=0.8)
    caster = gaits.caster(builder, humanoid)
    fixed = gaits.fixed(builder)
    rabbit = gaits.creature(builder, run_mps=2.922, walk_mps=1.461, turn_rate=3.0, run_start_s=0.8)
    humanoid, caster = gaits.mortal(builder, humanoid, caster)
    return [
        maker.table(HUMANOID_TABLE, humanoid, {MAGIC: caster}),
        maker.table(DRUDGE_TABLE, drudge),
        maker.table(OLTHOI_TABLE, olthoi),
        maker.table(CREATURE_TABLE, unknown),
        maker.table(FIXED_TABLE, fixed),
        maker.table(RABBIT_TABLE, rabbit),
    ]


def _setup(id: int, *, radius: float, height: float, sphere_radius: float) -> Setup:
    """No parts: a sphere at the feet, another at the head, and everything held at the root.

    The spheres collide. MoveTo and sticky measure their gaps from `radius`.
    """
    levels = sorted({sphere_radius, height - sphere_radius})
    return Setup(
        id,
        parts=[],
        placements={},
        holdings=dict.fromkeys(range(HOLDING_LOCATIONS), Holding(-1, Frame(zero(), identity()))),
        cylinders=[],
        spheres=[Sphere((0.0, 0.0, level), sphere_radius) for level in levels],
        sorting_sphere=Sphere((0.0, 0.0, height / 2), height / 2),
        height=height,
        radius=radius,
        step_up=STEP_UP_M,
        step_down=STEP_DOWN_M,
    )
