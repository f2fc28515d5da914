"""A scenario with more or fewer entities, at the same density."""

import copy
from typing import Any

from acmotion.core.content.land import Landblock
from acmotion.gamedata.dat.content import DatContent
from acmotion.gamedata.find import proving_ground

FIRST_COLUMN = 0xA8  # of the proving ground's three by three landblocks
COLUMNS_APART = 4


class WideWorld(DatContent):
    """The proving ground's outdoor patch again and again to the east, without its house."""

    def __init__(self) -> None:
        folder = proving_ground().files.folder
        super().__init__(folder / "client_portal.dat", folder / "client_cell_1.dat")

    def landblock(self, id: int) -> Landblock | None:
        patch = ((id >> 8) - FIRST_COLUMN) // COLUMNS_APART
        block = super().landblock(id - (max(0, patch) * COLUMNS_APART << 8))
        if block is None or patch <= 0:
            return block
        return Landblock(id, block.heights, block.terrain, block.fixtures, [], 0)


def widen(scenario: dict[str, Any], times: int) -> dict[str, Any]:
    """The scenario's entities and events in each of so many patches."""
    ids_apart = max(entity["id"] for entity in scenario["entities"])
    wide: dict[str, Any] = scenario | {"entities": [], "events": []}
    for patch in range(times):
        for part, key in (("entities", "id"), ("events", "entity")):
            for item in copy.deepcopy(scenario[part]):
                item[key] += patch * ids_apart
                if "position" in item:
                    cell = int(item["position"]["cell"], 16) + (patch * COLUMNS_APART << 24)
                    item["position"]["cell"] = f"0x{cell:08X}"
                wide[part].append(item)
    wide["events"].sort(key=lambda event: event["tick"])
    return wide


def narrow(scenario: dict[str, Any], times: int) -> dict[str, Any]:
    """Only the entities that start in the first cells, and their events."""
    by_cell = sorted(scenario["entities"], key=lambda entity: int(entity["position"]["cell"], 16))
    kept = {entity["id"] for entity in by_cell[: len(by_cell) // times]}
    return scenario | {
        "entities": [entity for entity in scenario["entities"] if entity["id"] in kept],
        "events": [event for event in scenario["events"] if event["entity"] in kept],
    }
