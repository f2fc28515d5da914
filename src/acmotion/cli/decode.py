"""`acmotion decode`: a capture's messages as JSON Lines, or as text for people."""

import sys
from typing import Annotated

from typer import Option

from acmotion.cli import options
from acmotion.cli.terminal import warn


def run(
    capture: options.Captures,
    objects: options.Objects = None,
    start: options.Start = None,
    end: options.End = None,
    types: Annotated[
        list[str] | None,
        Option("--type", metavar="TYPE", help="Keep only this type, like jump. May be repeated."),
    ] = None,
    as_text: Annotated[
        bool, Option("--text", help="Print for people, with motions, stances and flags by name.")
    ] = False,
    all_types: Annotated[
        bool, Option("--all", help="Print every message: chat, using things and logging in too.")
    ] = False,
    client: options.Client = None,
    server_ports: options.ServerPorts = None,
) -> None:
    """Print a capture's world, movement and stats messages as JSON Lines.

    Every command that takes a capture takes these lines too, so you can edit one and run it again.
    """
    from acmotion.capture.api import with_all_types
    from acmotion.capture.reader import CaptureReader
    from acmotion.capture.text.layouts import MESSAGE_CLASSES
    from acmotion.capture.text.wording import line_of
    from acmotion.core.traffic.traffic import concerns_motion
    from acmotion.playback.listing import Listing
    from acmotion.support.json_text import json_text
    from acmotion.values.selecting import select

    wanted = options.names_among("--type", types, MESSAGE_CLASSES)
    reader = CaptureReader(capture, client=client, server_ports=server_ports)
    listing = Listing(reader, select(objects, start, end))
    for record in listing:
        if all_types or (wanted and record.message.type not in wanted):
            record = with_all_types(record)
        message = record.message
        if message.type in wanted if wanted else all_types or concerns_motion(message):
            if as_text:
                sys.stdout.write(line_of(record, listing.subject_of(message)) + "\n")
            else:
                sys.stdout.write(json_text(record.to_dict()) + "\n")
    for warning in reader.warnings:
        warn(f"{reader.name}: {warning}")
