"""Which of an object's messages from outside a clip's own time it keeps."""

from collections import deque
from collections.abc import Container

from acmotion.core.inbound.inbound import APPLIED
from acmotion.core.replay.observer import Step
from acmotion.core.replay.selection import Selection

NEARBY_STEPS = 2000  # A finding can cite so many messages back from the clip, and on from it.


class ClipSteps:
    """Those that its findings cite, and the last of each type before it."""

    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self._latest: dict[str, Step] = {}
        self._before: deque[Step] = deque(maxlen=NEARBY_STEPS)
        self._after: list[Step] = []

    def add(self, step: Step) -> None:
        if step.time < self._selection.start:
            self._before.append(step)
            if step.outcome == APPLIED:
                self._latest[step.record.message.type] = step
        elif len(self._after) < NEARBY_STEPS:
            self._after.append(step)

    def kept(self, cited_packets: Container[int]) -> tuple[list[Step], list[Step]]:
        """Those before the clip and those after it, in the order in which they came."""
        latest = self._latest.values()
        older = sorted(set(latest).difference(self._before), key=lambda step: step.time)
        before = [s for s in self._before if s in latest or s.record.packet in cited_packets]
        after = [step for step in self._after if step.record.packet in cited_packets]
        return [*older, *before], after
