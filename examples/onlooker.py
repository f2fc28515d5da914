"""Stand and look on while a second bot runs past. Start a server, then: python onlooker.py

With --record it is a server's regression test: give the capture to `acmotion diagnose --fail-on`.
"""

import argparse
import asyncio
import os
from contextlib import suppress
from functools import partial

import acmotion

RUN_M = 30
SETTLE_S = 3


async def look_on(host: str, port: int, record: str | None) -> None:
    password = os.getenv("ACMOTION_PASSWORD", "sandbox")
    connect = partial(acmotion.connect, host, port=port, password=password)
    async with connect(account="onlooker", record=record), connect(account="runner") as runner:
        await runner.player.turn_to(180)
        await runner.player.run(RUN_M)
        print(f"{runner.player.name} has run to {runner.player.position}", flush=True)
        await asyncio.sleep(SETTLE_S)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=9000)
    parser.add_argument("--record", metavar="FILE", help="write the onlooker's capture here")
    with suppress(KeyboardInterrupt):
        try:
            asyncio.run(look_on(**vars(parser.parse_args())))
        except acmotion.AcmotionError as error:
            parser.exit(2, f"error: {error}\n")


if __name__ == "__main__":
    main()
