"""The public name for saving a 3D page."""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path

from acmotion.capture.arguments import Ports
from acmotion.errors import InputError
from acmotion.support.files import StrPath
from acmotion.values.selecting import ObjectKey, Time, select
from acmotion.viewer.assembly import page_warnings
from acmotion.viewer.sources import check_out, record_page


def save_page(
    source: StrPath,
    out: StrPath,
    *,
    dats: StrPath | None = None,
    objects: ObjectKey | Iterable[ObjectKey] | None = None,
    start: Time | None = None,
    end: Time | None = None,
    client: int | None = None,
    server_ports: Ports = None,
    models: bool = False,
) -> Path:
    """Write a capture or a scenario as one HTML file, and return its path.

    `objects`, `start` and `end` cut a clip. The page holds the models and land of your game files
    only with `models=True`.
    """
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"give the path of a capture or a scenario, not a {type(source).__name__}")
    check_out(source, out)
    selection = select(objects, start, end)
    page = record_page(
        Path(source), selection, dats=dats, models=models, client=client, server_ports=server_ports
    )
    page.save(out)
    for warning in [*page.warnings, *page_warnings()]:
        warnings.warn(warning, stacklevel=2)
    return Path(out)
