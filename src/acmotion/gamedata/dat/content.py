"""The engine's content from a pair of DAT files, decoded on first use and cached within bounds."""

from collections.abc import Callable
from enum import IntEnum
from functools import cached_property, lru_cache, partial
from typing import TypeVar

from acmotion.core.content.animation import Animation
from acmotion.core.content.land import Landblock, Room, SceneItem
from acmotion.core.content.motion_table import MotionTable
from acmotion.core.content.setup import Model, Setup
from acmotion.core.content.source import Content
from acmotion.core.space.cells import is_room
from acmotion.errors import InputError
from acmotion.gamedata.dat import animations, land, meshes, region, setups
from acmotion.gamedata.dat.container import ITERATION_ID, SURFACE_KIND, DataSet, DatFile
from acmotion.gamedata.dat.cursor import Cursor, DamageError
from acmotion.gamedata.dat.faces import Face, faces_of
from acmotion.support.files import StrPath
from acmotion.support.values import hex_id

T = TypeVar("T")

REGION_ID = 0x13000000
TERRAIN_RECORD = 0xFFFF
INFO_RECORD = 0xFFFE
CACHED_LARGE_RECORDS = 512  # of each kind; the retail human has 321 animations
CACHED_SMALL_RECORDS = 2048


class Kind(IntEnum):
    """The top byte of an id in the portal file."""

    MODEL = 0x01
    SETUP = 0x02
    ANIMATION = 0x03
    SURFACE = SURFACE_KIND
    MOTION_TABLE = 0x09
    ENVIRONMENT = 0x0D
    SCENE = 0x12


class DatContent(Content):
    """A record that is absent is None; one that is damaged raises InputError."""

    def __init__(self, portal_path: StrPath, cell_path: StrPath) -> None:
        self._portal = DatFile(portal_path, DataSet.PORTAL)
        self._cell = DatFile(cell_path, DataSet.CELL)
        self.folder = self._portal.path.parent
        large, small = CACHED_LARGE_RECORDS, CACHED_SMALL_RECORDS
        read_setup = partial(setups.read_setup, find_model=self._model)
        self._animation = self._cached(Kind.ANIMATION, animations.read_animation, large)
        self._motion_table = self._cached(Kind.MOTION_TABLE, animations.read_motion_table, large)
        self._environment = self._cached(Kind.ENVIRONMENT, meshes.read_environment, large)
        self._gfx_obj = self._cached(Kind.MODEL, meshes.read_gfx_obj, small)
        self._surface = self._cached(Kind.SURFACE, meshes.read_surface, small)
        self._scene = self._cached(Kind.SCENE, region.read_scene, small)
        self._setup = self._cached(Kind.SETUP, read_setup, small)
        self._landblock = lru_cache(large)(self._read_landblock)
        self._room = lru_cache(small)(self._read_room)

    def __repr__(self) -> str:
        return f"DatContent({str(self._portal.path)!r}, {str(self._cell.path)!r})"

    def animation(self, id: int) -> Animation | None:
        return self._animation(id)

    def motion_table(self, id: int) -> MotionTable | None:
        return self._motion_table(id)

    def setup(self, id: int) -> Setup | None:
        model = self._model(id)
        return self._setup(id) if model is None else setups.bare_setup(model)

    def landblock(self, id: int) -> Landblock | None:
        return self._landblock(id)

    def room(self, cell: int) -> Room | None:
        return self._room(cell)

    def scenes(self, terrain_type: int, slot: int) -> list[int]:
        return self._region.scenes(terrain_type, slot)

    def scene(self, id: int) -> list[SceneItem]:
        return self._scene(id) or []

    def iterations(self) -> tuple[int | None, int | None]:
        """The versions of the portal file and of the cell file."""
        return (
            self._portal.decode(ITERATION_ID, region.read_iteration),
            self._cell.decode(ITERATION_ID, region.read_iteration),
        )

    def model_faces(self, model_id: int) -> list[Face]:
        """What to draw for one part of a setup, in the part's own frame and unscaled."""
        model = self._gfx_obj(model_id)
        if model is None:
            return []
        return faces_of(model.mesh, [self._surface(id) for id in model.surfaces])

    def room_faces(self, cell: int) -> list[Face]:
        """What to draw for a room, in the room's own frame. Its faces look inwards."""
        found = self._stored_room(cell)
        if found is None:
            return []
        stored, shape = found
        surfaces = [self._surface(id) for id in stored.surfaces]
        return faces_of(shape.mesh, surfaces, shape.portal_polygons)

    def _cached(
        self, kind: Kind, read: Callable[[Cursor, int], T], size: int
    ) -> Callable[[int], T | None]:
        @lru_cache(size)
        def find(id: int) -> T | None:
            return self._portal.decode(id, read) if id >> 24 == kind else None

        return find

    @cached_property
    def _region(self) -> region.Region:
        found = self._portal.decode(REGION_ID, region.read_region)
        if found is None:
            raise InputError(f"{self._portal.path}: lacks record {hex_id(REGION_ID)}, the region")
        return found

    def _model(self, id: int) -> Model | None:
        found = self._gfx_obj(id)
        return None if found is None else found.model

    def _read_landblock(self, id: int) -> Landblock | None:
        terrain = self._cell.decode(id << 16 | TERRAIN_RECORD, land.read_terrain)
        if terrain is None:
            return None
        info = None
        if terrain.has_info:
            info = self._cell.decode(id << 16 | INFO_RECORD, land.read_block_info)
        heights = [self._region.heights[level] for level in terrain.levels]
        return Landblock(id, heights, terrain.kinds, *(info or land.BlockInfo([], [], 0)))

    def _read_room(self, cell: int) -> Room | None:
        found = self._stored_room(cell)
        with self._cell.blaming(cell):
            return None if found is None else land.build_room(*found)

    def _stored_room(self, cell: int) -> tuple[land.EnvCell, meshes.RoomShape] | None:
        stored = self._cell.decode(cell, land.read_env_cell) if is_room(cell) else None
        shapes = None if stored is None else self._environment(stored.environment)
        if stored is None or shapes is None:
            return None
        with self._cell.blaming(cell):
            if stored.shape_key not in shapes:
                raise DamageError(f"{hex_id(stored.environment)} has no shape {stored.shape_key}")
        return stored, shapes[stored.shape_key]
