"""Choosing which neighbours to join, so that everywhere can be reached."""

from collections.abc import Hashable, Iterable
from random import Random
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def spanning(
    pairs: list[tuple[T, T]], random: Random, loops: float = 0.0, first: Iterable[tuple[T, T]] = ()
) -> set[tuple[T, T]]:
    """A random tree over the pairs that includes `first`, and a share `loops` of the others."""
    leaders: dict[T, T] = {}

    def leader(member: T) -> T:
        while (above := leaders.get(member, member)) != member:
            leaders[member] = leaders.get(above, above)
            member = above
        return member

    chosen = set(first)
    for one, other in [*first, *random.sample(pairs, len(pairs))]:
        if leader(one) != leader(other) or random.random() < loops:
            leaders[leader(one)] = leader(other)
            chosen.add((one, other))
    return chosen
