"""The whole of `acmotion batch`: find, replay, diagnose and store."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from acmotion.batch.discovery import Found, Search, spooled
from acmotion.batch.dispatch import Done, dispatch
from acmotion.batch.listing import Listing
from acmotion.batch.pools import Task, open_pool
from acmotion.batch.store import CAPTURES, TRACES, Store, open_store
from acmotion.batch.tables import Settings, empty_tables, failure_table, tables_of
from acmotion.capture.arguments import is_standard_input, standard_input
from acmotion.errors import InputError
from acmotion.export.arrow import pyarrow
from acmotion.gamedata.find import NONE, find_dats

SUMMED = ["duration_s", "objects", "findings", "error_findings"]


@dataclass
class Totals:
    """These count every capture that the paths hold, whichever run replayed it."""

    replayed: int = 0
    resumed: int = 0  # This counts the captures that an earlier run did.
    outdated: int = 0  # An earlier release did these, and the paths do not hold them.
    failures: list[str] = field(default_factory=list)
    sums: Counter[str] = field(default_factory=Counter)  # It totals each number in SUMMED.


def run_batch(
    paths: Iterable[Path],
    out: Path,
    settings: Settings,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[float], None] = lambda fraction: None,
) -> Totals:
    game_files = find_dats(settings.dats)
    paths = list(paths)
    pipe = standard_input() if any(map(is_standard_input, paths)) else None
    listing = Listing((each for each in paths if not is_standard_input(each)), without=out)
    files = listing.files()
    pyarrow("parquet")  # so that its absence is reported before a folder is made
    if (out / TRACES).is_dir():  # A folder with traces keeps getting them, so that none is missing.
        settings = replace(settings, traces=True)
    if game_files is None:  # The workers need not look again, nor repeat the warnings.
        settings = replace(settings, dats=NONE)
    dats = None if game_files is None else game_files.name
    manifest = {"dats": dats, "server_ports": settings.server_ports}
    totals = Totals()
    fraction = 0.0

    def task_for(found: Found) -> Task:
        return partial(tables_of, settings, found.stamp)

    # The store is left last, as Windows cannot delete what a worker has open.
    with open_store(out, settings.traces, manifest) as store:
        if pipe is not None:
            files.append((spooled(pipe, store.scratch), True))
        store.save_schemas(empty_tables(settings.traces))
        # A folder or an archive that opens now may have been recorded as a failure before.
        for folder in listing.folders.values():
            store.forget(folder)
        search = Search(store.scratch, store.has, on_archive=store.forget)
        with closing(search.captures(files)) as captures, open_pool(jobs, scheduler) as pool:
            for done in dispatch(task_for, captures, pool):
                _keep(done, store, totals)
                fraction += done.found.share
                progress(fraction)
        totals.outdated = store.count_outdated()
    if not (totals.replayed or totals.resumed or totals.failures):
        raise InputError(f"{', '.join(map(str, paths))}: found no captures")
    totals.failures.sort()
    return totals


def _keep(done: Done, store: Store, totals: Totals) -> None:
    found = done.found
    if done.error is not None:
        store.save(found, {CAPTURES: failure_table(found.name, done.error)})
        totals.failures.append(done.error)
        return
    if done.value is None:
        overview = store.overview(found)
        totals.resumed += 1
    else:
        store.save(found, done.value.files)
        overview = done.value.overview
        totals.replayed += 1
    totals.sums.update({name: overview[name] or 0 for name in SUMMED})
