"""Bundling the 3D page with three.js, so that it works offline."""

import shutil
import subprocess
import sys
from pathlib import Path


def bundle() -> None:
    npm = shutil.which("npm")
    from_sdist = Path("PKG-INFO").exists()  # An sdist carries the bundle.
    if npm is None or from_sdist or not Path("package.json").exists():
        return
    for step in (["install", "--no-package-lock", "--no-audit", "--no-fund"], ["run", "build"]):
        if subprocess.run([npm, *step], check=False).returncode:
            print("npm failed, so the page will load three.js from a CDN", file=sys.stderr)
            return
