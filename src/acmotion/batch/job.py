"""The whole of `acmotion batch`: find, replay, diagnose and store."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from acmotion.batch.discovery import Search, list_files
from acmotion.batch.dispatch import Done, dispatch
from acmotion.batch.pools import open_pool
from acmotion.batch.store import CAPTURES, Store
from acmotion.batch.tables import Settings, empty_tables, failure_table, tables_of
from acmotion.errors import InputError
from acmotion.export.arrow import pyarrow
from acmotion.sources.dats import find_dats, source_name

SUMMED = ["duration_s", "objects", "findings", "error_findings"]


@dataclass
class Totals:
    """Of every capture that the paths hold, whichever run replayed it."""

    replayed: int = 0
    resumed: int = 0  # done by an earlier run
    failures: list[str] = field(default_factory=list)
    sums: Counter[str] = field(default_factory=Counter)  # of the numbers in SUMMED


def run_batch(
    paths: Iterable[Path],
    out: Path,
    settings: Settings,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[float], None] = lambda fraction: None,
) -> Totals:
    content = find_dats(settings.dats)
    paths = list(paths)
    files = list_files(paths, without=out.resolve())
    parquet = pyarrow("parquet")
    totals = Totals()
    fraction = 0.0
    with open_pool(jobs, scheduler) as pool:
        dats = None if content is None else source_name(content)
        store = Store(out, settings.traces, {"dats": dats, "server_ports": settings.server_ports})
        try:
            store.save_schemas(empty_tables(settings.traces))
            captures = Search(store.scratch, store.has).captures(files)
            for done in dispatch(partial(tables_of, settings), captures, pool):
                _keep(done, store, totals)
                with parquet.ParquetFile(store.path(CAPTURES, done.found)) as file:
                    [row] = file.read(SUMMED).to_pylist()
                totals.sums.update({name: value or 0 for name, value in row.items()})
                fraction += done.found.share
                progress(fraction)
        finally:
            store.tidy()
    if not (totals.replayed or totals.resumed or totals.failures):
        raise InputError(f"{', '.join(map(str, paths))}: found no captures")
    totals.failures.sort()
    return totals


def _keep(done: Done, store: Store, totals: Totals) -> None:
    found = done.found
    if done.error is not None:
        store.save(found, {CAPTURES: failure_table(found.name, done.error)})
        totals.failures.append(done.error)
    elif done.value is None:
        totals.resumed += 1
    else:
        store.save(found, done.value)
        totals.replayed += 1
