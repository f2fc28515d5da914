"""Which game data a job runs on. It is chosen once, where the arguments are read."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from acmotion.core.collision.level_floor import LevelFloor
from acmotion.core.inbound.client_world import ClientWorld
from acmotion.core.world.world import World
from acmotion.gamedata.nominal.content import BackedContent, NominalContent, nominal_content
from acmotion.gamedata.nominal.model_choice import NominalModelChooser

if TYPE_CHECKING:
    from acmotion.gamedata.dat.content import DatContent


@dataclass(frozen=True)
class GameData:
    """With no `files`, it is the nominal tables alone. `name` is for messages."""

    files: "DatContent | None"
    name: str = "the nominal tables"
    is_proving_ground: bool = False
    was_found: bool = False  # The user did not name these files for this job.

    @property
    def nominal(self) -> NominalContent:
        return nominal_content()

    @property
    def may_be_shared(self) -> bool:
        """Whether its models are ours to give away, as the game's are not."""
        return self.is_proving_ground

    def open_world(self, now: float = 0.0) -> ClientWorld:
        """An empty world for a server's objects, with nominal ones for what the files lack."""
        if self.files is None:
            world = World(self.nominal, LevelFloor(), now)
        else:
            from acmotion.core.collision.geometry import Geometry  # Only files need it loaded.

            content = BackedContent(self.files, self.nominal)
            world = World(content, Geometry(content, floor_where_missing=True), now)
        return ClientWorld(world, NominalModelChooser(world.context.content))


@dataclass(frozen=True)
class GameFiles(GameData):
    """Game data that has files, as scenarios and the sandbox need."""

    files: "DatContent"
