"""`acmotion check`: whether the game's files can be read, and what they measure."""

import typer

from acmotion.cli import options
from acmotion.cli.terminal import ExitCode, build_text, progress_bar
from acmotion.errors import InputError


def run(dats: options.Dats = None) -> None:
    """Read every record of your game files that acmotion uses, and print a report for a bug.

    It exits with 1 if any cannot be read. The report holds no path.
    """
    from acmotion.gamedata.find import find_dats
    from acmotion.inspection.check import check

    data = find_dats(dats)
    if data is None:
        raise InputError("there are no game files to check; give their folder with --dats")
    with progress_bar("Reading the game files") as progress:
        report, is_whole = check(data.files, build_text(), progress)
    print(report)
    if not is_whole:
        raise typer.Exit(ExitCode.CHECK_FAILED)
