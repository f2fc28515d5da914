"""What a profile measures, and the samples that are pooled for each measure."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import StrEnum

from acmotion.core.replay.histogram import Histogram


class Unit(StrEnum):
    SECONDS = "s"  # This and the next are medians.
    METRES = "m"
    SHARE = "share"
    PER_MINUTE = "per_minute"
    FLAGS = "flags"


@dataclass(frozen=True)
class Measure:
    """Two values that are both well under `floor` count as alike, whatever their ratio."""

    label: str
    unit: Unit
    floor: float


MOVERS = {"own_player": "own player", "other_players": "other players", "creatures": "creatures"}
MOVE_TOS = {"chase": "Creature's chase", "errand": "Creature's errand", "player": "Player's MoveTo"}
MOVE_TO_MEASURES = {
    "flags": ("flags", Unit.FLAGS, 1.0),
    "distance_to_object": ("distance to object", Unit.METRES, 1.0),
    "min_distance": ("min distance", Unit.METRES, 1.0),
    "fail_distance": ("fail distance", Unit.METRES, 1.0),
    "walk_run_threshold": ("walk-run threshold", Unit.METRES, 1.0),
    "way_to_go": ("way to go when sent", Unit.METRES, 20.0),
    "reissued": ("share that repeat the last", Unit.SHARE, 1.0),
    "reissue_interval": ("time between repeats", Unit.SECONDS, 1.0),
}
MEASURES = {
    **{
        f"position_interval.{who}.{state}": Measure(
            f"Time between positions: {words}, {state.replace('_', ' ')}", Unit.SECONDS, 0.1
        )
        for who, words in MOVERS.items()
        for state in ("moving", "at_rest")
    },
    "echo_delay": Measure("Delay of the echo of the player's keys", Unit.SECONDS, 0.25),
    **{
        f"move_to.{group}.{name}": Measure(f"{words}: {label}", unit, floor)
        for group, words in MOVE_TOS.items()
        for name, (label, unit, floor) in MOVE_TO_MEASURES.items()
    },
    "sticky_attacks.creatures": Measure("Attacks that stick: creatures'", Unit.SHARE, 1.0),
    "sticky_attacks.players": Measure("Attacks that stick: players'", Unit.SHARE, 1.0),
    "forced_positions": Measure("Forced positions a minute", Unit.PER_MINUTE, 1.0),
    "lost_datagrams": Measure("Datagrams that the link lost", Unit.SHARE, 0.05),
    "resent_datagrams": Measure("Datagrams that were resends", Unit.SHARE, 0.05),
}


class Samples:
    """Any number of captures can add to one of these. The keys are those of MEASURES."""

    def __init__(self) -> None:
        self.captures: list[str] = []
        self.values: defaultdict[str, Histogram] = defaultdict(Histogram)
        self.flags: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self.hits: Counter[str] = Counter()
        self.chances: Counter[str] = Counter()
        self.seconds = 0.0

    def count(self, name: str, hits: int, chances: int = 1) -> None:
        self.hits[name] += hits
        self.chances[name] += chances
