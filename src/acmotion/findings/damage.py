"""Whether lost or late packets could have made an episode, and whose loss it was."""

from enum import Enum, auto
from math import inf

from acmotion.core.replay.observer import Step
from acmotion.core.traffic.delivery import UNSTEADY_S, Delivery, Gap
from acmotion.findings.episode import Episode

LONG_HOLE_S = 2.0  # Whole fights begin and end unseen in one that is longer.
AFTERMATH = 1.5  # The replay is in doubt for this many times such a hole's length.


class Damage(Enum):
    NONE = auto()
    LINK = auto()  # The player really saw it, but through no fault of the server's.
    CAPTURE = auto()  # The player had packets that we lack, so it may never have happened.


def is_unsteady(step: Step) -> bool:
    """Whether its time is in doubt. A clock that is mostly unsteady is not trusted in a lull."""
    record, delivery = step.record, step.record.delivery
    if record.unsteadiness >= UNSTEADY_S:
        return True
    return delivery is not None and (
        2 * delivery.unsteady_packets > delivery.server_datagrams + delivery.client_datagrams
    )


def damage_to(episode: Episode, delivery: Delivery | None) -> Damage:
    gaps = []
    if delivery is not None:
        needs_server = min(episode.server_since, episode.motions_since) < inf
        needs_client = episode.client_since < inf
        if (needs_server and delivery.lacks(True)) or (needs_client and delivery.lacks(False)):
            return Damage.CAPTURE
        gaps = [gap for gap in delivery.gaps if _matters(gap, episode)]
    if any(gap.lost_by_capture() for gap in gaps):
        return Damage.CAPTURE
    is_late = not episode.outlasts_delay and episode.arrivals.delay_explains(
        episode.time, episode.end_time
    )
    return Damage.LINK if gaps or is_late else Damage.NONE


def _matters(gap: Gap, episode: Episode) -> bool:
    if gap.start > episode.end_time:
        return False
    if not gap.from_server:
        return gap.end >= episode.client_since
    seconds = gap.end - gap.start
    aftermath = AFTERMATH * seconds if seconds >= LONG_HOLE_S and gap.lost_by_capture() > 1 else 0.0
    return gap.end + aftermath >= episode.server_since or (
        gap.end >= episode.motions_since and episode.arrivals.may_lack_motion(gap.start, gap.end)
    )
