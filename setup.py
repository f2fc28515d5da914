"""Compile the core with mypyc and bundle the page. Without a compiler or Node, skip that part."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from mypyc.build import mypycify
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, PlatformError

CORE = Path("src/acmotion/core")
# Fused multiply-add would make results depend on the processor.
UNIX_FLAGS = ["-ffp-contract=off", "-fno-math-errno", "-fvisibility=hidden", "-g0", "-Wno-error"]
# In mypyc's C: the glue, which is over half of it and barely runs, and the smallest arithmetic.
GLUE = re.compile(r"^(?=char CPyDef_\w+__top_level__\(void\) \{$)", re.MULTILINE)
WRAPPERS = re.compile(
    r"^(?=PyObject \*CPyPy_\w+\(.*\) \{$|\w+_[gs]et_\w+\(.*closure\)$)", re.MULTILINE
)
ARITHMETIC = re.compile(
    r"^(?=\w+ CPyDef_(?:vector___[a-z]|scalars___[a-z]|rotation___(?:un)?rotate"
    r"|cells___(?:block_offset|offset_between|world_point))\w*\(.*\) \{$)",
    re.MULTILINE,
)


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


def bundle_page() -> None:
    npm = shutil.which("npm")
    from_sdist = Path("PKG-INFO").exists()  # an sdist carries the bundle
    if npm is None or from_sdist or not Path("package.json").exists():
        return
    for step in (["install", "--no-package-lock", "--no-audit", "--no-fund"], ["run", "build"]):
        if subprocess.run([npm, *step], check=False).returncode:
            print("npm failed, so the page will load three.js from a CDN", file=sys.stderr)
            return


def advise_compiler(source: Path) -> None:
    """Tell GCC or Clang where optimising pays: the build is shorter, and the tick faster."""
    code = source.read_text(encoding="utf-8")
    code = GLUE.sub('__attribute__((cold, optimize("O0"))) ', code)
    code = WRAPPERS.sub("__attribute__((cold)) ", code)
    code = ARITHMETIC.sub("inline __attribute__((always_inline)) ", code)
    source.write_text(code, encoding="utf-8")


def compiled_core() -> list[Extension]:
    sources = sorted(str(path) for path in CORE.rglob("*.py") if path.name != "__init__.py")
    options = ["--config-file=", "--follow-imports=silent"]
    modules = mypycify([*options, *sources], group_name="acmotion.core._native")
    if os.name != "nt":
        for module in modules:
            module.extra_compile_args = [*module.extra_compile_args, *UNIX_FLAGS]
        for source in modules[0].sources:
            advise_compiler(Path(source))
    return modules


# An installer runs this file several times, mostly just to ask for metadata.
commands = set(sys.argv)
if not commands & {"egg_info", "dist_info"}:
    bundle_page()
builds = not commands & {"egg_info", "dist_info", "sdist"}
setup(ext_modules=compiled_core() if builds else [], cmdclass={"build_ext": BuildCore})
