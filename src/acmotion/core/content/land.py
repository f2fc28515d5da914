"""The static world as stored: landblocks, buildings, rooms and the rules for scenery."""

from typing import Final, final

from acmotion.core.content.shapes import Plane, TreeNode
from acmotion.core.space.position import Frame
from acmotion.core.space.vector import Vec

OUTDOORS: Final = 0  # what a portal leads to, in place of a room's id


@final
class Fixture:
    """A static object: a setup (or a bare model) at a frame in its landblock."""

    def __init__(self, setup_id: int, frame: Frame) -> None:
        self.setup_id: Final = setup_id
        self.frame: Final = frame


@final
class Doorway:
    """A way into a building: a room's full cell id, and an index into that room's portals."""

    def __init__(self, room: int, portal: int) -> None:
        self.room: Final = room
        self.portal: Final = portal


@final
class Building:
    """`doorways` leaves out the portals that cannot be entered."""

    def __init__(self, setup_id: int, frame: Frame, doorways: list[Doorway]) -> None:
        self.setup_id: Final = setup_id
        self.frame: Final = frame
        self.doorways: Final = doorways


@final
class Landblock:
    """`id` is `0xXXYY`. The 81 vertices go by `9 * east + north`; heights are in metres."""

    def __init__(
        self,
        id: int,
        heights: list[float],
        terrain: list[int],
        fixtures: list[Fixture],
        buildings: list[Building],
        room_count: int,
    ) -> None:
        self.id: Final = id
        self.heights: Final = heights
        self.terrain: Final = terrain
        self.fixtures: Final = fixtures
        self.buildings: Final = buildings
        self.room_count: Final = room_count

    def is_dungeon(self) -> bool:
        """Whether it has rooms that no building leads to. It has ground too, which nobody sees."""
        return self.room_count > 0 and not self.buildings


@final
class Portal:
    """An opening in the room's frame. `plane` faces out; `neighbour` is a cell or OUTDOORS."""

    def __init__(self, plane: Plane, neighbour: int, corners: list[Vec]) -> None:
        self.corners: Final = corners
        self.plane: Final = plane
        self.neighbour: Final = neighbour


@final
class Room:
    """An indoor cell. Its volume is what lies in front of every plane of `bounds`.

    `tree`, `bounds` and `portals` are in the room's frame; `frame` and `fixtures` in the
    landblock's. `visible` holds full cell ids.
    """

    def __init__(
        self,
        id: int,
        frame: Frame,
        tree: TreeNode,
        bounds: list[Plane],
        portals: list[Portal],
        visible: list[int],
        seen_from_outside: bool,
        fixtures: list[Fixture],
    ) -> None:
        self.id: Final = id
        self.frame: Final = frame
        self.tree: Final = tree
        self.bounds: Final = bounds
        self.portals: Final = portals
        self.visible: Final = visible
        self.seen_from_outside: Final = seen_from_outside
        self.fixtures: Final = fixtures


@final
class SceneItem:
    """One kind of tree, rock or bush that a scene may put near a terrain vertex."""

    def __init__(
        self,
        setup_id: int,
        base: Frame,
        *,
        frequency: float,
        displace_x: float,
        displace_y: float,
        min_scale: float,
        max_scale: float,
        max_rotation: float,
        min_slope: float,
        max_slope: float,
        aligned: bool,
        is_weenie: bool,
    ) -> None:
        self.setup_id: Final = setup_id
        self.base: Final = base
        self.frequency: Final = frequency
        self.displace_x: Final = displace_x
        self.displace_y: Final = displace_y
        self.min_scale: Final = min_scale
        self.max_scale: Final = max_scale
        self.max_rotation: Final = max_rotation  # degrees
        self.min_slope: Final = min_slope  # a slope here is the z of the terrain's normal
        self.max_slope: Final = max_slope
        self.aligned: Final = aligned
        self.is_weenie: Final = is_weenie  # the server creates it, so the client does not
