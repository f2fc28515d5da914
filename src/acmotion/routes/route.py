"""A route as users hold it, whether it was read, planned or recorded."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from math import dist
from os import PathLike
from pathlib import Path

from acmotion.core.space.vector import Vec
from acmotion.errors import InputError
from acmotion.routes import nav_file
from acmotion.routes.nodes import LONGEST_LEG_M, RouteKind, RouteNode, kind_among, teleports
from acmotion.support.files import StrPath, replacing
from acmotion.support.text import counted
from acmotion.values.position import Position


@dataclass(frozen=True, init=False, repr=False)
class Route:
    """Nodes in order. A position or a `/loc` line among them is a point.

    A route of kind `follow` has a leader, and no nodes.
    """

    nodes: tuple[RouteNode, ...]
    kind: RouteKind
    leader_name: str
    leader_id: int

    def __init__(
        self,
        nodes: Iterable[RouteNode | Position | str] = (),
        kind: RouteKind | str = RouteKind.ONCE,
        *,
        leader_name: str = "",
        leader_id: int = 0,
    ) -> None:
        kind = kind_among(RouteKind, kind, "route")
        made = tuple(
            each if isinstance(each, RouteNode) else RouteNode.point(each) for each in nodes
        )
        if made and kind == RouteKind.FOLLOW:
            raise InputError("a route that follows someone has no nodes")
        vars(self).update(nodes=made, kind=kind, leader_name=leader_name, leader_id=leader_id)

    def __repr__(self) -> str:
        if self.kind == RouteKind.FOLLOW:
            return f"<Route, follow {self.leader_name!r}>"
        return f"<Route, {self.kind}, {counted(len(self.nodes), 'node')}, {self.length_m:.1f} m>"

    @property
    def length_m(self) -> float:
        """From point to point, and back to the first if it is circular. Teleports count nothing."""
        return float(sum(dist(*leg) for points in stretches_of(self) for leg in pairwise(points)))

    def write(self, file: StrPath) -> None:
        """Save it as a VTank `.nav` file."""
        contents = nav_file.Contents(self.kind, self.nodes, self.leader_name, self.leader_id)
        data = nav_file.compose(contents)
        nav_file.parse(data, f"{file} was not written: its text would be wrong")
        with replacing(file) as scratch:
            scratch.write_bytes(data)


def stretches_of(route: Route) -> list[list[Vec]]:
    """The points of a route in metres, from each teleport to the next."""
    nodes = route.nodes
    if route.kind == RouteKind.CIRCULAR:
        first = next((index for index, node in enumerate(nodes) if node.is_place), 0)
        nodes += nodes[: first + 1]
    stretches: list[list[Vec]] = [[]]
    for node in nodes:
        point, points = node.world_coordinates, stretches[-1]
        if teleports(node) or (
            node.is_place and points and dist(points[-1], point) > LONGEST_LEG_M
        ):
            stretches.append([])
        if node.is_place:
            stretches[-1].append(point)
    return [points for points in stretches if points]


def read_route(file: StrPath) -> Route:
    """Read a VTank `.nav` file."""
    given: object = file  # users' scripts are seldom type-checked
    if not isinstance(given, str | PathLike):
        raise InputError(f"a route is a file's name, or Route(places), not {type(given).__name__}")
    try:
        with Path(file).open("rb") as stream:
            data = stream.read(nav_file.LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from None
    kind, nodes, leader_name, leader_id = nav_file.parse(data, str(file))
    return Route(nodes, kind, leader_name=leader_name, leader_id=leader_id)
