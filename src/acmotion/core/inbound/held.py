"""Messages that came before the object that they are about."""

from typing import Final, final

from acmotion.core.messages.message import Message

HOLD_TIME_S: Final = 25.0  # It counts from the latest message held for the object.
MAX_HELD_PER_OBJECT: Final = 256
MAX_AWAITED_OBJECTS: Final = 4096


@final
class Waiting:
    def __init__(self) -> None:
        self.messages: Final[list[Message]] = []
        self.last_added = 0.0


@final
class HeldMessages:
    def __init__(self) -> None:
        self.by_object: Final[dict[int, Waiting]] = {}  # The first to expire comes first.
        self.unclaimed = 0  # This counts the messages still waiting, and those given up.

    def hold(self, object_id: int, message: Message, now: float) -> None:
        self._expire(now)
        waiting = self.by_object.pop(object_id, None) or Waiting()
        if len(waiting.messages) >= MAX_HELD_PER_OBJECT:
            waiting.messages.pop(0)
        waiting.messages.append(message)
        self.unclaimed += 1
        waiting.last_added = now
        self.by_object[object_id] = waiting

    def release(self, object_id: int, now: float) -> list[Message]:
        self._expire(now)
        waiting = self.by_object.pop(object_id, None)
        messages = [] if waiting is None else waiting.messages
        self.unclaimed -= len(messages)
        return messages

    def _expire(self, now: float) -> None:
        while self.by_object:
            object_id = next(iter(self.by_object))
            is_recent = now - self.by_object[object_id].last_added <= HOLD_TIME_S
            if is_recent and len(self.by_object) < MAX_AWAITED_OBJECTS:
                return
            del self.by_object[object_id]
