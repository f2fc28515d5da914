"""Playing a capture file into a run."""

from collections.abc import Iterator, Sequence

from acmotion.capture.reader import CaptureReader
from acmotion.core.traffic.traffic import CLOCK_FORWARD_S
from acmotion.export.schema import Batch
from acmotion.playback.outputs import Output
from acmotion.playback.run import Run


def play_file(
    run: Run, reader: CaptureReader, outputs: Sequence[Output] = ()
) -> Iterator[tuple[Output, Batch]]:
    """Play it to the end, and hand over the rows of the run's outputs as they gather."""
    for records in reader.batches():
        for _ in run.play(records):
            yield from ((output, output.take()) for output in outputs if output.is_full())
    run.finish()
    yield from ((output, output.take()) for output in outputs if output.waiting())


def duration_of(run: Run, reader: CaptureReader) -> float:
    """The time of the last packet if that can be believed, and else of the last message."""
    timeline = run.replayer.timeline
    tail = reader.duration - timeline.now  # A damaged record can have any time at all.
    is_believed = not timeline.offset and 0.0 < tail <= CLOCK_FORWARD_S
    return reader.duration if is_believed else timeline.now
