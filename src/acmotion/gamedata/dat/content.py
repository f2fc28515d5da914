"""The engine's content from a pair of DAT files, decoded on first use and cached within bounds."""

import warnings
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
from acmotion.errors import GameFilesWarning, InputError
from acmotion.gamedata.dat import animations, land, meshes, setups, textures
from acmotion.gamedata.dat.container import (
    ITERATION_ID,
    SURFACE_KIND,
    DataSet,
    DatFile,
    OddRecordError,
)
from acmotion.gamedata.dat.cursor import Cursor, DamageError
from acmotion.gamedata.dat.region import Region, read_iteration, read_region, read_scene
from acmotion.support.files import StrPath
from acmotion.support.values import hex_id

T = TypeVar("T")

REGION_ID = 0x13000000
TERRAIN_RECORD = 0xFFFF
INFO_RECORD = 0xFFFE
CACHED_TEXTURES = 32
CACHED_LARGE_RECORDS = 512  # of each kind; the retail human has 321 animations
CACHED_SMALL_RECORDS = 2048
CACHED_ROOMS = 8192  # The largest retail dungeon has about 4,200.


class Kind(IntEnum):
    """The top byte of an id in the portal file."""

    MODEL = 0x01
    SETUP = 0x02
    ANIMATION = 0x03
    PALETTE = 0x04
    SURFACE_TEXTURE = 0x05
    TEXTURE = 0x06
    SURFACE = SURFACE_KIND
    MOTION_TABLE = 0x09
    ENVIRONMENT = 0x0D
    DEGRADE_INFO = 0x11
    SCENE = 0x12


def warn_of_oddity(problem: str) -> None:
    warnings.warn(f"{problem}. It is treated as absent.", GameFilesWarning, stacklevel=2)


class DatContent(Content):
    """A record that is absent is None. So is one that makes no sense, and `on_oddity` is told once.

    Damage to a file itself, such as being cut off, raises InputError.
    """

    def __init__(
        self,
        portal_path: StrPath,
        cell_path: StrPath,
        on_oddity: Callable[[str], None] = warn_of_oddity,
    ) -> None:
        self.portal = DatFile(portal_path, DataSet.PORTAL)
        try:
            self.cell = DatFile(cell_path, DataSet.CELL)
        except InputError:
            self.portal.close()
            raise
        self.folder = self.portal.path.parent
        self.odd_records: set[tuple[DatFile, int]] = set()
        self._on_oddity = on_oddity
        large, small = CACHED_LARGE_RECORDS, CACHED_SMALL_RECORDS
        read_setup = partial(setups.read_setup, find_model=self._model)
        self.environment = self._cached(Kind.ENVIRONMENT, meshes.read_environment, large)
        self.gfx_obj = self._cached(Kind.MODEL, meshes.read_gfx_obj, small)
        self.degrade_info = self._cached(Kind.DEGRADE_INFO, textures.read_degrade_info, small)
        self.surface = self._cached(Kind.SURFACE, textures.read_surface, small)
        self.texture_id = self._cached(Kind.SURFACE_TEXTURE, textures.read_surface_texture, small)
        self.texture = self._cached(Kind.TEXTURE, textures.read_texture, CACHED_TEXTURES)
        self.palette = self._cached(Kind.PALETTE, textures.read_palette, large)
        self._animation = self._cached(Kind.ANIMATION, animations.read_animation, large)
        self._motion_table = self._cached(Kind.MOTION_TABLE, animations.read_motion_table, large)
        self._scene = self._cached(Kind.SCENE, read_scene, small)
        self._setup = self._cached(Kind.SETUP, read_setup, small)
        self._landblock = lru_cache(large)(self._read_landblock)
        self._room = lru_cache(CACHED_ROOMS)(self._read_room)

    def __repr__(self) -> str:
        return f"DatContent({str(self.portal.path)!r}, {str(self.cell.path)!r})"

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
        return [] if self.region is None else self.region.scenes(terrain_type, slot)

    def scene(self, id: int) -> list[SceneItem]:
        return self._scene(id) or []

    def iterations(self) -> tuple[int | None, int | None]:
        """The versions of the portal file and of the cell file."""
        return (
            self._decode(self.portal, ITERATION_ID, read_iteration),
            self._decode(self.cell, ITERATION_ID, read_iteration),
        )

    @cached_property
    def has_textures(self) -> bool:
        first = Kind.SURFACE_TEXTURE << 24
        return any(self.portal.ids(first, first | 0xFFFFFF))

    @cached_property
    def region(self) -> Region | None:
        if self.portal.record(REGION_ID) is None:
            raise InputError(f"{self.portal.path}: lacks record {hex_id(REGION_ID)}, the region")
        return self._decode(self.portal, REGION_ID, read_region)

    def block_info(self, id: int) -> land.BlockInfo | None:
        return self._decode(self.cell, id << 16 | INFO_RECORD, land.read_block_info)

    def stored_room(self, cell: int) -> tuple[land.EnvCell, meshes.RoomShape] | None:
        stored = self._decode(self.cell, cell, land.read_env_cell) if is_room(cell) else None
        shapes = None if stored is None else self.environment(stored.environment)
        if stored is None or shapes is None:
            return None

        def with_shape() -> tuple[land.EnvCell, meshes.RoomShape]:
            if stored.shape_key not in shapes:
                raise DamageError(f"{hex_id(stored.environment)} has no shape {stored.shape_key}")
            return stored, shapes[stored.shape_key]

        return self._unless_odd(self.cell, cell, with_shape)

    def _cached(
        self, kind: Kind, read: Callable[[Cursor, int], T], size: int
    ) -> Callable[[int], T | None]:
        @lru_cache(size)
        def find(id: int) -> T | None:
            return self._decode(self.portal, id, read) if id >> 24 == kind else None

        return find

    def _decode(self, file: DatFile, id: int, read: Callable[[Cursor, int], T]) -> T | None:
        return self._unless_odd(file, id, lambda: file.decode(id, read))

    def _unless_odd(self, file: DatFile, id: int, make: Callable[[], T]) -> T | None:
        if (file, id) in self.odd_records:
            return None
        try:
            with file.blaming(id):
                return make()
        except OddRecordError as error:
            self.odd_records.add((file, id))
            problem = str(error)
        self._on_oddity(problem)
        return None

    def _model(self, id: int) -> Model | None:
        found = self.gfx_obj(id)
        return None if found is None else found.model

    def _read_landblock(self, id: int) -> Landblock | None:
        terrain = self._decode(self.cell, id << 16 | TERRAIN_RECORD, land.read_terrain)
        if terrain is None or self.region is None:
            return None
        info = self.block_info(id) if terrain.has_info else None
        heights = [self.region.heights[level] for level in terrain.levels]
        return Landblock(id, heights, terrain.kinds, *(info or land.BlockInfo([], [], 0)))

    def _read_room(self, cell: int) -> Room | None:
        found = self.stored_room(cell)
        return found and self._unless_odd(self.cell, cell, lambda: land.build_room(*found))
