"""Compile the core and bundle the page. An install goes on without whichever fails."""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

sys.path.insert(0, str(Path(__file__).parent))  # An installer leaves this folder off the path.

from tools.building import compilers, core, page


class BuildWithSpecifications(build_py):
    """`acmotion conformance export` hands them out, and they are kept only in docs/."""

    def run(self) -> None:
        super().run()
        shutil.copytree("docs/spec", Path(self.build_lib, "acmotion/data/spec"), dirs_exist_ok=True)


# An installer runs this file several times, mostly to ask for metadata and requirements.
commands = set(sys.argv)
if commands & {"egg_info", "dist_info"}:
    setup(setup_requires=compilers.requirements() if "egg_info" in commands else [])
elif "sdist" in commands:
    page.bundle()
    setup()
else:
    with ThreadPoolExecutor() as background:
        bundling = background.submit(page.bundle)
        extensions = core.translate()
        bundling.result()
    setup(
        ext_modules=extensions,
        cmdclass={"build_ext": core.BuildCore, "build_py": BuildWithSpecifications},
        options={"bdist_wheel": compilers.wheel_options()},
    )
