"""`acmotion profile`: how a server moves things, alone or beside retail."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from acmotion.cli import options
from acmotion.cli.terminal import print_json, warn


def run(
    captures: Annotated[
        list[Path],
        Argument(
            metavar="CAPTURE...",
            help="Their samples are pooled. - is stdin.",
            callback=options.with_wildcards,
        ),
    ],
    against: Annotated[
        str | None, Option(metavar="retail|CAPTURE", help="Set these figures beside it.")
    ] = None,
    as_json: options.Json = False,
    client: options.Client = None,
    server_ports: options.ServerPorts = None,
) -> None:
    """Say how a server moves things: how often it sends positions, how it chases, and more.

    With --against, the largest differences come first. --client is not applied to that capture.
    """
    from dataclasses import replace

    from acmotion.analysis.analysis import profiled
    from acmotion.capture.parts import captures_among
    from acmotion.gamedata.game_data import GameData
    from acmotion.playback.options import CaptureOptions
    from acmotion.profile.figures import RETAIL, retail_profile
    from acmotion.profile.text import comparison_lines, profile_lines

    # The figures are of what was sent, so they need no game files.
    chosen = CaptureOptions(GameData(None), client=client, server_ports=tuple(server_ports or ()))
    profile, warnings = profiled(captures_among(captures), chosen)
    if against is None:
        result, lines = profile.to_dict(), profile_lines(profile)
    else:
        if against.casefold() == RETAIL:
            other = retail_profile()
        else:
            others = captures_among(options.with_wildcards([Path(against)]))
            other, more = profiled(others, replace(chosen, client=None))
            warnings += more
        extra = {"against": other.to_dict(), "differences": profile.differences_from(other)}
        result, lines = profile.to_dict() | extra, comparison_lines(profile, other)
    if as_json:
        print_json(result)
    else:
        print("\n".join(lines))
    sys.stdout.flush()
    for warning in warnings:
        warn(warning)
