"""What a path is asked to do, and what one is made of."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.navigation.leaps import Leap
from acmotion.core.navigation.obstructions import Obstruction
from acmotion.core.navigation.physique import Spring
from acmotion.core.navigation.stance import Stance
from acmotion.core.space.vector import Vec


@final
class Trip:
    """To within `near` metres of `goal`, on its floor, keeping clear of what is in `avoid`.

    `goal_cell` is the goal's cell, or one near it.
    """

    def __init__(
        self,
        start: Stance,
        goal_cell: int,
        goal: Vec,
        near: float,
        spring: Spring,
        avoid: list[Obstruction],
    ) -> None:
        self.start: Final = start
        self.goal_cell: Final = goal_cell
        self.goal: Final = goal
        self.near: Final = near
        self.spring: Final = spring
        self.avoid: Final = avoid

    def is_clear(self, start: Vec, end: Vec) -> bool:
        for obstruction in self.avoid:
            if obstruction.blocks(start, end):
                return False
        return True


@final
@mypyc_attr(acyclic=True)
class Waypoint:
    """With a `leap`, the way on from here is that jump, and the next waypoint is its landing."""

    def __init__(self, stance: Stance, leap: Leap | None = None) -> None:
        self.stance: Final = stance
        self.leap: Final = leap
