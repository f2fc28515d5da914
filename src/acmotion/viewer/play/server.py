"""The loopback server for the page and its socket, and who may use it.

Any web page can make a browser connect to a loopback port. So a request must bear this run's random
token, name a loopback host (which defeats DNS rebinding), and, for the socket, come from our page.
"""

import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from acmotion.live.conventions import LOOPBACK
from acmotion.viewer.assembly import assemble

TOKEN_BYTES = 24
LARGEST_REQUEST_BYTES = 1024
CLOSE_TIMEOUT_S = 1.0
PAGE_HEADERS = {
    "Content-Type": "text/html; charset=utf-8",
    "Cache-Control": "no-store",
    "X-Frame-Options": "DENY",
}

_log = logging.getLogger(__name__)
# Browsers open spare connections and drop them, which is no fault.
_log.addFilter(lambda record: record.msg != "opening handshake failed")


@asynccontextmanager
async def serve_page(
    data: str, handler: Callable[[ServerConnection], Awaitable[None]]
) -> AsyncIterator[str]:
    """Serve the play page with this packed data, and yield its address."""
    token = secrets.token_urlsafe(TOKEN_BYTES)

    def answer(connection: ServerConnection, request: Request) -> Response | None:
        port = connection.local_address[1]
        host = " ".join(request.headers.get_all("Host"))
        path, _, offered = request.path.partition("?token=")
        is_ours = host in (f"{LOOPBACK}:{port}", f"localhost:{port}")
        if is_ours and secrets.compare_digest(offered.encode(errors="replace"), token.encode()):
            if path == "/":
                return _page(connection, assemble("play", data, f"ws://{host}"))
            if path == "/socket" and request.headers.get_all("Origin") == [f"http://{host}"]:
                return None
        return connection.respond(HTTPStatus.FORBIDDEN, "Use the address that acmotion printed.\n")

    async with serve(
        handler,
        LOOPBACK,
        0,
        process_request=answer,
        compression=None,
        max_size=LARGEST_REQUEST_BYTES,
        close_timeout=CLOSE_TIMEOUT_S,
        logger=_log,
    ) as server:
        port = next(iter(server.sockets)).getsockname()[1]
        yield f"http://{LOOPBACK}:{port}/?token={token}"


def _page(connection: ServerConnection, html: str) -> Response:
    response = connection.respond(HTTPStatus.OK, html)
    del response.headers["Content-Type"]
    response.headers.update(PAGE_HEADERS)
    return response
