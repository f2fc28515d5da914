"""Choosing among a capture's messages, by object, time and type."""

from collections.abc import Iterable, Iterator
from itertools import chain

from acmotion.capture.reader import CaptureReader
from acmotion.core.inbound.creation import is_player_id
from acmotion.core.messages.message import GameEvent, Message, ObjectMessage
from acmotion.core.messages.objects import ObjectDescription, PlayerCreate
from acmotion.core.replay.selection import ObjectFilter, Selection
from acmotion.core.traffic.traffic import Record
from acmotion.playback.playing import with_player_id
from acmotion.support.values import hex_id
from acmotion.values.selecting import AFTERMATH_S, no_such_object


class Listing:
    """A message that names no object, such as the client's own report, is about the player."""

    def __init__(self, reader: CaptureReader, selection: Selection) -> None:
        self._reader = reader
        self._selection = selection
        self._player_id = 0
        self._names: dict[int, str] = {}

    def __iter__(self) -> Iterator[Record]:
        self._player_id, batches = with_player_id(self._reader)
        filters = self._selection.filters
        unmatched = list(filters)
        for record in chain.from_iterable(self._until_done(batches, unmatched)):
            self._learn(record.message)
            matched = list(self._fitting(filters, record.message))
            unmatched[:] = [wanted for wanted in unmatched if wanted not in matched]
            if self._selection.covers(record.time) and (matched or not filters):
                yield record
        if unmatched:
            raise no_such_object(self._reader.name, unmatched[0], self._names.values())

    def subject_of(self, message: Message) -> str:
        """The id and name of what the latest message is about, as far as they are known."""
        id = self._id_of(message)
        return f"{hex_id(id)} {self._names.get(id, '')}".strip() if id else ""

    def _until_done(
        self, batches: Iterator[list[Record]], unmatched: list[ObjectFilter]
    ) -> Iterator[list[Record]]:
        """A whole batch must be late, because one damaged record can have any time at all."""
        last = self._selection.end + AFTERMATH_S
        for batch in batches:
            yield batch
            if len(batch) > 1 and not unmatched and all(each.time > last for each in batch):
                self._reader.stop()

    def _learn(self, message: Message) -> None:
        if isinstance(message, ObjectDescription):
            self._names[message.object_id] = message.name
        elif isinstance(message, GameEvent | PlayerCreate) and is_player_id(message.object_id):
            self._player_id = message.object_id

    def _id_of(self, message: Message) -> int:
        return message.object_id if isinstance(message, ObjectMessage) else self._player_id

    def _fitting(self, filters: Iterable[ObjectFilter], message: Message) -> Iterator[ObjectFilter]:
        id = self._id_of(message)
        name = self._names.get(id, "")
        return (wanted for wanted in filters if wanted.fits(id, name, id == self._player_id))
