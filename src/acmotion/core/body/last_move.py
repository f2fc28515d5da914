"""Where a body was before the latest quantum that moved it."""

from math import inf
from typing import final

from mypy_extensions import mypyc_attr

from acmotion.core.space.cells import NOWHERE, CellId
from acmotion.core.space.rotation import identity
from acmotion.core.space.vector import zero


@final
@mypyc_attr(acyclic=True)
class LastMove:
    def __init__(self) -> None:
        self.cell: CellId = NOWHERE
        self.origin = zero()
        self.rotation = identity()
        self.duration = 0.0
        self.end_time = -inf

    def forget(self) -> None:
        """The body was put somewhere, so there is no move to draw."""
        self.end_time = -inf
