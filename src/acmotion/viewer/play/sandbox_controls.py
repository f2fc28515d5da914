"""The sandbox's side of play: the link's faults, the places, and keeping the watcher in sight."""

from contextlib import suppress
from math import cos, radians, sin

from acmotion.errors import AcmotionError
from acmotion.live.api import Client, Sandbox
from acmotion.live.ticker import shared_ticker
from acmotion.values.position import Position

FIRST_PLACE = "house"
WATCHER_AHEAD_M = 2.5
WATCHER_ASIDE_M = 1.3
WATCHER_REACH_M = 80.0  # a client stops simulating what is more than 96 m away


class SandboxControls:
    def __init__(self, sandbox: Sandbox, driver: Client, watcher: Client) -> None:
        self.sandbox = sandbox
        self.wanted_place: str | None = None
        self._driver = driver.player
        self._watcher = watcher.player

    async def go_to(self, name: str) -> None:
        place = self.sandbox.places[name]
        await self.sandbox.teleport(self._driver.object_id, place)
        await self.sandbox.teleport(self._watcher.object_id, _facing(place))

    async def run(self) -> None:
        while True:
            await shared_ticker().next_frame()
            name, self.wanted_place = self.wanted_place, None
            here = self._driver.position
            with suppress(AcmotionError):  # a bad enough link can lose a teleport; try again later
                if name is not None:
                    await self.go_to(name)
                elif here.distance_to(self._watcher.position) > WATCHER_REACH_M:
                    await self.sandbox.teleport(self._watcher.object_id, here)


def _facing(place: Position) -> Position:
    """A little way ahead of a place and to its right, looking back at it."""
    east, north = sin(radians(place.heading)), cos(radians(place.heading))
    spot = place.moved(
        east=WATCHER_AHEAD_M * east + WATCHER_ASIDE_M * north,
        north=WATCHER_AHEAD_M * north - WATCHER_ASIDE_M * east,
    )
    return Position(spot.cell, spot.origin, spot.heading_to(place))
