"""The output folder: a Parquet data set for each table, holding one file for each capture.

A capture's file in `captures/` is written last and removed first, so it vouches for the others.
Its metadata holds the stamp of the file that it was made from.
"""

import json
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from acmotion.batch.discovery import Found
from acmotion.batch.upgrade import missing_fields, padded, read_table, stored_fields, with_metadata
from acmotion.errors import InputError
from acmotion.export.arrow import pyarrow
from acmotion.export.schema import FORMAT_VERSION
from acmotion.support.files import replacing

CAPTURES, OBJECTS, FINDINGS = "captures", "objects", "findings"
REPORTS, PROFILES, TRACES = "reports", "profiles", "traces"
USUAL_TABLES = (OBJECTS, FINDINGS, REPORTS, PROFILES)
MANIFEST = "batch.json"
LOCK = ".lock"
SCRATCH = ".unpacked"
STAMP_KEY = "acmotion.source"
OUTDATED = b"outdated"  # No capture has this stamp, so one that is given it is redone.
SCHEMA_FILE = "schema.parquet"  # It has no rows, and lets an empty data set be queried.


class Store:
    def __init__(self, folder: Path, with_traces: bool, settings: dict[str, Any]) -> None:
        """`settings` are whatever changes the results, and so must not change within a folder."""
        self.folder = folder
        self.scratch = folder / SCRATCH
        self.tables = [*USUAL_TABLES, *([TRACES] if with_traces else []), CAPTURES]
        self._claim({"format": FORMAT_VERSION, **settings})
        self.tidy()
        for name in (*self.tables, SCRATCH):
            (folder / name).mkdir(exist_ok=True)

    def path(self, table: str, found: Found) -> Path:
        return self.folder / table / f"{found.id}.parquet"

    def has(self, found: Found) -> bool:
        """Whether a capture has been replayed since it last changed. A failure is tried again."""
        if not all(self.path(table, found).exists() for table in self.tables):
            return False
        return _stamp_of(self.path(CAPTURES, found)) == found.stamp.encode()

    def forget(self, found: Found) -> None:
        for table in (CAPTURES, *USUAL_TABLES, TRACES):
            self.path(table, found).unlink(missing_ok=True)

    def save(self, found: Found, files: dict[str, bytes]) -> None:
        self.forget(found)
        for table in self.tables:
            if table in files:
                _write(self.path(table, found), files[table])

    def overview(self, found: Found) -> dict[str, Any]:
        """Read the row in `captures/` that an earlier run saved."""
        return dict(read_table(self.path(CAPTURES, found)).to_pylist()[0])

    def save_schemas(self, files: dict[str, bytes]) -> None:
        """A schema file is written once all the files of its table have its columns."""
        for table, content in files.items():
            path = self.folder / table / SCHEMA_FILE
            fields = pyarrow("parquet").read_schema(BytesIO(content))
            stored = stored_fields(path)
            if stored is None or stored.names != fields.names:
                self._upgrade(table, fields)
            _write(path, content)

    def count_outdated(self) -> int:
        """How many captures have only the results of an earlier release."""
        return sum(
            not all((self.folder / table / path.name).exists() for table in USUAL_TABLES)
            or _stamp_of(self.folder / CAPTURES / path.name) == OUTDATED
            for path in self._files(OBJECTS)
        )

    def tidy(self) -> None:
        """Remove what an interrupted run may have left."""
        shutil.rmtree(self.scratch, ignore_errors=True)
        for table in self.tables:
            for partial in (self.folder / table).glob(".*.part"):
                partial.unlink()

    def _files(self, table: str) -> list[Path]:
        paths = (self.folder / table).glob("*.parquet")
        return [path for path in paths if path.name != SCHEMA_FILE]

    def _upgrade(self, table: str, fields: Any) -> None:
        """Pad earlier files, as their captures may be gone. One that is still there is redone."""
        for path in self._files(table):
            if missing := missing_fields(path, fields):
                voucher = self.folder / CAPTURES / path.name
                if _stamp_of(voucher) not in (None, OUTDATED):
                    _write(voucher, with_metadata(voucher, {STAMP_KEY.encode(): OUTDATED}))
                _write(path, padded(path, missing))

    def _claim(self, manifest: dict[str, Any]) -> None:
        path = self.folder / MANIFEST
        if not path.exists():
            _write(path, json.dumps(manifest, indent=2).encode() + b"\n")
            return
        try:
            stored = dict(json.loads(path.read_bytes()))
        except (ValueError, TypeError) as error:
            raise InputError(f"{path}: is not a batch manifest ({error})") from None
        for key, value in manifest.items():
            if stored.get(key) != value:
                raise InputError(
                    f"{path}: this folder was made with {_setting(key, stored.get(key))}, but this "
                    f"run has {_setting(key, value)}; use the same settings, or another folder"
                )


@contextmanager
def open_store(folder: Path, with_traces: bool, settings: dict[str, Any]) -> Iterator[Store]:
    """Hold the folder against other runs. The system lets go of the lock if this one is killed."""
    with suppress(FileNotFoundError):
        if not stat.S_ISDIR(folder.stat().st_mode):
            raise InputError(f"{folder}: is a file, but the data sets need a folder")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(folder / LOCK).acquire(blocking=False)
    except Timeout:
        raise InputError(
            f"{folder}: another batch is writing here; wait for it, or use another folder"
        ) from None
    with held:
        store = Store(folder, with_traces, settings)
        try:
            yield store
        finally:
            store.tidy()


def _stamp_of(path: Path) -> bytes | None:
    fields = stored_fields(path)
    metadata: dict[bytes, bytes] = {} if fields is None else fields.metadata or {}
    return metadata.get(STAMP_KEY.encode())


def _setting(key: str, value: object) -> str:
    return f"{key} {value!r}" if value else f"no {key}"


def _write(path: Path, content: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(content)
