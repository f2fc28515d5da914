"""The records that hold for the whole map: Region, Scene and Iteration."""

from dataclasses import dataclass

from acmotion.core.content.land import SceneItem
from acmotion.gamedata.dat.cursor import Cursor, DamageError

HAS_SOUNDS = 0x01
HAS_SCENES = 0x02
HAS_SKY = 0x10
HAS_MISCELLANY = 0x200
HEIGHT_LEVELS = 256


@dataclass(frozen=True)
class Region:
    name: str
    heights: tuple[float, ...]  # metres, by the index that a landblock stores
    scene_types: list[list[int]]  # the scenes to choose among
    terrain_types: list[list[int]]  # for each slot, an index into scene_types
    terrain_colours: list[int]  # 0xRRGGBB, as the game's map shows each type

    def scenes(self, terrain_type: int, slot: int) -> list[int]:
        try:
            return self.scene_types[self.terrain_types[terrain_type][slot]]
        except IndexError:  # 0xFFFFFFFF, for one, means none
            return []


def read_region(cursor: Cursor, id: int) -> Region:
    cursor.take(8)  # number and version
    name = cursor.string()
    cursor.take(32)  # the map's dimensions, which never changed
    heights = cursor.measures("a land height", HEIGHT_LEVELS)
    _skip_calendar(cursor)
    parts = cursor.u32()
    if parts & HAS_SKY:
        _skip_sky(cursor)
    if parts & HAS_SOUNDS:
        for _ in range(cursor.count()):
            cursor.take(4)
            cursor.skip_list(20)
    scene_types = cursor.list_of(_read_scene_type) if parts & HAS_SCENES else []
    terrains = cursor.list_of(_read_terrain_type)
    _skip_textures(cursor)
    if parts & HAS_MISCELLANY:
        cursor.take(24)
    colours = [colour for colour, _ in terrains]
    return Region(name, heights, scene_types, [slots for _, slots in terrains], colours)


def read_scene(cursor: Cursor, id: int) -> list[SceneItem]:
    return cursor.list_of(_read_scene_item)


def read_iteration(cursor: Cursor, id: int) -> int:
    """Return how many updates the file has had: 2072 and 982 at the end of retail."""
    total = cursor.u32()
    covered = 0
    while covered < total:
        (item,) = cursor.fields("i")
        if item < 0:
            cursor.take(4)  # the first number of a run
        covered += max(-item, 1)
    return total


def _read_scene_item(cursor: Cursor) -> SceneItem:
    setup_id, base = cursor.u32(), cursor.static_frame()
    frequency, displace_x, displace_y, min_scale, max_scale, max_rotation, min_slope, max_slope = (
        cursor.measures("a number of a scene item", 8)
    )
    aligned, _orient, is_weenie = cursor.fields("3I")
    return SceneItem(
        setup_id,
        base,
        frequency=frequency,
        displace_x=displace_x,
        displace_y=displace_y,
        min_scale=min_scale,
        max_scale=max_scale,
        max_rotation=max_rotation,
        min_slope=min_slope,
        max_slope=max_slope,
        aligned=aligned != 0,
        is_weenie=is_weenie != 0,
    )


def _read_scene_type(cursor: Cursor) -> list[int]:
    cursor.take(4)  # which ambient sounds go with it
    return cursor.id_list()


def _read_terrain_type(cursor: Cursor) -> tuple[int, list[int]]:
    cursor.string()
    return cursor.u32() & 0xFFFFFF, cursor.id_list()


def _skip_calendar(cursor: Cursor) -> None:
    cursor.take(20)
    cursor.string()
    for bytes_before_name in (8, 0, 4):  # times of day, days of the week, seasons
        for _ in range(cursor.count()):
            cursor.take(bytes_before_name)
            cursor.string()


def _skip_sky(cursor: Cursor) -> None:
    cursor.take(16)
    for _ in range(cursor.count()):
        cursor.take(4)
        cursor.string()
        cursor.skip_list(36)
        for _ in range(cursor.count()):
            cursor.take(44)
            cursor.skip_list(24)


def _skip_textures(cursor: Cursor) -> None:
    kind, _size = cursor.fields("2I")
    if kind != 0:
        raise DamageError(f"its terrain textures are of unknown type {kind}")
    for item_size in (8, 8, 8, 44):
        cursor.skip_list(item_size)
