"""Which core runs: the compiled one or its source."""

import os
import sys
from importlib import import_module
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path

CORE = Path(__file__).with_name("core")


def prefer_source_when_stale() -> None:
    """Hide the compiled core if `ACMOTION_PURE` is set or a checkout's source is newer."""
    if os.getenv("ACMOTION_PURE") or _edited_since_build():
        for folder in {str(path.parent) for path in CORE.rglob("*.py")}:
            sys.path_importer_cache[folder] = FileFinder(folder, (SourceFileLoader, [".py"]))


def is_compiled() -> bool:
    """Return whether the engine runs as native code."""
    return not str(import_module("acmotion.core.space.scalars").__file__).endswith(".py")


def _edited_since_build() -> bool:
    stamp = CORE / ".built"  # only an editable install leaves one
    if not stamp.exists():
        return False
    built = stamp.stat().st_mtime
    return any(path.stat().st_mtime > built for path in CORE.rglob("*.py"))
