import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"


def run_cli(*arguments, env=None, **options):
    """Run `acmotion` as a user would, and return the finished process."""
    return subprocess.run(
        [sys.executable, "-m", "acmotion", *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
        timeout=600,
        check=False,
        **options,
    )
