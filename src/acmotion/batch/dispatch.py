"""Keeping a pool busy with captures, so that no failure of one stops the others."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from acmotion.batch.discovery import Found
from acmotion.batch.pools import Pool, Task, WorkerDiedError
from acmotion.errors import AcmotionError

ATTEMPTS = 2  # A worker may die for a reason other than its capture.


@dataclass(frozen=True)
class Done:
    index: int  # in the order of discovery
    found: Found
    value: Any = None
    error: str | None = None


def dispatch(
    task_for: Callable[[Found], Task], captures: Iterable[Found], pool: Pool
) -> Iterator[Done]:
    """Yield each capture's result as it arrives."""
    running: dict[Any, tuple[int, Found, Path, int]] = {}

    def start(index: int, found: Found, file: Path, attempt: int) -> None:
        guarded = partial(_attempt, task_for(found))
        running[pool.submit(guarded, file, found.name)] = index, found, file, attempt

    def collect() -> list[Done]:
        finished = []
        for future in pool.wait(list(running)):
            index, found, file, attempt = running.pop(future)
            try:
                value, error = pool.result(future)
            except WorkerDiedError:
                if attempt < ATTEMPTS:
                    start(index, found, file, attempt + 1)
                    continue
                value, error = None, f"{found.name}: its worker died, {ATTEMPTS} times running"
            found.discard()
            finished.append(Done(index, found, value, error))
        return finished

    for index, found in enumerate(captures):
        if found.file is None:
            yield Done(index, found, error=found.error)
            continue
        finished: list[Done] = []
        while len(running) >= pool.capacity():
            finished += collect()
        start(index, found, found.file, 1)  # This comes first, so no worker waits for the caller.
        yield from finished
    while running:
        yield from collect()


def in_order(results: Iterable[Done]) -> Iterator[Done]:
    early: dict[int, Done] = {}
    next_index = 0
    for done in results:
        early[done.index] = done
        while next_index in early:
            yield early.pop(next_index)
            next_index += 1


def _attempt(task: Task, file: Path, name: str) -> tuple[Any, str | None]:
    try:
        return task(file, name), None
    except AcmotionError as error:
        return None, str(error)
    except Exception as error:  # a user's function, or a fault of ours that one capture exposes
        return None, f"{name}: {type(error).__name__}: {error}"
