"""`acmotion decode`: a capture's messages as JSON Lines."""

import json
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
    from acmotion.core.wire.traffic import concerns_motion

    reader = read_messages(capture, client=client, server_ports=server_ports)
    for record in reader:
        if concerns_motion(record.message):
            sys.stdout.write(_json_line(record.to_dict()))
    for warning in reader.warnings:
        warn(f"{reader.name}: {warning}")


def _json_line(row: object) -> str:
    try:
        return json.dumps(row, separators=(",", ":"), allow_nan=False) + "\n"
    except ValueError:  # JSON has no NaN or infinity, so they become null
        return _json_line(json.loads(json.dumps(row), parse_constant=lambda name: None))
