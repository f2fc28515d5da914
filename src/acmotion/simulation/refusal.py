"""The engine's refusals as errors."""

from acmotion.core.motion import codes
from acmotion.errors import MoveRefusedError


def check(code: int, what: str) -> None:
    if code != codes.SUCCESS:
        raise MoveRefusedError(f"{what} was refused: {codes.meaning(code)}")
