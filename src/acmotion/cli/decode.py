"""`acmotion decode`: a capture's messages as JSON Lines."""

import sys

from acmotion.cli import options
from acmotion.cli.terminal import warn


def run(
    capture: options.Capture,
    client: options.Client = None,
    server_ports: options.ServerPorts = None,
) -> None:
    """Print a capture's world, movement and stats messages as JSON Lines."""
    from acmotion.capture.api import read_messages
    from acmotion.core.traffic.traffic import concerns_motion
    from acmotion.support.json_text import json_text

    reader = read_messages(capture, client=client, server_ports=server_ports)
    for record in reader:
        if concerns_motion(record.message):
            sys.stdout.write(json_text(record.to_dict()) + "\n")
    for warning in reader.warnings:
        warn(f"{reader.name}: {warning}")
