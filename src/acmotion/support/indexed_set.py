"""Numbering things, so that each need be written only once."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Item = TypeVar("Item")


class IndexedSet(Generic[Item]):
    """A list that grows, and that holds each thing once."""

    def __init__(self) -> None:
        self._indexes: dict[Hashable, int] = {}
        self._fresh: list[Item] = []

    def index(self, key: Hashable, make: Callable[[], Item]) -> int:
        if key not in self._indexes:
            self._fresh.append(make())
            self._indexes[key] = len(self._indexes)
        return self._indexes[key]

    def take(self) -> list[Item]:
        """Return the items that have been added since the last call."""
        fresh, self._fresh = self._fresh, []
        return fresh
