"""The client's tolerance, and its 32-bit rounding."""

from typing import Final

EPSILON: Final = 0.00019999999494757503  # 0.0002 as a binary32: every tolerance in the client
LARGEST_F32: Final = 3.4028234663852886e38
_SPLITTER: Final = 536870913.0  # 2**29 + 1 splits a binary64 after its 24th bit


def f32(x: float) -> float:
    """Round to the nearest binary32 by arithmetic alone. It is exact in the normal range."""
    split = x * _SPLITTER
    return split - (split - x)


def clamp(x: float, low: float, high: float) -> float:
    return min(max(x, low), high)


def is_finite(x: float) -> bool:
    return x - x == 0.0
