"""The `acmotion` command: finds the subcommand, and turns errors into one line and an exit code."""

import atexit
import gc
import os
import sys
import warnings
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from acmotion.build_mode import is_compiled
from acmotion.cli.jobs import COMMANDS, GroupedByJob
from acmotion.cli.terminal import ExitCode, build_text, prepare_streams, reader_may_leave, warn
from acmotion.errors import AcmotionError
from acmotion.support.stops import exit_cleanly_on_stops
from acmotion.support.text import printable

# These make little garbage and have no frame to keep, so seldom collecting it saves them a tenth.
ONE_PASS_COMMANDS = (
    "replay",
    "diagnose",
    "view",
    "decode",
    "cut",
    "profile",
    "export",
    "simulate",
    "compare",
)
OBJECTS_BETWEEN_COLLECTIONS = 100_000
SLOW_NOTICE = (
    "the engine is not compiled, so it runs many times slower. To see why compiling failed, "
    "install acmotion again with pip's --verbose, --force-reinstall and --no-cache-dir."
)


def main() -> None:
    prepare_streams()
    exit_cleanly_on_stops()
    warnings.showwarning = lambda message, *details, **more: warn(str(message))
    command = sys.argv[1] if len(sys.argv) > 1 else ""
    if command in ONE_PASS_COMMANDS:
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
        # PyArrow works without NumPy, but loads it and pandas if it can, for longer than it writes.
        sys.modules.setdefault("numpy", None)  # type: ignore[arg-type]
    try:
        try:
            # Given no list, Typer expands wildcards on Windows, and p[1].pcap would open p1.pcap.
            arguments = [_with_home(each) for each in sys.argv[1:]]
            build_app(command)(arguments, prog_name="acmotion")
        finally:
            with reader_may_leave():
                sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(ExitCode.INTERRUPTED)
    except AcmotionError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))


def build_app(wanted: str = "") -> typer.Typer:
    """Build the command line, importing only the wanted command if there is such a one."""
    app = typer.Typer(
        cls=GroupedByJob,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_before_any_command)
    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        module = import_module(f"acmotion.cli.{name}")
        if hasattr(module, "commands"):
            app.add_typer(module.commands, name=name)
        else:
            app.command(name)(reader_may_leave()(module.run))
    return app


def _with_home(argument: str) -> str:
    """Windows' shells leave ~ to the program."""
    is_under_home = os.name == "nt" and argument.startswith(("~/", "~\\"))
    return os.path.expanduser(argument) if is_under_home else argument  # noqa: PTH111


def _print_version(asked: bool) -> None:
    if asked:
        print(build_text())
        raise typer.Exit


def _before_any_command(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True),
    ] = False,
) -> None:
    """Asheron's Call's movement engine. Start with `acmotion demo`."""
    if not is_compiled() and not os.getenv("ACMOTION_PURE"):
        warn(SLOW_NOTICE)


def _fail(message: str) -> NoReturn:
    print("error:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr)
    sys.exit(ExitCode.BAD_INPUT)
