"""What the walker needs of a zip or a 7z."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from contextlib import AbstractContextManager


class Archive(AbstractContextManager["Archive"], ABC):
    """A member is known by its index in `names`. It never gives more bytes than its size says."""

    kind: str
    is_solid: bool  # A solid archive unpacks all the wanted members in `prepare`.
    names: list[str]
    sizes: list[int]

    def prepare(self, wanted: list[int]) -> None:
        """Call this once, before reading any of these members."""

    @abstractmethod
    def read(self, index: int, name: str) -> Generator[bytes, None, None]:
        """Yield a member in chunks, or raise a BrokenArchiveError that calls it `name`."""
