"""Count which way the core's branches go in ordinary use, so that Zig can optimise for that.

    python -m tools.count_branches

Zig's compiler is Clang without the library that counts, so Clang itself builds the core that is
run here. The counts belong to the C and not to a processor, so they serve every wheel.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.building.compilers import BRANCH_COUNTS

CLANG = "clang-19"
MERGER = "llvm-profdata-19"
COUNTING_BUILD = {
    "ACMOTION_STRICT_BUILD": "1",
    "CC": f"{CLANG} -fprofile-instr-generate",
    "LDSHARED": f"{CLANG} -fprofile-instr-generate -shared",
}


def ordinary_use(scratch: Path) -> list[list[str | Path]]:
    """Each is a module and its arguments."""
    trace = scratch / "trace.jsonl"
    return [
        ["acmotion", "simulate", "benchmarks/crowd-mixed.json", "--out", scratch / "trace.csv"],
        ["acmotion", "simulate", "benchmarks/crowd-obstacles.json", "--out", trace],
        ["acmotion", "compare", trace, trace],
        ["acmotion", "bench", "benchmarks/crowd-idle.json", "--runs", "1"],
        ["acmotion", "replay", "src/acmotion/data/demo.pcap", "--out", scratch / "replay.csv"],
        ["acmotion", "demo", "--out", scratch / "page.html"],
        ["acmotion", "path", "start", "0xA9B30103 [128 132 100]"],
        ["acmotion", "path", "dungeon", "0x01F00108 [58 -32 -1]"],
        ["benchmarks.clients"],
    ]


def main() -> None:
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        install = ["pip", "install", "--quiet", "--no-deps", "--target", folder, "."]
        subprocess.run(
            [sys.executable, "-m", *install], check=True, env=os.environ | COUNTING_BUILD
        )
        counting = os.environ | {"PYTHONPATH": folder, "LLVM_PROFILE_FILE": f"{folder}/%p.profraw"}
        for arguments in ordinary_use(scratch):
            command = [sys.executable, "-m", *arguments]
            subprocess.run(command, check=True, env=counting, stdout=subprocess.DEVNULL)
        # A function that never ran is left out, or it would be taken for one that seldom does.
        counts = scratch.glob("*.profraw")
        subprocess.run([MERGER, "merge", "--sparse", "-o", BRANCH_COUNTS, *counts], check=True)


if __name__ == "__main__":
    main()
