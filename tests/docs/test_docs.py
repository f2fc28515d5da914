import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.kit.cli import run_cli
from tests.kit.paths import DEMO, NOTEBOOK, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PYTHON_BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
DEMO_SAMPLE = re.compile(r"^\$ acmotion (\w+ capture\.pcap.*)\n((?:.*\n)*?)```", re.MULTILINE)
LINK = re.compile(r"\]\(([^)\s]+)\)")

# Stands in for `acmotion serve`, on a free port that `connect` then takes for the default.
SANDBOX = """
import asyncio, threading
import acmotion
from acmotion.live import conventions

async def serve():
    async with acmotion.Sandbox(port=0) as sandbox:
        conventions.DEFAULT_PORT = sandbox.port
        listening.set()
        await asyncio.Event().wait()

listening = threading.Event()
threading.Thread(target=asyncio.run, args=(serve(),), daemon=True).start()
assert listening.wait(60)
"""


def examples(page):
    return "\n".join(PYTHON_BLOCK.findall(page.read_text(encoding="utf-8")))


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda p: p.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    shutil.copyfile(DEMO, tmp_path / "capture.pcap")
    code = examples(page)
    script = tmp_path / "example.py"
    script.write_text(SANDBOX + code if "acmotion.connect(" in code else code, encoding="utf-8")
    monkeypatch.setenv("MPLBACKEND", "agg")
    done = subprocess.run(
        [sys.executable, script], cwd=tmp_path, capture_output=True, timeout=600, check=False
    )
    assert done.returncode == 0, done.stderr.decode(errors="replace")


def test_the_samples_are_what_the_demo_capture_gives(tmp_path):
    shutil.copyfile(DEMO, tmp_path / "capture.pcap")
    samples = [each for page in PAGES for each in DEMO_SAMPLE.findall(page.read_text("utf-8"))]
    assert samples
    for command, sample in samples:
        printed = run_cli(*command.split(), cwd=tmp_path).stdout.splitlines()
        assert {line for line in sample.splitlines() if "..." not in line} <= set(printed)


def test_the_examples_pass_mypy(tmp_path):
    for page in PAGES:
        script = tmp_path / f"{page.stem.replace('-', '_')}_page.py"
        blocks = enumerate(PYTHON_BLOCK.findall(page.read_text(encoding="utf-8")))
        code = (block.replace("main(", f"main_{number}(") for number, block in blocks)
        script.write_text("\n".join(code), encoding="utf-8")
    (tmp_path / "notebook.py").write_text(notebook_code(), encoding="utf-8")
    command = [sys.executable, "-m", "mypy", "--allow-untyped-defs", "--allow-untyped-calls"]
    done = subprocess.run(
        [*command, *tmp_path.iterdir()], cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr


def notebook_code():
    cells = json.loads(NOTEBOOK.read_bytes())["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page in [*PAGES, *(ROOT / "docs" / "spec").glob("*.md")]:
        for link in LINK.findall(page.read_text(encoding="utf-8")):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if "://" not in link and not (
                target.exists() and (not anchor or anchor in anchors(target))
            ):
                broken.append(f"{page.name}: {link}")
    assert broken == []
