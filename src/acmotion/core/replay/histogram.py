"""Percentiles of any number of values, in bounded memory."""

from typing import Final, final

STEPS_PER_UNIT: Final = 1000
FINE_LIMIT: Final = 20.0  # larger values are kept as whole numbers
LARGEST: Final = 100_000.0


@final
class Histogram:
    """Holds non-negative values to three decimals."""

    def __init__(self) -> None:
        self.count = 0
        self._counts: Final[dict[int, int]] = {}

    def add(self, value: float) -> None:
        if value < FINE_LIMIT:
            step = int(value * STEPS_PER_UNIT + 0.5)
        else:
            step = int((value if value < LARGEST else LARGEST) + 0.5) * STEPS_PER_UNIT
        self._counts[step] = self._counts.get(step, 0) + 1
        self.count += 1

    def between(self, low: float, high: float) -> "Histogram":
        part = Histogram()
        for step, count in self._counts.items():
            if low <= step / STEPS_PER_UNIT <= high:
                part._counts[step] = count
                part.count += count
        return part

    def mean(self) -> float | None:
        total = sum(step * count for step, count in self._counts.items())
        return round(total / self.count) / STEPS_PER_UNIT if self.count else None

    def percentile(self, percent: int) -> float | None:
        """By nearest rank; None if there are no values."""
        passed = 0
        for step in sorted(self._counts):
            passed += self._counts[step]
            if passed * 100 >= self.count * percent:
                return step / STEPS_PER_UNIT
        return None
