"""Where the work runs: processes on this machine, or a Dask cluster."""

import os
import signal
import tempfile
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, wait
from contextlib import AbstractContextManager, contextmanager, suppress
from multiprocessing import Pipe
from pathlib import Path
from typing import Any

import loky

from acmotion.errors import AcmotionError, InputError
from acmotion.support.files import real_path

Task = Callable[[Path, str], Any]  # takes a capture's file and its name
CONNECT_TIMEOUT_S = 10
POLL_INTERVAL_S = 0.02
INTERRUPT_CHECK_S = 0.2  # Windows delivers Ctrl-C only between waits
TASKS_PER_CLUSTER_THREAD = 2  # With a task in hand, no thread waits for the network.


class WorkerDiedError(Exception):
    """The process that had a capture ended before it answered."""


class Pool(AbstractContextManager["Pool"], ABC):
    """`submit` returns a future, which `result` takes once `wait` has returned it."""

    @abstractmethod
    def capacity(self) -> int:
        """How many captures to have under way at once."""

    @abstractmethod
    def submit(self, task: Task, file: Path, name: str) -> Any: ...

    @abstractmethod
    def wait(self, futures: list[Any]) -> set[Any]:
        """Return those that are done, once any is."""

    @abstractmethod
    def result(self, future: Any) -> Any:
        """What the task returned; or raise WorkerDiedError."""


class Processes(Pool):
    """Each worker is an executor of its own, so one that dies takes only its own capture along.

    loky's executors need no `if __name__ == "__main__"`, and carry lambdas and notebook functions.
    """

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._idle: list[Any] = []
        self._busy: dict[Any, Any] = {}
        # Nothing is sent: the workers' end reads as closed once this process has gone.
        with _starting_workers():
            self._lifeline, self._held_end = Pipe(duplex=False)

    def __exit__(self, *details: object) -> None:
        for worker in [*self._idle, *self._busy.values()]:
            worker.shutdown(kill_workers=worker not in self._idle)
        self._lifeline.close()
        self._held_end.close()

    def capacity(self) -> int:
        return self._jobs

    def submit(self, task: Task, file: Path, name: str) -> Any:
        while self._idle:
            with suppress(BrokenExecutor):  # It may have died while idle.
                return self._give(self._idle.pop(), task, real_path(file), name)
        with _starting_workers():
            return self._give(_start_worker(self._lifeline), task, real_path(file), name)

    def wait(self, futures: list[Any]) -> set[Any]:
        while not (done := wait(futures, INTERRUPT_CHECK_S, FIRST_COMPLETED).done):
            pass
        return done

    def result(self, future: Any) -> Any:
        worker = self._busy.pop(future)
        if isinstance(future.exception(), BrokenExecutor):
            worker.shutdown(kill_workers=True)
            self._require_workers_to_start()
            raise WorkerDiedError
        self._idle.append(worker)
        # The task catches its own errors, so this one arose outside it.
        if (error := future.exception()) is not None:
            raise AcmotionError(f"the function must return, with something that pickles: {error!r}")
        return future.result()

    def _give(self, worker: Any, *call: Any) -> Any:
        future = worker.submit(*call)
        self._busy[future] = worker
        return future

    def _require_workers_to_start(self) -> None:
        """If one dies with nothing to do, no capture is to blame."""
        with _starting_workers():
            worker = _start_worker(self._lifeline)
            self._idle.append(worker)
            worker.submit(int).result()


class Cluster(Pool):
    """Captures and results travel over the network, so the machines need share no disk."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise AcmotionError(
                'a scheduler needs the cluster extra: `pip install "dask[distributed]"`'
            ) from None
        self._dask = distributed
        self._address = address
        try:
            self._client = distributed.Client(
                address, timeout=CONNECT_TIMEOUT_S, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise InputError(f"{address}: no Dask scheduler answers there ({error})") from None

    def __exit__(self, *details: object) -> None:
        self._client.close()

    def capacity(self) -> int:
        with self._reaching_scheduler():
            threads: int = sum(self._client.nthreads().values())
        return TASKS_PER_CLUSTER_THREAD * max(1, threads)

    def submit(self, task: Task, file: Path, name: str) -> Any:
        content = file.read_bytes()
        with self._reaching_scheduler():
            return self._client.submit(_run_on_copy, task, content, name, pure=False)

    def wait(self, futures: list[Any]) -> set[Any]:
        while not (done := {future for future in futures if future.done()}):
            time.sleep(POLL_INTERVAL_S)  # Dask's own wait raises if any has been cancelled
        return done

    def result(self, future: Any) -> Any:
        try:
            return future.result()
        except self._dask.KilledWorker:
            raise WorkerDiedError from None
        except Exception as error:
            if future.cancelled() or self._client.status != "running":
                raise self._lost() from None
            raise AcmotionError(
                f"the cluster failed: {error!r}. Every worker needs this version of acmotion."
            ) from None

    @contextmanager
    def _reaching_scheduler(self) -> Iterator[None]:
        try:
            yield
        except Exception:  # What Dask raises depends on how long ago it noticed.
            raise self._lost() from None

    def _lost(self) -> AcmotionError:
        return AcmotionError(
            f"{self._address}: the Dask scheduler has stopped answering. What is done is kept."
        )


def open_pool(jobs: int | None, scheduler: str | None) -> Pool:
    if jobs is not None and jobs < 1:
        raise InputError(f"jobs must be at least 1, not {jobs}")
    return Processes(jobs or loky.cpu_count()) if scheduler is None else Cluster(scheduler)


@contextmanager
def _starting_workers() -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError) as error:  # A broken executor is a RuntimeError.
        reason = " ".join(str(error).split())
        raise AcmotionError(f"the worker processes cannot start: {reason}") from None


def _start_worker(lifeline: Any) -> Any:
    return loky.ProcessPoolExecutor(1, initializer=_follow_parent, initargs=(lifeline,))


def _follow_parent(lifeline: Any) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""

    def exit_when_orphaned() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_when_orphaned, daemon=True).start()


def _run_on_copy(task: Task, content: bytes, name: str) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "capture")
        file.write_bytes(content)
        return task(file, name)
