"""The repository's folders, and the files that many tests read."""

from importlib.resources import files
from pathlib import Path

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
DEMO = str(files("acmotion") / "data" / "demo.pcap")
SCENARIO = DATA / "conformance" / "jump" / "running-jump.json"
TRACE = DATA / "conformance" / "jump" / "running-jump.trace.jsonl.gz"
OTHER_TRACE = DATA / "conformance" / "jump" / "standing-jump.trace.jsonl.gz"
