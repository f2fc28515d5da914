"""One replay, from its first record to its last. It is pushed, and knows no file."""

from collections.abc import Iterator
from typing import TypeVar

from acmotion.core.measure.accuracy import Accuracy
from acmotion.core.measure.places import Places
from acmotion.core.measure.skipped import SkippedMessages
from acmotion.core.replay.object_table import UNKNOWN_PLAYER_ID
from acmotion.core.replay.observer import Observer
from acmotion.core.replay.replayer import Replayer
from acmotion.core.replay.selection import ObjectFilter, Selection
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.core.traffic.traffic import Record
from acmotion.errors import InputError
from acmotion.gamedata.find import names_the_sandbox
from acmotion.gamedata.game_data import GameData
from acmotion.support.values import clock_text
from acmotion.values.selecting import AFTERMATH_S, EVERYTHING, no_such_object

AnyObserver = TypeVar("AnyObserver", bound=Observer)


class Run:
    """Add its observers, play it the records, and finish it. `name` is for messages."""

    def __init__(self, name: str, game_data: GameData, selection: Selection = EVERYTHING) -> None:
        self.name = name
        self.game_data = game_data
        self.selection = selection
        self.is_sandbox: bool | None = None  # The first records tell.
        self.replayer = Replayer(game_data.open_world(), selection)
        self.accuracy = self.add(Accuracy(selection))
        self.places = self.add(Places(selection))
        self.skipped = self.add(SkippedMessages())

    @property
    def objects(self) -> list[TrackedObject]:
        """Every object so far, by `TrackedObject.index`."""
        return self.replayer.table.all

    def add(self, observer: AnyObserver) -> AnyObserver:
        self.replayer.observers.append(observer)
        return observer

    def play(self, records: list[Record]) -> Iterator[None]:
        """Pause every few seconds of play, so that the caller can drain the observers."""
        if records and self.is_sandbox is None:
            self.is_sandbox = any(names_the_sandbox(each.message) for each in records)
        done = 0
        while done < len(records):
            try:
                done = self.replayer.play(records, done)
            except InputError as error:
                when = clock_text(self.replayer.timeline.now)
                raise InputError(f"{self.name}: at {when}: {error}") from None
            yield

    def has_all_it_wants(self) -> bool:
        """Whether the chosen stretch is well behind it, and it has met everyone that it needs."""
        if self.replayer.timeline.now <= self.selection.end + AFTERMATH_S:
            return False
        knows_player = self.replayer.client.inbound.player_id not in (0, UNKNOWN_PLAYER_ID)
        return knows_player and not self._unmet()

    def finish(self) -> None:
        """Run the last tick, and refuse a selection that named an object which never came."""
        self.replayer.finish()
        if unmet := self._unmet():
            raise no_such_object(self.name, unmet[0], (each.name for each in self.objects))

    def _unmet(self) -> list[ObjectFilter]:
        return [
            wanted
            for wanted in self.selection.filters
            if not any(wanted.fits(each.id, each.name, each.is_local) for each in self.objects)
        ]
