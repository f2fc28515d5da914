"""What a replay left out and why, and what its user should be warned of."""

from dataclasses import dataclass

from acmotion.playback.run import Session
from acmotion.support.values import clock_text


@dataclass(frozen=True)
class Notice:
    kind: str
    count: int
    first_packet: int | None
    message: str

    def __str__(self) -> str:
        return self.message


def skipped_in(session: Session) -> list[Notice]:
    """What every capture has some of."""
    counts = session.reader.counts
    card = session.counts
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
            card.stale.count,
            card.stale.first_packet,
            "messages that a newer one had overtaken",
        ),
        Notice(
            "unplayable_motion",
            card.unplayable.count,
            card.unplayable.first_packet,
            "motions that their object's table cannot play",
        ),
        Notice(
            "unknown_object",
            session.replayer.inbound.held.unclaimed,
            None,
            "messages about objects that the capture neither creates nor places",
        ),
    ]
    return [notice for notice in notices if notice.count]


def warnings_of(session: Session) -> list[Notice]:
    notices = [Notice(**warning.to_dict()) for warning in session.reader.warnings]
    card = session.counts
    for kind, skipped, what in (
        ("bad_number", card.rejected, "a message with a non-finite or impossible number"),
        ("unknown_motion", card.unknown_motions, "a motion with an unknown index"),
    ):
        if skipped.count:
            times = "once, at" if skipped.count == 1 else f"{skipped.count} times, first at"
            message = f"{what} was skipped ({times} packet {skipped.first_packet})"
            notices.append(Notice(kind, skipped.count, skipped.first_packet, message))
    if session.selection.start > session.duration:
        message = f"the capture ends at {clock_text(session.duration)}, before the chosen start"
        notices.append(Notice("after_the_end", 1, None, message))
    return notices
