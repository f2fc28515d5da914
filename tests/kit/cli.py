"""Running `acmotion` and other programs as a user would."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager


def run_cli(*arguments, env=None, **options):
    """Run `acmotion` as a user would, and return the finished process."""
    return subprocess.run(
        [sys.executable, "-m", "acmotion", *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
        timeout=600,
        check=False,
        **options,
    )


@contextmanager
def running_python(*arguments):
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.kill()


def serving(*options):
    return running_python("-m", "acmotion", "serve", "--port", 0, *options)


def port_of(server):
    return re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[1]
