"""The report of `acmotion check`. It is meant for a public bug, so it names no folder."""

import platform
from collections.abc import Callable
from contextlib import suppress

from acmotion.errors import InputError
from acmotion.gamedata.dat.content import DatContent
from acmotion.inspection.known_figures import Figure, known_figures
from acmotion.inspection.survey import survey
from acmotion.support.text import aligned, counted


def check(files: DatContent, build: str, progress: Callable[[float], None]) -> tuple[str, bool]:
    """Return the report, and whether every record could be read. `build` is acmotion's own."""
    found, content = survey(files, progress)
    versions: tuple[int | None, ...] = (None, None)
    figures: list[Figure] = []
    with suppress(InputError):  # The survey has already named whatever stops these.
        versions = content.iterations()
        figures = known_figures(content)
    lines = [f"{build}, Python {platform.python_version()}, {platform.system()}", ""]
    for file, version in zip((content.portal, content.cell), versions, strict=True):
        name, size = file.path.name, counted(file.path.stat().st_size, "byte")
        records = counted(found.records[name], "record")
        lines.append(f"{name}: {size}, {records}, iteration {version or 'unknown'}")
        file.close()
    counts = [(name, f"{count:,}") for name, count in found.read.items()]
    lines += ["", *aligned([("Record", "tried"), *counts], right=[1])]
    heading = "The human", "measured", "retail", ""
    lines += ["", *aligned([heading, *map(_row, figures)], right=[1, 2]), ""]
    if found.problems:
        lines += [f"{counted(len(found.problems), 'record')} cannot be read:", *found.problems]
    else:
        lines.append("Every record was read.")
    return "\n".join(lines), not found.problems


def _row(figure: Figure) -> tuple[str, str, str, str]:
    known = f"{figure.known:g}"
    if figure.measured is None:
        return figure.what, "-", known, "absent"
    return figure.what, f"{figure.measured:.4g}", known, "" if figure.agrees else "differs"
