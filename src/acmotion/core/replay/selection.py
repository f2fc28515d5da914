"""The objects and the stretch of time that someone wants from a replay."""

from typing import Final, final

from acmotion.core.replay.tracked_object import TrackedObject

PLAYER_WORD: Final = "player"


@final
class ObjectFilter:
    """An object as it was asked for. A word such as "Bee" is both a name and an id."""

    def __init__(self, text: str, id: int | None) -> None:
        self.text: Final = text
        self.id: Final = id
        self._name: Final = text.strip().casefold()

    def fits(self, id: int, name: str, is_local: bool) -> bool:
        if id == self.id or (is_local and self._name == PLAYER_WORD):
            return True
        folded = name.casefold()
        # The server marks an administrator's name with a plus.
        return name != "" and (folded == self._name or folded == "+" + self._name)


@final
class Selection:
    """With no filters, every object is chosen."""

    def __init__(self, filters: list[ObjectFilter], start: float, end: float) -> None:
        self.filters: Final = filters
        self.start: Final = start
        self.end: Final = end

    def covers(self, time: float) -> bool:
        return self.start <= time <= self.end

    def chooses(self, tracked: TrackedObject) -> bool:
        return self.wants(tracked.id, tracked.name, tracked.is_local)

    def wants(self, id: int, name: str, is_local: bool) -> bool:
        for wanted in self.filters:
            if wanted.fits(id, name, is_local):
                return True
        return not self.filters
