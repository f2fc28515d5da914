"""The commands, under the job that each is for, as `--help` lists them."""

from typing import Any

from typer.core import TyperGroup

# Each is a module of this package with a `run` function, or with `commands` of its own.
JOBS = {
    "Start here": {
        "demo": "Replay a bundled capture, list its glitches and open it in 3D.",
    },
    "Find and fix a server's glitches": {
        "watch": "Name glitches while you play, and record the session.",
        "diagnose": "List a capture's glitches, and who is to blame.",
        "view": "Show a capture, a scenario or a route in 3D.",
        "cut": "Make a small clip that is safe for a bug report.",
        "profile": "Measure how a server moves things, and compare it with retail.",
    },
    "Get data out of captures": {
        "replay": "Say who moved, how far and how fast, and write their traces.",
        "decode": "Print the messages, as JSON Lines or as text.",
        "batch": "Replay and diagnose a whole archive, into Parquet tables.",
        "export": "Write figures, animation and land as glTF, for Blender.",
    },
    "Run bots": {
        "serve": "Run a sandbox server for bots to walk on.",
        "play": "Drive a character with the keyboard, in your browser.",
        "path": "Find a way on foot, and print it, save it or show it.",
        "route": "Check a VTank route, or make one from a capture.",
    },
    "Test an engine": {
        "simulate": "Run a scenario, and write its trace.",
        "compare": "Show where two traces, or two folders of them, first differ.",
        "conformance": "Test another engine against the reference scenarios.",
        "bench": "Time a scenario.",
    },
    "Look into your game files": {
        "check": "Read every record, and print a report for a bug.",
        "inspect": "Describe a motion table, an animation, a setup or a model.",
    },
}
COMMANDS = tuple(name for commands in JOBS.values() for name in commands)
NAME_WIDTH = max(map(len, COMMANDS))


class GroupedByJob(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:  # Typer keeps their types private.
        for job, commands in JOBS.items():
            rows = [(name.ljust(NAME_WIDTH), summary) for name, summary in commands.items()]
            with formatter.section(job):
                formatter.write_dl(rows)
