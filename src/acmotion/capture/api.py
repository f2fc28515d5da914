"""The public way to read captures and single messages."""

from collections.abc import Iterable

from acmotion.capture.reader import CaptureReader, ClientChoice, Source
from acmotion.core.wire.codec import decode
from acmotion.core.wire.message import C2S, S2C, Message
from acmotion.errors import InputError


def read_messages(
    capture: Source, *, client: ClientChoice = None, server_ports: Iterable[int] | None = None
) -> CaptureReader:
    """Stream the messages of a capture, given as a path or an open binary file.

    Iterating gives records with `packet`, `time`, `direction`, `client` and `message`; after that
    the result's `counts` and `warnings` are complete. `client` is a number from 1 (the default)
    or "all". `server_ports` is for a server that the traffic does not give away.
    """
    return CaptureReader(capture, client=client, server_ports=server_ports)


def decode_message(data: bytes | bytearray | memoryview, direction: str) -> Message:
    """Decode one whole message, opcode first, going "s2c" (from the server) or "c2s"."""
    if direction not in (S2C, C2S):
        raise InputError(f"direction must be {S2C!r} or {C2S!r}, not {direction!r}")
    return decode(bytes(memoryview(data)), direction == S2C)


def encode_message(message: Message) -> bytes:
    """The bytes of a message, opcode first, as its fields now stand."""
    try:
        return message.encode()
    except (OverflowError, ValueError) as error:
        raise InputError(f"cannot encode this {message.type}: {error}") from None
