"""Callgrind's count of instructions for each entity-tick, which a busy machine does not disturb.

    python -m benchmarks.instructions benchmarks/crowd-mixed.json [...]

It needs Valgrind and a compiled core.
"""

import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

PLAY = """
import sys
from acmotion.gamedata.find import proving_ground
from acmotion.scenario.staging import build_script, load_scenario
scenario = load_scenario(sys.argv[1])
script = build_script(scenario, proving_ground())
for _ in range(scenario.ticks):
    script.step()
print(len(scenario.entities) * scenario.ticks)
"""
COUNTED = "CPyPy_*Script___step"  # mypyc's name for the way into `Script.step`


def instructions_per_entity_tick(scenario: str) -> float:
    with TemporaryDirectory() as scratch:
        profile = Path(scratch, "profile")
        options = [f"--toggle-collect={COUNTED}", f"--callgrind-out-file={profile}", "--quiet"]
        command = ["valgrind", "--tool=callgrind", *options, sys.executable, "-c", PLAY, scenario]
        entity_ticks = int(subprocess.check_output(command))
        total = int(re.findall(rb"^totals: (\d+)", profile.read_bytes(), re.MULTILINE)[0])
    if total == 0:
        raise SystemExit("nothing was counted: the core is not compiled, or is out of date")
    return total / entity_ticks


if __name__ == "__main__":
    for path in sys.argv[1:]:
        print(f"{path}: {instructions_per_entity_tick(path):,.0f} instructions per entity-tick")
