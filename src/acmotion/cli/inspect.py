"""`acmotion inspect`: what a record of the game's files holds."""

from typing import Annotated

import typer

from acmotion.cli import options
from acmotion.cli.terminal import print_json


def run(
    id: Annotated[str, typer.Argument(help="Such as 0x09000001, the human's motion table.")],
    dats: options.Dats = None,
    as_json: options.Json = False,
) -> None:
    """Describe a motion table (0x09...), an animation (0x03...) or a setup (0x02...).

    It reads your game files if it finds them, and otherwise the proving ground.
    """
    from acmotion.gamedata.find import find_dats, proving_ground
    from acmotion.inspection.records import describe
    from acmotion.inspection.text import report_text
    from acmotion.support.values import parse_id

    report = describe(parse_id(id), find_dats(dats) or proving_ground())
    if as_json:
        print_json(report)
    else:
        print(report_text(report))
