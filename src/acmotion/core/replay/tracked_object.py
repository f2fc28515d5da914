"""What a replay keeps about one object, through all its comings and goings."""

from typing import Final, final

from acmotion.core.body.body import Body
from acmotion.core.inbound.creation import CREATURE_ITEM_TYPE, is_player_id
from acmotion.core.messages.objects import ObjectDescription
from acmotion.core.replay.fix import Fix, ReportedPosition
from acmotion.core.replay.histogram import Histogram
from acmotion.core.replay.odometer import Odometer
from acmotion.core.space.rotation import shorter_turn

NO_PACKET: Final = -1
LEAST_RUN_SAMPLE_S: Final = 0.4  # reports jitter by 0.02 s
RUN_UP_S: Final = 0.5  # a run is not up to speed before this
MAX_RUN_SAMPLE_TURN_DEGREES: Final = 30.0  # the chord of a curve is shorter than the path


@final
class TrackedObject:
    """`index` is its place in the cast. An id that the server reuses gets a new subject."""

    def __init__(self, index: int, description: ObjectDescription, body: Body, now: float) -> None:
        self.index: Final = index
        self.id = body.id
        self.description = description
        self.body = body  # its latest, which has left the world unless `is_present`
        self.is_present = True
        self.is_described = False  # by the server; if not, the description is a stand-in's
        self.is_local = False  # it is, or was, the capturing player
        self.is_chosen = True  # by the replay's selection
        self.has_motion = False  # the server has sent it one
        self.used_level_floor = False
        self.first_time = now
        self.last_time = now  # of the latest message about it
        self.near_time = now  # when it was last within sight of the player
        self.position_packet = NO_PACKET  # the latest that gave it a position
        self.motion_packet = NO_PACKET  # and a motion
        self.last_report: ReportedPosition | None = None
        self.reports = 0
        self.odometer: Final = Odometer()
        self.run_speeds: Final = Histogram()
        self._reported_distance = 0.0
        self._reported_time = 0.0

    @property
    def name(self) -> str:
        return self.description.name

    @property
    def is_creature(self) -> bool:
        if self.is_described:
            return self.description.item_type & CREATURE_ITEM_TYPE != 0
        return self.has_motion or is_player_id(self.id)

    def top_speed(self) -> float:
        """An object that only its reports have moved is given their pace."""
        speed = self.odometer.top_speed()
        if speed == 0.0 and self._reported_time > 0.0:
            speed = self._reported_distance / self._reported_time
        return max(speed, self.run_speeds.percentile(50) or 0.0)

    def learn_from(self, fix: Fix) -> None:
        self.reports += 1
        previous = fix.previous
        if previous is None or not (fix.is_scored() and fix.has_moved()):
            return
        self._reported_distance += fix.moved
        self._reported_time += fix.gap
        turn = shorter_turn(fix.reported.position.heading() - previous.position.heading())
        if (
            fix.gap >= LEAST_RUN_SAMPLE_S
            and self.odometer.running_since <= previous.time - RUN_UP_S
            and abs(turn) <= MAX_RUN_SAMPLE_TURN_DEGREES
        ):
            self.run_speeds.add(fix.moved / fix.gap)
