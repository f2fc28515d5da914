"""Floors where there is no geometry: one-metre tiles around wherever something has stood."""

from math import floor

from acmotion.core.space.cells import landblock_of
from acmotion.core.space.vector import Vec

STOREY_M = 2.0  # footfalls closer in height than this are on one floor
REACH = 2  # tiles, each way from a footfall
SURROUNDINGS = sorted(
    (
        (east, north)
        for east in range(-REACH, REACH + 1)
        for north in range(-REACH, REACH + 1)
        if 0 < abs(east) + abs(north) < 2 * REACH
    ),
    key=lambda step: step[0] ** 2 + step[1] ** 2,
)

Tile = tuple[int, int, int]  # landblock, metres east, metres north


class Floors:
    def __init__(self) -> None:
        self._trodden: dict[Tile, list[float]] = {}
        self._laid: dict[Tile, list[float]] = {}
        self._fresh: list[tuple[Tile, int]] = []

    def tread(self, cell: int, origin: Vec) -> None:
        x, y, z = origin
        tile = landblock_of(cell), floor(x), floor(y)
        heights = self._trodden.setdefault(tile, [])
        for index, height in enumerate(heights):
            if abs(height - z) < STOREY_M:
                heights[index] = min(height, z)  # The lowest wins, so no feet are under the floor.
                return
        self._fresh.append((tile, len(heights)))
        heights.append(z)

    def take(self) -> dict[int, list[Vec]]:
        """Return the new tiles, by landblock. Each has the height of the nearest footfall."""
        footfalls = [(tile, self._trodden[tile][index]) for tile, index in self._fresh]
        self._fresh = []
        tiles: dict[int, list[Vec]] = {}
        for east, north in [(0, 0), *SURROUNDINGS]:
            for (block, x, y), z in footfalls:
                heights = self._laid.setdefault((block, x + east, y + north), [])
                for height in heights:
                    if abs(height - z) < STOREY_M:
                        break
                else:
                    heights.append(z)
                    tiles.setdefault(block, []).append((x + east, y + north, z))
        return tiles
