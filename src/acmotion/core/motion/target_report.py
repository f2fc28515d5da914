"""What a watched object tells its watchers."""

from typing import Final, final

from acmotion.core.space.position import Position

UNDEFINED: Final = 0
PRESENT: Final = 1
LEFT_WORLD: Final = 2
TELEPORTED: Final = 3
TIMED_OUT: Final = 6


@final
class TargetReport:
    def __init__(self, target_id: int, status: int, actual: Position, predicted: Position) -> None:
        self.target_id: Final = target_id
        self.status: Final = status
        self.actual: Final = actual
        self.predicted: Final = predicted
