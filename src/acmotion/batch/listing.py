"""Listing the files under some paths, and whatever among them cannot be looked into."""

import os
import stat
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from acmotion.batch.discovery import Found, storable
from acmotion.errors import InputError
from acmotion.support.files import StrPath, real_path

LINKED_FOLDER = "is a link to a folder, which is not followed; give it as a path of its own"


class Listing:
    def __init__(self, paths: Iterable[StrPath], without: Path | None = None) -> None:
        self.folders: dict[Path, Found] = {}  # These were entered.
        self._without = without and real_path(without)
        self._entries: dict[Path, tuple[Found, bool]] = {}  # The share is a size at first.
        for path in map(Path, paths):
            try:
                is_folder = stat.S_ISDIR(path.stat().st_mode)
            except FileNotFoundError:
                raise InputError(f"{path}: no such file or folder") from None
            except OSError:
                is_folder = False  # Its row gives the cause.
            if is_folder:
                self._add_folder(path)
            else:
                self._add_file(path, is_named=True)

    def files(self) -> list[tuple[Found, bool]]:
        """Each file once, and whether the user named it outright."""
        entries = [each for place, each in self._entries.items() if place not in self.folders]
        total = sum(found.share for found, _ in entries)
        return [(replace(found, share=found.share / total), named) for found, named in entries]

    def _add_folder(self, top: Path) -> None:
        for parent, folders, names in os.walk(top, onerror=self._refused):
            self.folders[real_path(parent)] = _found(Path(parent))
            for name in sorted(names):
                self._add_file(Path(parent, name), is_named=False)
            folders[:] = sorted(
                name for name in folders if real_path(Path(parent, name)) != self._without
            )
            for name in folders:
                if os.path.islink(Path(parent, name)):  # noqa: PTH114 (Path's can raise)
                    self._fail(Path(parent, name), LINKED_FOLDER)

    def _add_file(self, path: Path, is_named: bool) -> None:
        try:
            status = path.stat()
        except FileNotFoundError:
            self._fail(path, "is a link to nothing, or has just been removed")
        except OSError as error:
            self._fail(path, error.strerror)
        else:
            if is_named or stat.S_ISREG(status.st_mode):
                stamp = f"{status.st_size} {status.st_mtime_ns}"
                found = replace(_found(path), stamp=stamp, share=status.st_size + 1, file=path)
                self._entries.setdefault(real_path(path), (found, is_named))

    def _refused(self, error: OSError) -> None:
        self._fail(Path(error.filename), error.strerror)

    def _fail(self, path: Path, reason: str | None) -> None:
        found = _found(path)
        failed = replace(found, error=f"{found.name}: {reason}")
        self._entries.setdefault(real_path(path), (failed, False))


def _found(path: Path) -> Found:
    return Found(storable(path.as_posix()), real_path(path).as_posix(), "", 1)
