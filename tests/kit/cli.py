"""Running `acmotion` and other programs as a user would."""

import os
import queue
import re
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

PATIENCE_S = 120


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


class Running:
    """`acmotion` in a process group of its own, whose lines can be waited for."""

    def __init__(self, *arguments, **options):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "acmotion", *map(str, arguments)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=True,
            **options,
        )
        self._lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.process.kill()
        self.process.wait()

    def line_with(self, words):
        passed = []
        while (line := self._lines.get(timeout=PATIENCE_S)) is not None:
            if words in line:
                return line
            passed.append(line)
        raise AssertionError(f"it ended without {words!r}: {''.join(passed)}")

    def rest(self):
        """Wait for the end, and return what has not been read."""
        text = "".join(iter(lambda: self._lines.get(timeout=PATIENCE_S), None))
        self.process.wait(PATIENCE_S)
        return text

    def press_ctrl_c(self):
        os.killpg(self.process.pid, signal.SIGINT)

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put(None)
