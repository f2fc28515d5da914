"""The repository's folders, and the files that many tests read."""

from importlib.resources import files
from pathlib import Path

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
DEMO = str(files("acmotion") / "data" / "demo.pcap")
NOTEBOOK = ROOT / "examples" / "archive.ipynb"
SCENARIOS = ROOT / "src" / "acmotion" / "data" / "conformance"
SCENARIO = SCENARIOS / "jump" / "running-jump.json"
TRACE = SCENARIOS / "jump" / "running-jump.trace.jsonl.gz"
OTHER_TRACE = SCENARIOS / "jump" / "standing-jump.trace.jsonl.gz"
