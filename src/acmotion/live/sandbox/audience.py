"""The clients that are in the world. It is small, so each of them is told everything."""

from acmotion.core.wire.message import Message
from acmotion.core.wire.server import ServerSession


class Audience:
    def __init__(self, first_stamp: int = 0) -> None:
        self.sessions: list[ServerSession] = []
        self.first_stamp = first_stamp  # where each object's 16-bit stamps begin

    def tell(self, message: Message) -> None:
        data = message.encode()
        for session in self.sessions:
            session.send(data)
