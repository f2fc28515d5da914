"""A priority queue. The standard one compares boxed tuples, which is several times slower."""

from typing import Final, Generic, TypeVar, final

from mypy_extensions import mypyc_attr


@mypyc_attr(acyclic=True)
class Ranked:
    def __init__(self, rank: float) -> None:
        self.rank = rank


T = TypeVar("T", bound=Ranked)


@final
class Heap(Generic[T]):
    def __init__(self) -> None:
        self.items: Final[list[T]] = []

    def push(self, item: T) -> None:
        items = self.items
        index = len(items)
        items.append(item)
        while index > 0:
            parent = items[(index - 1) >> 1]
            if parent.rank <= item.rank:
                break
            items[index] = parent
            index = (index - 1) >> 1
        items[index] = item

    def pop(self) -> T:
        """Take the item of the lowest rank."""
        items = self.items
        first = items[0]
        item = items.pop()
        size = len(items)
        index = 0
        while (child := 2 * index + 1) < size:
            if child + 1 < size and items[child + 1].rank < items[child].rank:
                child += 1
            if item.rank <= items[child].rank:
                break
            items[index] = items[child]
            index = child
        if size > 0:
            items[index] = item
        return first
