"""How far each position report was from its prediction."""

from typing import Final, final

from acmotion.core.replay.histogram import Histogram
from acmotion.core.replay.observer import Observer, Step
from acmotion.core.replay.selection import Selection


@final
class Accuracy(Observer):
    """The errors, in the groups of docs/spec/nominal.md §4."""

    def __init__(self, selection: Selection) -> None:
        super().__init__()
        self.local: Final = Histogram()
        self.remote: Final = Histogram()
        self.still: Final = Histogram()
        self._selection: Final = selection

    def on_message(self, step: Step) -> None:
        tracked = step.tracked
        fix = step.fix
        if tracked is None or fix is None or not fix.is_scored():
            return
        from_server = step.record.from_server
        is_animated = tracked.is_described and bool(tracked.description.physics.motion_table)
        is_wanted = tracked.is_chosen and self._selection.covers(step.time)
        if is_wanted and (is_animated or not from_server):
            moving = self.remote if from_server else self.local
            (moving if fix.has_moved() else self.still).add(fix.error)
