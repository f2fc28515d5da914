"""The order in which a route's nodes are taken, and what its points mean on the map."""

from collections.abc import Iterable, Iterator
from itertools import chain, cycle, groupby, islice
from math import dist
from typing import NamedTuple

from acmotion.core.player.controller import FULL_CHARGE_S
from acmotion.core.space.cells import NOWHERE
from acmotion.core.space.vector import Vec
from acmotion.navigation.journey import Stop
from acmotion.navigation.legs import Frames, Legs
from acmotion.navigation.planner import POINT_SLACK_M, Place
from acmotion.routes.nodes import LONGEST_LEG_M, RouteKind, RouteNode, RouteNodeKind
from acmotion.routes.route import Route


class Entry(NamedTuple):
    number: int  # from 1, in the file
    node: RouteNode

    @property
    def label(self) -> str:
        return f"node {self.number} ({self.node.kind}): "

    def stop(self) -> Stop:
        place = Place(NOWHERE, self.node.world_coordinates, is_loose=True)
        return Stop(place, POINT_SLACK_M, self.label)


def one_lap(route: Route) -> list[Entry]:
    """A linear route's lap is there and back, up to the node that it began with."""
    entries = [Entry(number, node) for number, node in enumerate(route.nodes, 1)]
    return entries + entries[-2:0:-1] if route.kind == RouteKind.LINEAR else entries


def entries_from(route: Route, here: Vec, laps: int | None) -> Iterator[Entry]:
    """A route that repeats is joined at its nearest point, and any lap ends there."""
    lap = one_lap(route)
    if route.kind == RouteKind.ONCE or not lap:
        return iter(lap)
    places = [index for index, entry in enumerate(lap) if entry.node.is_place]
    first = min(places, key=lambda n: dist(lap[n].node.world_coordinates, here), default=0)
    if (
        places
        and first == places[0]
        and dist(lap[first].node.world_coordinates, here) > LONGEST_LEG_M
    ):
        first = 0  # The nodes before its first point may be how to get there.
    endless = chain(lap[first:], cycle(lap))
    closing = 1 if lap[first].node.is_place else 0
    return endless if laps is None else islice(endless, laps * len(lap) + closing)


def stretches(entries: Iterable[Entry]) -> Iterator[Iterator[Entry]]:
    """Runs of points that need no stop between them. Any other node is a stretch by itself."""
    count = 0
    last: RouteNode | None = None

    def number(entry: Entry) -> int:
        nonlocal count, last
        node = entry.node
        goes_on = last is not None and last.kind == RouteNodeKind.POINT and node.is_place
        count += not (
            goes_on and last is not None and is_walkable_from(last.world_coordinates, node)
        )
        last = node
        return count

    return (group for _, group in groupby(entries, number))


def is_walkable_from(here: Vec, node: RouteNode) -> bool:
    return dist(here, node.world_coordinates) <= LONGEST_LEG_M


def jump(legs: Legs, node: RouteNode) -> Frames:
    """Face a jump node's heading, jump forwards, and come to rest."""
    yield from legs.face(node.heading)
    yield from legs.jump(not node.walk, min(1.0, node.milliseconds / 1000 / FULL_CHARGE_S))
    legs.halt()
    yield
    yield from legs.come_to_rest()
