"""Whether lost or late packets could have made an episode, and whose loss it was."""

from enum import Enum, auto
from math import inf

from acmotion.core.traffic.delivery import Delivery, Gap
from acmotion.findings.episode import Episode


class Damage(Enum):
    NONE = auto()
    LINK = auto()  # The player really saw it, but through no fault of the server's.
    CAPTURE = auto()  # The player had packets that we lack, so it may never have happened.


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
    is_late = episode.arrivals.delay_explains(episode.time, episode.end_time)
    return Damage.LINK if gaps or is_late else Damage.NONE


def _matters(gap: Gap, episode: Episode) -> bool:
    if gap.start > episode.end_time:
        return False
    if not gap.from_server:
        return gap.end >= episode.client_since
    return gap.end >= episode.server_since or (
        gap.end >= episode.motions_since and episode.arrivals.may_lack_motion(gap.start, gap.end)
    )
