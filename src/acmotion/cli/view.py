"""`acmotion view`: a capture or a scenario as a 3D page."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from acmotion.cli import options
from acmotion.cli.terminal import progress_bar, tell, warn

if TYPE_CHECKING:
    from acmotion.viewer.saved_page import SavedPage

Page = Annotated[
    Path | None,
    Option(
        "--out", metavar="FILE", help="Write the page here, as one HTML file, and do not open it."
    ),
]


def run(
    source: Annotated[
        list[Path],
        Argument(
            metavar="CAPTURE...|SCENARIO|ROUTE",
            help="Told apart by content.",
            callback=options.with_wildcards,
        ),
    ],
    out: Page = None,
    objects: options.Objects = None,
    start: options.Start = None,
    end: options.End = None,
    dats: options.Dats = None,
    models: options.Models = False,
    client: options.Client = None,
    server_ports: options.ServerPorts = None,
) -> None:
    """Open a capture, a scenario or a VTank route in 3D, or save it as a page to share.

    A page works offline, and never holds an account name, an address or chat.
    """
    from acmotion.analysis.pages import check_out, record_page

    if out is not None:
        check_out(source, out)
    with progress_bar(source[0].name) as progress:
        page = record_page(
            source,
            objects=objects,
            start=start,
            end=end,
            dats=dats,
            models=models or out is None,
            client=client,
            server_ports=server_ports,
            progress=progress,
        )
    for warning in page.warnings:
        warn(warning)
    present(page, out)


def present(page: "SavedPage", out: Path | None) -> None:
    """Save the page at `out`, or else open a temporary one."""
    from acmotion.viewer.browser import open_in_browser, temporary_page

    if out is not None:
        for warning in page.save(out):
            warn(warning)
        sys.stdout.flush()
        tell(f"Wrote the page to {out}")
        return
    with temporary_page() as file:
        for warning in page.save(file):
            warn(warning)
    sys.stdout.flush()
    opened = open_in_browser(file.as_uri())
    print("Opened in your browser:" if opened else "Open this page in a browser:", file)
