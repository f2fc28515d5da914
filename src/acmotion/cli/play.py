"""`acmotion play`: drive a character from the browser."""

import os
import sys
from contextlib import suppress
from typing import Annotated

from typer import Option

from acmotion.cli import options
from acmotion.cli.terminal import warn
from acmotion.errors import InputError
from acmotion.live.conventions import host_and_port

PASSWORD_VARIABLE = "ACMOTION_PASSWORD"


def run(
    server: Annotated[
        str | None, Option(metavar="HOST[:PORT]", help="Play on this server, not in the sandbox.")
    ] = None,
    account: Annotated[str | None, Option(metavar="NAME", help="Your account there.")] = None,
    character: Annotated[
        str | None, Option(metavar="NAME", help="Which character, if the account has several.")
    ] = None,
    create: Annotated[
        bool, Option("--create", help="Make that character, if the account lacks it.")
    ] = False,
    dats: options.Dats = None,
    level_ground: Annotated[
        bool, Option("--level-ground", help="Move even without DAT files, through any wall.")
    ] = False,
) -> None:
    """Drive a character with the keyboard, beside another client's view of it, until Ctrl-C.

    With --server, the password is asked for, or taken from ACMOTION_PASSWORD.
    """
    import asyncio

    from acmotion.live.api import connect
    from acmotion.viewer.assembly import page_warnings
    from acmotion.viewer.play.game import Game, sandbox_game

    async def in_the_sandbox() -> None:
        async with sandbox_game() as game:
            await game.run(_announce)

    async def on_a_server(host: str, port: int, account: str, password: str) -> None:
        async with connect(
            host,
            port=port,
            account=account,
            password=password,
            character=character,
            create=create,
            dats=dats,
            level_ground=level_ground,
        ) as client:
            await Game([client]).run(_announce)

    if server is None:
        if account or character or create or dats or level_ground:
            raise InputError(
                "--account, --character, --create, --dats and --level-ground need --server"
            )
        playing = in_the_sandbox()
    elif create and not character:
        raise InputError("--create needs --character")
    elif account:
        playing = on_a_server(*host_and_port(server), account, _password(account))
    else:
        raise InputError("--server needs --account")
    for warning in page_warnings():
        warn(warning)
    with suppress(KeyboardInterrupt):
        asyncio.run(playing)


def _password(account: str) -> str:
    from getpass import getpass

    if password := os.getenv(PASSWORD_VARIABLE):
        return password
    with suppress(EOFError):
        if sys.stdin.isatty():
            return getpass(f"Password for {account}: ")
    raise InputError(f"no password was given; type it at a terminal, or set {PASSWORD_VARIABLE}")


def _announce(url: str) -> None:
    from acmotion.viewer.browser import open_in_browser

    print(f"Play at {url}\nCtrl-C stops it.", flush=True)
    open_in_browser(url)
