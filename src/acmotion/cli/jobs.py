"""The commands, under the job that each is for, as `--help` lists them."""

from typing import Any

from typer.core import TyperGroup

# Each is a module of this package with a `run` function, or with `commands` of its own.
JOBS = {
    "Start here": ("demo",),
    "Find and fix a server's glitches": ("watch", "diagnose", "view", "cut", "profile"),
    "Get data out of captures": ("replay", "decode", "batch", "export"),
    "Run bots": ("serve", "play", "path", "route"),
    "Test an engine": ("simulate", "compare", "conformance", "bench"),
    "Look into your game files": ("check", "inspect"),
}
COMMANDS = tuple(name for names in JOBS.values() for name in names)
NAME_WIDTH = max(map(len, COMMANDS))
MARGINS_WIDTH = 6


class GroupedByJob(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:  # Typer keeps their types private.
        room = formatter.width - MARGINS_WIDTH - NAME_WIDTH
        for job, names in JOBS.items():
            rows = [
                (name.ljust(NAME_WIDTH), self.commands[name].get_short_help_str(room))
                for name in names
                if name in self.commands
            ]
            with formatter.section(job):
                formatter.write_dl(rows)
