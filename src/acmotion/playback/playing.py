"""Playing a capture file into a run."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, tee

from acmotion.capture.reader import CaptureReader
from acmotion.core.replay.object_table import UNKNOWN_PLAYER_ID
from acmotion.core.traffic.traffic import CLOCK_FORWARD_S, Record
from acmotion.export.schema import Batch
from acmotion.gamedata.game_data import GameData
from acmotion.playback.outputs import Output
from acmotion.playback.run import Run

MAX_SCOUTED_MESSAGES = 10_000


def play_file(
    run: Run,
    reader: CaptureReader,
    outputs: Sequence[Output] = (),
    is_settled: Callable[[], bool] = lambda: True,
) -> Iterator[tuple[Output, Batch]]:
    """Play it, and hand over the rows of the run's outputs as they gather.

    It stops early once the run has all that it wants, and the caller's observers are settled.
    """
    for records in _batches_for(run, reader):
        for _ in run.play(records):
            yield from ((output, output.take()) for output in outputs if output.is_full())
        if run.has_all_it_wants() and is_settled():
            reader.stop()
    run.finish()
    yield from ((output, output.take()) for output in outputs if output.waiting())


def follow_file(run: Run, reader: CaptureReader) -> Iterator[None]:
    """Play a capture that is still being made, and pause whenever it has given all that it has."""
    for records in _batches_for(run, reader):
        yield from run.play(records)
        if run.replayer.timeline.now:  # Packets that hold no message still tell the time.
            run.replayer.advance_to(duration_of(run, reader))
            yield


def _batches_for(run: Run, reader: CaptureReader) -> Iterator[list[Record]]:
    player_id, batches = with_player_id(reader)
    run.replayer.name_player(player_id)
    return batches


def with_player_id(reader: CaptureReader) -> tuple[int, Iterator[list[Record]]]:
    """The reader's batches, and for the lines of `decode` the player's id. It is 0 if not known.

    A capture names the player in every game event, and `decode` leaves out nearly all of those. So
    a replay of its lines is sent ahead, until the messages that are left give the player away.
    """
    batches = reader.batches()
    ahead = list(islice(batches, 1))
    if not reader.is_text:
        return 0, chain(ahead, batches)
    scout = Run(reader.name, GameData(None))
    inbound = scout.replayer.client.inbound
    batches, kept = tee(chain(ahead, batches))
    for record in islice(chain.from_iterable(batches), MAX_SCOUTED_MESSAGES):
        scout.replayer.receive(record)
        if inbound.player_id not in (0, UNKNOWN_PLAYER_ID):
            return inbound.player_id, kept
    return 0, kept


def duration_of(run: Run, reader: CaptureReader) -> float:
    """The time of the last packet if that can be believed, and else of the last message."""
    timeline = run.replayer.timeline
    tail = reader.duration - timeline.now  # A damaged record can have any time at all.
    is_believed = not timeline.offset and 0.0 < tail <= CLOCK_FORWARD_S
    return reader.duration if is_believed else timeline.now
