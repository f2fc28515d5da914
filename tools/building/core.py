"""Turning the core into C with mypyc, and the C into libraries."""

import gc
import os
import shutil
import sys
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from setuptools import Extension
from setuptools.command.build_ext import build_ext

from tools.building.compilers import Compiler, SystemCompiler, Zig, foreign_suffix, wants_zig
from tools.building.units import Unit, joined_shims, regroup

CORE = Path("src/acmotion/core")


def translate() -> list[Extension]:
    """Return the library that holds the core, then a shim for each module; or nothing."""
    sources = sorted(str(path) for path in CORE.rglob("*.py") if path.name != "__init__.py")
    options = ["--config-file=", "--follow-imports=silent"]
    try:
        with _quick_mypyc():
            from mypyc.build import mypycify

            name = "acmotion.core._native"
            return list(mypycify([*options, *sources], group_name=name, multi_file=True))
    except (Exception, SystemExit) as error:  # mypyc exits when it fails.
        _stay_interpreted(error)
        return []


class BuildCore(build_ext):  # type: ignore[misc]
    extensions: list[Extension]

    def run(self) -> None:
        try:
            super().run()
        except Exception as error:
            _stay_interpreted(error)
            for extension in self.extensions:  # Part of a compiled core would not import.
                Path(self.build_lib, self.get_ext_filename(extension.name)).unlink(missing_ok=True)
            self.extensions = []
        else:
            if self.editable_mode:
                (CORE / ".built").touch()

    def get_ext_filename(self, name: str) -> str:
        suffix = foreign_suffix()
        return name.replace(".", os.sep) + suffix if suffix else super().get_ext_filename(name)

    def build_extensions(self) -> None:
        scratch = Path(self.build_temp)
        scratch.mkdir(parents=True, exist_ok=True)
        compiler: Compiler = Zig(scratch) if wants_zig() else SystemCompiler(self.compiler)
        library, *shims = self.extensions
        headers = {str(Path(source).parent) for source in library.sources}
        includes = [*library.include_dirs, *sorted(headers)]
        packages = defaultdict(list)
        for shim in shims:
            packages[shim.name.rpartition(".")[0]].append(shim)

        def compile_unit(unit: Unit) -> Path:
            source = scratch / f"{unit.name}.c"
            source.write_text(unit.code, encoding="utf-8")
            return compiler.compile(source, unit.level, includes)

        def link(objects: list[Path], extensions: list[Extension]) -> None:
            linked = objects[0].with_suffix(".pyd")  # A linker may leave other files beside it.
            compiler.link(objects, linked)
            for extension in extensions:
                path = Path(self.get_ext_fullpath(extension.name))
                path.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(linked, path)

        with ThreadPoolExecutor() as pool:
            objects = pool.map(compile_unit, _units_of(library, shims))
            for package, members in packages.items():  # At its first link, Zig builds a C library.
                code = [_read(shim.sources[0]) for shim in members]
                link([compile_unit(joined_shims(package, code))], members)
            link(list(objects), [library])


def _units_of(library: Extension, shims: list[Extension]) -> list[Unit]:
    files = {Path(source).stem.removeprefix("__native_"): source for source in library.sources}
    modules = {shim.name: _read(files.pop(shim.name.replace(".", "___"))) for shim in shims}
    statics, *runtime = map(_read, files.values())
    units, missing = regroup("\n".join([*runtime, statics]), modules)
    if missing:  # Advice that no longer fits only costs speed.
        problem = f"the advice to the compiler did not find: {', '.join(missing)}"
        if _is_strict():
            raise SystemExit(problem)
        print(problem, file=sys.stderr)
    return units


def _stay_interpreted(error: BaseException) -> None:
    if _is_strict():
        raise error
    print(f"warning: the core stays interpreted, as compiling failed: {error}", file=sys.stderr)


@contextmanager
def _quick_mypyc() -> Iterator[None]:
    """mypyc frees almost nothing. It writes the first suffix into each module's `__file__`."""
    usual = EXTENSION_SUFFIXES.copy()
    if suffix := foreign_suffix():
        EXTENSION_SUFFIXES.insert(0, suffix)
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
        EXTENSION_SUFFIXES[:] = usual


def _is_strict() -> bool:
    return bool(os.getenv("ACMOTION_STRICT_BUILD"))


def _read(path: str) -> str:
    return Path(path).read_text(encoding="utf-8")
