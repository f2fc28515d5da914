"""One pass over a capture, which everything built on replay shares."""

from collections.abc import Callable, Iterator, Sequence

from acmotion.capture.arguments import Ports, Source
from acmotion.capture.reader import CaptureReader
from acmotion.core.content.source import Content
from acmotion.core.measure.counts import ReplayCounts
from acmotion.core.messages.login import SANDBOX_NAME, ServerName
from acmotion.core.messages.message import Message
from acmotion.core.replay.observer import Observer
from acmotion.core.replay.replayer import Replayer
from acmotion.core.replay.selection import Selection
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.core.traffic.traffic import CLOCK_FORWARD_S
from acmotion.errors import InputError
from acmotion.gamedata.nominal.model_choice import open_world
from acmotion.support.values import clock_text
from acmotion.values.selecting import EVERYTHING, no_such_object


class Session:
    """Give it observers and run it, once. A selection narrows what is measured, not simulated."""

    def __init__(
        self,
        source: Source,
        *,
        content: Content | None = None,
        selection: Selection = EVERYTHING,
        name: str | None = None,
        client: int | None = None,
        server_ports: Ports = None,
        progress: Callable[[float], None] | None = None,
    ) -> None:
        if isinstance(client, str):
            raise InputError(f"a replay follows one client; give its number, not {client!r}")
        self.reader = CaptureReader(
            source, name=name, client=client, server_ports=server_ports, progress=progress
        )
        self.content = content
        self.is_sandbox: bool | None = None  # known once there are records
        self.selection = selection
        self.counts = ReplayCounts(self.selection)
        self._observers: list[Observer] = [self.counts]
        self.replayer = Replayer(open_world(content), self.selection, self._observers)

    @property
    def tracked_objects(self) -> list[TrackedObject]:
        """Every object so far, by `Subject.index`."""
        return self.replayer.table.tracked_objects

    @property
    def duration(self) -> float:
        timeline = self.replayer.timeline
        tail = self.reader.duration - timeline.now  # a damaged record can have any time at all
        is_believed = not timeline.offset and 0.0 < tail <= CLOCK_FORWARD_S
        return self.reader.duration if is_believed else timeline.now

    def run(self, observers: Sequence[Observer] = ()) -> None:
        for _ in self.turns(observers):
            pass

    def turns(self, observers: Sequence[Observer] = ()) -> Iterator[None]:
        """Run, pausing every few seconds of play and at the end, so that output can be streamed."""
        self._observers.extend(observers)
        for records in self.reader.batches():
            if records and self.is_sandbox is None:
                self.is_sandbox = any(_names_the_sandbox(each.message) for each in records)
            self.replayer.load(records)
            while self._play():
                yield
            yield
        self.replayer.finish()
        self._require_objects()
        yield

    def _play(self) -> bool:
        try:
            return self.replayer.play()
        except InputError as error:
            when = clock_text(self.replayer.timeline.now)
            raise InputError(f"{self.reader.name}: at {when}: {error}") from None

    def _require_objects(self) -> None:
        for object_filter in self.selection.filters:
            if not any(
                object_filter.fits(each.id, each.name, each.is_local)
                for each in self.tracked_objects
            ):
                raise no_such_object(
                    self.reader.name, object_filter, (each.name for each in self.tracked_objects)
                )


def _names_the_sandbox(message: Message) -> bool:
    return isinstance(message, ServerName) and message.name == SANDBOX_NAME
