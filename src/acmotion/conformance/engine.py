"""Running someone's engine, once for each scenario, within a time limit."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from acmotion.errors import InputError

PLACEHOLDER = re.compile(r"\{(scenario|out|dats)\}")
EXAMPLE = "acmotion conformance run -- ./engine {scenario} {out}"
QUOTED_BYTES = 2000  # from the end of what a failing engine printed
QUOTED_LINES = 5


@dataclass(frozen=True)
class Fault:
    """Why there is no trace to compare. Failures are grouped by `kind`."""

    kind: str
    detail: str = ""


class Engine:
    """Any thread may call `run`."""

    def __init__(self, command: Sequence[str], limit_s: float) -> None:
        named = {name for word in command for name in PLACEHOLDER.findall(word)}
        for name in ("scenario", "out"):
            if name not in named:
                raise InputError(
                    f"the command lacks {{{name}}}. Write it like `{EXAMPLE}`; in PowerShell, put "
                    f"quotes around '{{{name}}}'"
                )
        program = shutil.which(command[0])  # On Windows this finds a .bat or .cmd too.
        if program is None:
            raise InputError(f"{command[0]}: {_why_not_runnable(command[0])}")
        self._command = [program, *command[1:]]
        self._limit_s = limit_s
        self._running: set[subprocess.Popen[bytes]] = set()
        self._is_stopped = False
        self._lock = threading.Lock()

    def run(self, paths: Mapping[str, Path]) -> Fault | None:
        """`paths` has one for each placeholder."""
        words = [PLACEHOLDER.sub(lambda found: str(paths[found[1]]), w) for w in self._command]
        with tempfile.TemporaryFile() as log:  # A pipe would stay open in any child left behind.
            kind = self._fault_of(words, log.fileno())
            if kind is None and not paths["out"].is_file():
                kind = "wrote nothing to {out}"
            if kind is None:
                return None
            log.seek(max(0, log.seek(0, os.SEEK_END) - QUOTED_BYTES))
            said = log.read(QUOTED_BYTES).decode(errors="replace").strip().splitlines()
        return Fault(f"the engine {kind}", "\n".join(said[-QUOTED_LINES:]))

    def stop(self) -> None:
        """End what is running, and start nothing more."""
        with self._lock:
            self._is_stopped = True
            for process in self._running:
                _kill_with_children(process)

    def _fault_of(self, words: list[str], log: int) -> str | None:
        with self._lock:
            if self._is_stopped:
                return "was stopped"
            try:
                process = subprocess.Popen(
                    words, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
                )
            except FileNotFoundError:  # The program itself was found.
                raise InputError(
                    f"{words[0]}: cannot be started, as the interpreter that it names is missing; "
                    "check its first line, which must not end in a carriage return"
                ) from None
            except OSError as error:
                raise InputError(f"{words[0]}: cannot be started: {error.strerror}") from None
            self._running.add(process)
        try:
            status = process.wait(self._limit_s)
        except subprocess.TimeoutExpired:
            _kill_with_children(process)
            process.wait()
            return f"ran past the limit of {self._limit_s:g} s"
        finally:
            with self._lock:
                self._running.discard(process)
        if status < 0:
            return f"was ended by a signal ({signal.strsignal(-status)})"
        return f"exited with status {status}" if status else None


def _why_not_runnable(program: str) -> str:
    if Path(program).is_file() and Path(program).name != program:
        return "is not executable; make it so, or put its interpreter before it"
    if Path(program).is_file():
        return "is not on the path or not executable; put ./ or its interpreter before it"
    if " " in program:
        return "there is no such program; give the command as separate words, not in one quote"
    return "there is no such program"


def _kill_with_children(process: subprocess.Popen[bytes]) -> None:
    """An engine is often started by another program, such as `dotnet run` or a script."""
    if sys.platform == "win32":
        tree = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
        subprocess.run(tree, capture_output=True, check=False)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
