"""Timing a whole `acmotion` command, from outside."""

import subprocess
import sys
import time
from dataclasses import dataclass

# Run in a small process of its own, since a child's peak memory starts at that of its parent.
PEAK_OF_COMMAND = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@dataclass(frozen=True)
class Command:
    arguments: list[str]

    def _line(self) -> list[str]:
        return [sys.executable, "-m", "acmotion", *self.arguments]

    def seconds(self) -> float:
        start = time.perf_counter()
        subprocess.run(self._line(), check=True, capture_output=True)
        return time.perf_counter() - start

    def best_seconds(self, runs: int) -> float:
        return min(self.seconds() for _ in range(runs))

    def peak_megabytes(self) -> float:
        """NaN on Windows, which has no `resource`."""
        if sys.platform == "win32":
            return float("nan")
        line = [sys.executable, "-c", PEAK_OF_COMMAND, *self._line()]
        peak = int(subprocess.run(line, check=True, capture_output=True).stdout)
        return peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6


def acmotion(*arguments: object) -> Command:
    return Command([str(argument) for argument in arguments])
