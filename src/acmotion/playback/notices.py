"""What a replay left out and why, and what its user should be warned of."""

from acmotion.capture.notices import Notice, counted_notice
from acmotion.capture.reader import CaptureReader
from acmotion.playback.playing import duration_of
from acmotion.playback.run import Run
from acmotion.support.values import clock_text


def skipped_in(run: Run, reader: CaptureReader) -> list[Notice]:
    """The messages that were left out. Every capture has some, so these are not warnings."""
    counts = reader.counts
    skipped = run.skipped
    notices = [
        Notice(
            "not_motion",
            counts["messages"] - counts["rows"],
            None,
            "messages that were not replayed: chat, inventory, effects and the like",
        ),
        Notice("duplicate", counts["duplicate_fragments"], None, "fragments that came twice"),
        Notice(
            "stale",
            skipped.stale.count,
            skipped.stale.first_packet,
            "messages that a newer one had overtaken",
        ),
        Notice(
            "unplayable_motion",
            skipped.unplayable.count,
            skipped.unplayable.first_packet,
            "motions that their object's table cannot play",
        ),
        Notice(
            "unknown_object",
            run.replayer.client.inbound.held.unclaimed,
            None,
            "messages about objects that the capture neither creates nor places",
        ),
    ]
    return [notice for notice in notices if notice.count]


def warnings_of(run: Run, reader: CaptureReader) -> list[Notice]:
    notices = reader.warnings
    rejected = run.skipped.rejected
    if rejected.count:
        text = "a message with a non-finite or impossible number was skipped"
        notices.append(counted_notice("bad_number", text, rejected.count, rejected.first_packet))
    duration = duration_of(run, reader)
    if run.selection.start > duration:
        message = f"the capture ends at {clock_text(duration)}, before the chosen start"
        notices.append(Notice("after_the_end", 1, None, message))
    return notices
