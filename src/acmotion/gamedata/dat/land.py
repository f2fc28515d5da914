"""The records of the cell file: LandBlock, LandBlockInfo and EnvCell."""

from dataclasses import dataclass
from typing import NamedTuple

from acmotion.core.content.land import OUTDOORS, Building, Doorway, Fixture, Portal, Room
from acmotion.core.content.shapes import Plane, plane_through
from acmotion.core.space.cells import FIRST_ROOM, LAST_ROOM
from acmotion.core.space.position import Frame
from acmotion.core.space.vector import negate
from acmotion.gamedata.dat.cursor import Cursor, DamageError
from acmotion.gamedata.dat.meshes import RoomShape

VERTICES = 81
MOST_ROOMS = LAST_ROOM - FIRST_ROOM + 1
BLOCK_MASK = 0xFFFF0000
NONE = 0xFFFF
FIRST_SURFACE_ID = 0x08000000
FIRST_ENVIRONMENT_ID = 0x0D000000

HAS_RESTRICTIONS = 1  # of a landblock
SEEN_FROM_OUTSIDE = 1  # of a room
HAS_FIXTURES = 2
HAS_RESTRICTION = 8
FACES_THE_ROOM = 2  # of a portal
LEADS_OUTDOORS = 4


class Terrain(NamedTuple):
    has_info: bool
    kinds: list[int]
    levels: list[int]  # indices into the region's heights


class BlockInfo(NamedTuple):
    fixtures: list[Fixture]
    buildings: list[Building]
    room_count: int


class StoredPortal(NamedTuple):
    flags: int
    polygon: int
    other_cell: int
    other_portal: int


@dataclass(frozen=True)
class EnvCell:
    id: int
    seen_from_outside: bool
    surfaces: list[int]
    environment: int
    shape_key: int
    frame: Frame
    portals: list[StoredPortal]
    visible: list[int]
    fixtures: list[Fixture]


def read_terrain(cursor: Cursor, id: int) -> Terrain:
    has_info = cursor.u32() != 0
    terrain = Terrain(has_info, cursor.integers("H", VERTICES), cursor.integers("B", VERTICES))
    cursor.align()
    return terrain


def read_block_info(cursor: Cursor, id: int) -> BlockInfo:
    room_count = cursor.u32()
    if room_count > MOST_ROOMS:
        raise DamageError(f"it counts {room_count} rooms, of at most {MOST_ROOMS}")
    fixtures = cursor.list_of(_read_fixture)
    building_count, flags = cursor.fields("2H")
    buildings = [_read_building(cursor, id & BLOCK_MASK) for _ in range(building_count)]
    if flags & HAS_RESTRICTIONS:  # who may enter a house is the server's business
        restriction_count, _buckets = cursor.fields("2H")
        cursor.take(8 * restriction_count)
    return BlockInfo(fixtures, buildings, room_count)


def read_env_cell(cursor: Cursor, id: int) -> EnvCell:
    flags, _id_again, surface_count, portal_count, visible_count = cursor.fields("IIBBH")
    cell = EnvCell(
        id,
        seen_from_outside=bool(flags & SEEN_FROM_OUTSIDE),
        surfaces=[FIRST_SURFACE_ID + low for low in cursor.integers("H", surface_count)],
        environment=FIRST_ENVIRONMENT_ID + cursor.u16(),
        shape_key=cursor.u16(),
        frame=cursor.static_frame(),
        portals=[StoredPortal(*row) for row in cursor.rows("4H", portal_count)],
        visible=[id & BLOCK_MASK | low for low in cursor.integers("H", visible_count)],
        fixtures=cursor.list_of(_read_fixture) if flags & HAS_FIXTURES else [],
    )
    if flags & HAS_RESTRICTION:
        cursor.take(4)
    return cell


def build_room(cell: EnvCell, shape: RoomShape) -> Room:
    portals = [_portal(stored, cell.id & BLOCK_MASK, shape) for stored in cell.portals]
    return Room(
        cell.id,
        cell.frame,
        shape.tree,
        shape.bounds,
        portals,
        cell.visible,
        cell.seen_from_outside,
        cell.fixtures,
    )


def _portal(stored: StoredPortal, block: int, shape: RoomShape) -> Portal:
    polygon = shape.mesh.polygons.get(stored.polygon)
    if polygon is None:
        raise DamageError(f"a portal names polygon {stored.polygon}, which its shape lacks")
    plane = plane_through(polygon.corners)
    if stored.flags & FACES_THE_ROOM:
        plane = Plane(negate(plane.normal), -plane.d)
    leads_outdoors = stored.flags & LEADS_OUTDOORS or stored.other_cell == NONE
    return Portal(plane, OUTDOORS if leads_outdoors else block | stored.other_cell, polygon.corners)


def _read_fixture(cursor: Cursor) -> Fixture:
    return Fixture(cursor.u32(), cursor.static_frame())


def _read_building(cursor: Cursor, block: int) -> Building:
    setup_id, frame, _leaf_count = cursor.u32(), cursor.static_frame(), cursor.u32()
    doorways = []
    for _ in range(cursor.count()):
        _flags, room, portal, visible_count = cursor.fields("4H")
        cursor.take(2 * visible_count)
        cursor.align()
        if portal != NONE:
            doorways.append(Doorway(block | room, portal))
    return Building(setup_id, frame, doorways)
