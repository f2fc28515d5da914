"""`acmotion serve`: the sandbox server."""

import sys
from contextlib import suppress
from typing import Annotated

from typer import Option

from acmotion.live.conventions import (
    DEFAULT_PORT,
    HIGHEST_PORT,
    LOOPBACK,
    MAX_DELAY_S,
    MAX_LOG_OFF_S,
)

MAX_DELAY_MS = 1000 * MAX_DELAY_S


def run(
    port: Annotated[
        int,
        Option(min=0, max=HIGHEST_PORT, help="This UDP port and the next. 0 picks a free pair."),
    ] = DEFAULT_PORT,
    host: Annotated[str, Option(metavar="ADDRESS", help="The address to listen on.")] = LOOPBACK,
    latency: Annotated[
        float, Option(metavar="MS", min=0, max=MAX_DELAY_MS, help="Delay each way.")
    ] = 0,
    jitter: Annotated[
        float, Option(metavar="MS", min=0, max=MAX_DELAY_MS, help="Up to this much more delay.")
    ] = 0,
    loss: Annotated[
        float, Option(metavar="PERCENT", min=0, max=100, help="Datagrams lost each way.")
    ] = 0,
    log_off_time: Annotated[
        float,
        Option(
            metavar="SECONDS",
            min=0,
            max=MAX_LOG_OFF_S,
            help="How long logging off takes. ACE takes 6.",
        ),
    ] = 0,
) -> None:
    """Run the proving ground as a server, for bots to walk on, until Ctrl-C.

    It is a motion sandbox, not a game server. Any new account gets a character of its own name,
    except that the demonstration account, `me`, gets `Scout`. It has chat, @teleloc, character
    creation, a door, portals and a lifestone.
    """
    import asyncio

    from acmotion.live.api import Sandbox

    sandbox = Sandbox(
        host,
        port=port,
        latency=latency / 1e3,
        jitter=jitter / 1e3,
        loss=loss / 100,
        log_off_time=log_off_time,
    )

    async def serve() -> None:
        async with sandbox:
            print(f"The sandbox is listening on {host}:{sandbox.port}. Ctrl-C stops it.")
            if latency or jitter or loss:
                print(f"Each way: {latency:g} ms latency, {jitter:g} ms jitter, {loss:g}% loss.")
            sys.stdout.flush()
            await asyncio.Event().wait()

    with suppress(KeyboardInterrupt):
        asyncio.run(serve())
