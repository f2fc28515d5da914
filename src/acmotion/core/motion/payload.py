"""What a server tells an object to do: take a state, go somewhere, or face something."""

from typing import Final, final

from acmotion.core.motion.params import MoveToParams
from acmotion.core.motion.state import MotionState
from acmotion.core.space.position import Position

NO_TARGET: Final = 0


class Payload:
    def __init__(self, style: int) -> None:
        self.style: Final = style


@final
class StatePayload(Payload):
    """`style` is the header's, which a server may leave INVALID; the state has its own."""

    def __init__(
        self, style: int, state: MotionState, sticky_id: int = 0, standing_long_jump: bool = False
    ) -> None:
        super().__init__(style)
        self.state: Final = state
        self.sticky_id: Final = sticky_id
        self.standing_long_jump: Final = standing_long_jump


@final
class MovePayload(Payload):
    """Go to an object, or to `position` if there is no such object."""

    def __init__(
        self, style: int, target_id: int, position: Position, params: MoveToParams, run_rate: float
    ) -> None:
        super().__init__(style)
        self.target_id: Final = target_id
        self.position: Final = position
        self.params: Final = params
        self.run_rate: Final = run_rate


@final
class TurnPayload(Payload):
    """Face an object, or `heading` if there is no such object."""

    def __init__(self, style: int, target_id: int, heading: float, params: MoveToParams) -> None:
        super().__init__(style)
        self.target_id: Final = target_id
        self.heading: Final = heading
        self.params: Final = params
