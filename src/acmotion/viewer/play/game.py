"""Joining a page to its clients: requests go one way, and frames the other."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from acmotion.core.motion import codes
from acmotion.errors import AcmotionError, InputError
from acmotion.live.api import Client, Sandbox, connect
from acmotion.live.client.client import machine_of
from acmotion.live.conventions import LOOPBACK
from acmotion.live.ticker import shared_ticker
from acmotion.support.json_text import json_text
from acmotion.support.values import hex_id
from acmotion.viewer.packing import pack
from acmotion.viewer.play.feed import Feed
from acmotion.viewer.play.inputs import Inputs
from acmotion.viewer.play.sandbox_controls import FIRST_PLACE, SandboxControls
from acmotion.viewer.play.server import CLOSE_TIMEOUT_S, serve_page
from acmotion.viewer.scene_json import Json

SANDBOX_PASSWORD = "play"  # the sandbox is private, and forgets its accounts
STOPPED = "it was stopped with Ctrl-C"
AT_THE_EDGE = "the land ends here"


class Game:
    """The first client is driven. One page drives at a time: a new one takes over."""

    def __init__(self, clients: list[Client], controls: SandboxControls | None = None) -> None:
        self._clients = clients
        self._machines = [machine_of(client) for client in clients]
        self._driver = self._machines[0]
        self._controls = controls
        self._inputs = Inputs(self._driver, controls)
        self._page: ServerConnection | None = None

    async def run(self, announce: Callable[[str], object]) -> None:
        """Serve until cancelled, or until a client loses its connection."""
        async with serve_page(pack(self._about()), self._attend) as url:
            try:
                await asyncio.to_thread(announce, url)  # Opening a browser can block.
                await shared_ticker().until(lambda: any(m.is_closed() for m in self._machines))
            finally:
                await self._say_why_it_ends()
        for machine in self._machines:
            machine.check_open()

    async def _say_why_it_ends(self) -> None:
        errors = (each.error for each in self._machines if each.error is not None)
        if self._page is not None:
            with suppress(ConnectionClosed, TimeoutError):
                last_words = self._page.send(json_text({"ended": str(next(errors, STOPPED))}))
                await asyncio.wait_for(last_words, CLOSE_TIMEOUT_S)

    def _about(self) -> Json:
        return {
            "title": self._clients[0].server_name,
            "driver": hex_id(self._clients[0].player.object_id),
            "clients": [client.player.name for client in self._clients],
            "places": [] if self._controls is None else list(self._controls.sandbox.places),
        }

    async def _attend(self, page: ServerConnection) -> None:
        earlier, self._page = self._page, page
        if earlier is not None:
            self._halt()
            await earlier.close(reason="Another tab has taken over.")
        sending = asyncio.create_task(self._send_frames(page))
        try:
            async for text in page:
                if refusal := self._obey(text):
                    await page.send(json_text({"refusal": refusal}))
        except InputError as error:
            await page.close(CloseCode.POLICY_VIOLATION, str(error)[:100])
        except ConnectionClosed:
            pass
        finally:
            sending.cancel()
            if self._page is page:
                self._page = None
                self._halt()

    def _obey(self, text: str | bytes) -> str | None:
        try:
            code = self._inputs.obey(text)
        except InputError:
            raise
        except AcmotionError as error:
            return str(error)
        return codes.meaning(code) if code else None

    def _halt(self) -> None:
        """Nobody is steering, so even auto-run must end."""
        self._driver.agenda.cancel_move("the page")
        self._inputs.let_go()
        controller = self._driver.controller
        if controller is not None and controller.auto_run:
            controller.toggle_auto_run()

    async def _send_frames(self, page: ServerConnection) -> None:
        feeds = [Feed(machine) for machine in self._machines]
        edge_stops = self._driver.edge.stops
        with suppress(ConnectionClosed):
            while True:
                self._inputs.apply_walk_key()  # A teleport or the land's edge ends auto-run too.
                if edge_stops != self._driver.edge.stops:
                    edge_stops = self._driver.edge.stops
                    await page.send(json_text({"refusal": AT_THE_EDGE}))
                if (failure := self._inputs.walks.take_failure()) is not None:
                    await page.send(json_text({"refusal": failure}))
                await page.send(json_text(self._frame(feeds)))
                await shared_ticker().next_frame()

    def _frame(self, feeds: list[Feed]) -> Json:
        controller = self._driver.controller
        frame: Json = {
            "views": [feed.frame() for feed in feeds],
            "charge": 0.0 if controller is None else controller.charge(),
            "way": self._inputs.walks.way(),
            "autoRun": controller is not None and controller.auto_run,
        }
        if self._controls is not None:
            sandbox = self._controls.sandbox
            frame["link"] = {"latency": sandbox.latency, "loss": sandbox.loss}
        return frame


@asynccontextmanager
async def sandbox_game() -> AsyncIterator[Game]:
    """A private sandbox, with a client to drive and another to watch it."""
    async with (
        Sandbox(port=0) as sandbox,
        connect(LOOPBACK, port=sandbox.port, account="you", password=SANDBOX_PASSWORD) as driver,
        connect(LOOPBACK, port=sandbox.port, account="watcher", password=SANDBOX_PASSWORD) as other,
    ):
        controls = SandboxControls(sandbox, driver, other)
        await controls.go_to(FIRST_PLACE)
        controlling = asyncio.create_task(controls.run())
        try:
            yield Game([driver, other], controls)
        finally:
            controlling.cancel()
