"""Compile the core with mypyc and bundle the page. Without a compiler or Node, skip that part."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

from mypyc.build import mypycify
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import CCompilerError, PlatformError

CORE = Path("src/acmotion/core")
# Fused multiply-add would make results depend on the processor.
UNIX_FLAGS = ["-ffp-contract=off", "-fno-math-errno", "-fvisibility=hidden", "-g0", "-Wno-error"]


class BuildCore(build_ext):
    def run(self) -> None:
        try:
            super().run()
        except (CCompilerError, PlatformError) as error:
            self.warn(f"the core stays interpreted: {error}")
            self.extensions = []
        else:
            if self.editable_mode:
                (CORE / ".built").touch()


class BuildWithSpecifications(build_py):
    """`acmotion conformance export` hands them out, and they are kept only in docs/."""

    def run(self) -> None:
        super().run()
        shutil.copytree("docs/spec", Path(self.build_lib, "acmotion/data/spec"), dirs_exist_ok=True)


def bundle_page() -> None:
    npm = shutil.which("npm")
    from_sdist = Path("PKG-INFO").exists()  # an sdist carries the bundle
    if npm is None or from_sdist or not Path("package.json").exists():
        return
    for step in (["install", "--no-package-lock", "--no-audit", "--no-fund"], ["run", "build"]):
        if subprocess.run([npm, *step], check=False).returncode:
            print("npm failed, so the page will load three.js from a CDN", file=sys.stderr)
            return


def advise_compiler(source: Path, modules: int) -> None:
    """Advice that no longer fits only costs speed, so it stops no build but the project's own."""
    advise = runpy.run_path("tools/compiler_advice.py")["advise"]  # a build cannot import from here
    code, missing = advise(source.read_text(encoding="utf-8"), modules)
    if missing:
        problem = f"tools/compiler_advice.py did not find in {source}: {', '.join(missing)}"
        if os.getenv("ACMOTION_STRICT_BUILD"):
            raise SystemExit(problem)
        print(problem, file=sys.stderr)
    source.write_text(code, encoding="utf-8")


def compiled_core() -> list[Extension]:
    sources = sorted(str(path) for path in CORE.rglob("*.py") if path.name != "__init__.py")
    options = ["--config-file=", "--follow-imports=silent"]
    modules = mypycify([*options, *sources], group_name="acmotion.core._native")
    if os.name != "nt":
        for module in modules:
            module.extra_compile_args = [*module.extra_compile_args, *UNIX_FLAGS]
        advise_compiler(Path(modules[0].sources[0]), len(sources))  # one file holds every module
    return modules


# An installer runs this file several times, mostly just to ask for metadata.
commands = set(sys.argv)
if not commands & {"egg_info", "dist_info"}:
    bundle_page()
builds = not commands & {"egg_info", "dist_info", "sdist"}
setup(
    ext_modules=compiled_core() if builds else [],
    cmdclass={"build_ext": BuildCore, "build_py": BuildWithSpecifications},
)
