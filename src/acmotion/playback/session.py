"""One pass over a capture, which everything built on replay shares."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from math import inf

from acmotion.capture.reader import CaptureReader, Source
from acmotion.core.content.source import Content
from acmotion.core.replay.observer import Observer
from acmotion.core.replay.replayer import Replayer
from acmotion.core.replay.scorecard import Scorecard
from acmotion.core.replay.selection import Selection, Wish
from acmotion.core.replay.subject import Subject
from acmotion.errors import InputError
from acmotion.nominal.outfit import open_world
from acmotion.support.text import did_you_mean
from acmotion.support.values import clock_text, hex_id, parse_id, parse_time

ObjectKey = int | str
Time = float | str
EVERYTHING = Selection([], 0.0, inf)


def wish_for(key: ObjectKey) -> Wish:
    if isinstance(key, int):
        return Wish(hex_id(parse_id(key)), key)
    with suppress(InputError):
        return Wish(key, parse_id(key))
    return Wish(key, None)


def select(
    objects: ObjectKey | Iterable[ObjectKey] | None = None,
    start: Time | None = None,
    end: Time | None = None,
    usual: Selection = EVERYTHING,
) -> Selection:
    """Read `objects=`, `start=` and `end=` as users give them. `usual` has the default times."""
    keys = [objects] if isinstance(objects, int | str) else objects or ()
    first = usual.start if start is None else parse_time(start)
    last = usual.end if end is None else parse_time(end)
    if first > last:
        raise InputError(f"the start, {clock_text(first)}, is after the end, {clock_text(last)}")
    return Selection([wish_for(key) for key in keys], first, last)


def no_such_object(capture: str, wish: Wish, names: Iterable[str]) -> InputError:
    names = sorted(set(names) - {""})
    partial = [name for name in names if wish.text.casefold() in name.casefold()]
    hint = f"; did you mean {partial[0]!r}?" if partial else did_you_mean(wish.text, names)
    return InputError(f"{capture}: has no object {wish.text!r}{hint}")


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
        server_ports: Iterable[int] | None = None,
        progress: Callable[[float], None] | None = None,
    ) -> None:
        if isinstance(client, str):
            raise InputError(f"a replay follows one client; give its number, not {client!r}")
        self.reader = CaptureReader(
            source, name=name, client=client, server_ports=server_ports, progress=progress
        )
        self.content = content
        self.selection = selection
        self.scorecard = Scorecard(self.selection)
        self._observers: list[Observer] = [self.scorecard]
        self.replayer = Replayer(open_world(content), self.selection, self._observers)

    @property
    def subjects(self) -> list[Subject]:
        """Every object so far, by `Subject.index`."""
        return self.replayer.cast.subjects

    @property
    def duration(self) -> float:
        timeline = self.replayer.timeline
        return timeline.now if timeline.offset else max(timeline.now, self.reader.duration)

    def run(self, observers: Sequence[Observer] = ()) -> None:
        for _ in self.turns(observers):
            pass

    def turns(self, observers: Sequence[Observer] = ()) -> Iterator[None]:
        """Run, pausing every few seconds of play and at the end, so that output can be streamed."""
        self._observers.extend(observers)
        for records in self.reader.batches():
            self.replayer.load(records)
            while self._play():
                yield
            yield
        self.replayer.finish()
        self._require_wishes()
        yield

    def _play(self) -> bool:
        try:
            return self.replayer.play()
        except InputError as error:
            when = clock_text(self.replayer.timeline.now)
            raise InputError(f"{self.reader.name}: at {when}: {error}") from None

    def _require_wishes(self) -> None:
        for wish in self.selection.wishes:
            if not any(wish.fits(each.id, each.name, each.is_local) for each in self.subjects):
                raise no_such_object(self.reader.name, wish, (each.name for each in self.subjects))
