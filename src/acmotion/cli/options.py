"""Arguments and options that several commands share, so that they read and mean the same."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from acmotion.errors import InputError
from acmotion.support.text import not_among

CAPTURE_HELP = (
    "A pcap or pcapng file, perhaps in an archive, or the lines of `decode`. - is stdin. "
    "Several files are the parts of one capture."
)


def with_wildcards(paths: list[Path]) -> list[Path]:
    """Expand * and ?, which Windows' shells leave to us. Brackets are part of a name."""
    return [found for path in paths for found in _matches(path) or [path]]


def _matches(path: Path) -> list[Path]:
    if not {"*", "?"} & set(str(path)) or os.path.lexists(path):
        return []
    import glob

    pattern = str(path).replace("[", "[[]")
    return sorted(map(Path, glob.glob(pattern, recursive=True)))  # noqa: PTH207


Captures = Annotated[
    list[Path], Argument(metavar="CAPTURE...", help=CAPTURE_HELP, callback=with_wildcards)
]
Dats = Annotated[
    str | None,
    Option("--dats", metavar="DIR", help="Your DAT files' folder, 'proving-ground' or 'none'."),
]
Json = Annotated[bool, Option("--json", help="Print JSON, for programs.")]
Explain = Annotated[
    bool, Option("--explain", help="Show the messages behind each finding, and how to mend it.")
]
Objects = Annotated[
    list[str] | None,
    Option("--object", metavar="ID|NAME", help="Keep only this object. May be repeated."),
]
Start = Annotated[str | None, Option("--from", metavar="TIME", help="Start here: 277.1 or 4:37.")]
End = Annotated[str | None, Option("--to", metavar="TIME", help="End here.")]
ServerPorts = Annotated[
    list[int] | None,
    Option(
        "--server-port",
        metavar="PORT",
        min=1,
        max=65535,
        help="The server's port, if the traffic does not give it away. May be repeated.",
    ),
]
Client = Annotated[
    int | None,
    Option("--client", metavar="N", min=1, help="Which client, if the capture holds several."),
]
Fields = Annotated[
    list[str] | None,
    Option("--fields", metavar="F,...", help="Compare only these fields, such as cell,origin."),
]
Ignore = Annotated[
    list[str] | None,
    Option("--ignore", metavar="F,...", help="Do not compare these fields, such as events."),
]
Models = Annotated[
    bool, Option("--models", help="Let --out hold the models and land of your DAT files.")
]
RunRate = Annotated[float, Option(min=0.1, max=100, help="The walker's run rate. 1 is 4 m/s.")]
JumpSkill = Annotated[int, Option(min=0, max=1_000_000, help="The walker's Jump skill.")]


def names_among(option: str, given: Iterable[str] | None, known: Collection[str]) -> set[str]:
    """Read an option that may be repeated or hold commas. `Forced position` is forced_position."""
    words = (word for each in given or () for word in each.split(","))
    names = {word.strip().lower().replace("-", "_").replace(" ", "_") for word in words}
    if unknown := sorted(names.difference(known)):
        raise InputError(f"{option}: {not_among(unknown[0], known)}")
    return names
