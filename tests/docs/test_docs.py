import re
import shutil
import subprocess
import sys

import pytest

from tests.kit.paths import DEMO, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PYTHON_BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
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
