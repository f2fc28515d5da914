"""One creature's reports and orders, as the capture has them.

Without geometry the simulation runs through walls, so most detectors ignore it. They compare a
stride, the way from one reported position to the next, with the orders that were in force.
"""

from dataclasses import dataclass
from math import hypot, inf

from acmotion.core.animation.table_player import TablePlayer
from acmotion.core.body.interpolation import ARRIVED_M
from acmotion.core.body.sticky import STICK_TIME_S
from acmotion.core.inbound.creation import is_player_id
from acmotion.core.motion.rates import RUN_SPEED_MPS
from acmotion.core.replay.fix import Fix, ReportedPosition
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.core.world.clock import ACTIVE_RANGE_M
from acmotion.findings.orders import Orders, orders_of
from acmotion.findings.pacing import SLACK_M, Pacing
from acmotion.gamedata.nominal.clips import is_nominal

REPORT_LAG_S = 0.5  # a retail server's position may be this much older than its motion
SKID_S = 1.0  # friction has taken 95% of a landing's speed by then
SKID_WAY_S = 0.35  # and it has gone as far as in this time at that speed
FASTEST_RUN_RATE = 4.5
PLAYER_MARGIN = 1.1  # measured runs deviate by 4% from 4 m/s for each unit of run rate
CREATURE_MARGIN = 2.0  # its table may be faster than any measured; the client catches up at this


@dataclass(slots=True)
class Stride:
    """Distances are level. `pace` is the most, in m/s, that the orders allowed on the way."""

    fix: Fix
    start: ReportedPosition
    end: ReportedPosition
    packet: int
    pace: float
    was_driven: bool  # it was told to travel, for some of the way at least
    was_sticky: bool
    was_airborne: bool
    pacing: Pacing | None = None  # It is None while the speed cannot be judged.
    has_outrun: bool = False


@dataclass(slots=True)
class Launch:
    time: float
    packet: int
    upwards: float  # m/s


class History:
    """Each `_until` is infinite while the thing lasts."""

    def __init__(self, tracked: TrackedObject, now: float) -> None:
        self.tracked = tracked
        self.body = tracked.body
        self.is_local = self.body.is_local()
        self.orders = Orders()
        self.last_report: ReportedPosition | None = None
        self.last_fix: Fix | None = None
        self._pacing: Pacing | None = None
        self.launch: Launch | None = None
        self.orders_since = now
        self.driven_since = inf
        self.moves_since = inf  # one after another
        self.moves_packet = 0
        self.sticky_since = inf
        self.sticky_packet = 0
        self.backing_until = -inf
        self.weaving_until = -inf
        self._driven_until = -inf
        self._sticky_until = -inf
        self._airborne_until = -inf
        self._top_pace = 0.0
        self._top_pace_until = inf
        self._run_rate = 0.0  # at the last report
        self.obey(orders_of(self.body), now, tracked.motion_packet)
        # One that was there before the capture began may have had its orders then.
        self.knows_orders = tracked.is_described or self.is_driven()

    def is_driven(self) -> bool:
        return self._driven_until == inf

    def is_airborne(self) -> bool:
        return self._airborne_until == inf

    def is_in_range(self) -> bool:
        """Further off, the client freezes an object and a server may spare it the motions."""
        return self.body.player_distance < ACTIVE_RANGE_M

    def real_table(self) -> TablePlayer | None:
        """The player of its motion table, if that came from DAT files."""
        player = self.body.table_player()
        return None if player is None or is_nominal(player.table.id) else player

    def is_modelled(self) -> bool:
        """Whether its walls and its animations are the real ones, so the simulation is evidence."""
        has_walls = self.body.in_real_geometry()
        return has_walls and self.tracked.is_described and self.real_table() is not None

    def run_rate(self) -> float:
        interpreter = self.body.interpreter
        return 1.0 if interpreter is None else interpreter.run_rate()

    def obey(self, orders: Orders, now: float, packet: int) -> None:
        pace = orders.pace()
        if pace >= self._top_pace:
            self._top_pace, self._top_pace_until = pace, inf
        elif self.is_driven():
            self._top_pace_until = now + REPORT_LAG_S
        self._driven_until = _until(pace > 0.0, self._driven_until, now + REPORT_LAG_S)
        self.backing_until = _until(orders.forward < 0.0, self.backing_until, now + REPORT_LAG_S)
        self.weaving_until = _until(orders.is_weaving, self.weaving_until, now + REPORT_LAG_S)
        self.driven_since = min(self.driven_since, now) if pace > 0.0 else inf
        if orders.move is None:
            self.moves_since = inf
        elif self.moves_since == inf:
            self.moves_since, self.moves_packet = now, packet
        if orders.sticky_id:
            self.sticky_since, self.sticky_packet = now, packet
            self._sticky_until = now + STICK_TIME_S
        self.orders = orders
        self.orders_since = now
        self.knows_orders = True

    def take_off(self, launch: Launch) -> None:
        self.launch = launch
        self._airborne_until = inf

    def advance(self, fix: Fix, packet: int) -> Stride | None:
        """Take a report. There is no stride to one that follows a teleport or a forced position."""
        if fix.previous is None:  # then the place where it was created may serve
            fix = Fix(fix.predicted, fix.reported, self.last_report)
        end = fix.reported
        self._airborne_until = _until(not end.contact, self._airborne_until, end.time + SKID_S)
        stride = None if fix.previous is None else self._stride(fix, fix.previous, packet)
        self._keep_pace(stride)
        if stride is not None and fix.gap >= REPORT_LAG_S and fix.moved < ARRIVED_M:
            self.knows_orders = self.knows_orders or not self.is_local  # it has been seen at rest
        if end.time > self._top_pace_until:
            self._top_pace, self._top_pace_until = self.orders.pace(), inf
        self._run_rate = self.run_rate()
        self.last_report = end
        self.last_fix = fix
        return stride

    def _stride(self, fix: Fix, start: ReportedPosition, packet: int) -> Stride:
        return Stride(
            fix,
            start,
            fix.reported,
            packet,
            self._pace(),
            start.time < self._driven_until,
            start.time < self._sticky_until,
            start.time < self._airborne_until,
        )

    def _keep_pace(self, stride: Stride | None) -> None:
        if stride is None or not self._has_speed_limit(stride):
            self._pacing = None
            return
        start, end = stride.start, stride.end
        seconds = stride.fix.gap + (SKID_WAY_S if stride.was_airborne else 0.0)
        margin = PLAYER_MARGIN if is_player_id(self.tracked.id) else CREATURE_MARGIN
        descent = max(0.0, start.position.origin[2] - end.position.origin[2])  # down a steep slope
        allowed = stride.pace * seconds * margin * max(1.0, self.body.scale) + descent
        pacing = stride.pacing = self._pacing or Pacing(start)
        pacing.add(start, end, stride.fix.moved, allowed)
        slack = SLACK_M if self.is_local else SLACK_M + REPORT_LAG_S * stride.pace
        stride.has_outrun = pacing.lead > slack
        self._pacing = None if stride.has_outrun else pacing  # A lead is counted only once.

    def _has_speed_limit(self, stride: Stride) -> bool:
        if stride.was_sticky or not self.is_in_range():
            return False
        if self.is_local:
            return True
        # A flight keeps the speed of its launch, whatever the orders are by now.
        return (stride.was_driven or not self.knows_orders) and not stride.was_airborne

    def _pace(self) -> float:
        if not self.knows_orders:
            return RUN_SPEED_MPS * FASTEST_RUN_RATE
        if not self.is_local:
            return self._top_pace
        # The player's run rate is learnt from an echo, after the key that it applies to.
        run = RUN_SPEED_MPS * max(self._run_rate, self.run_rate())
        return max(self._top_pace, hypot(run, self.orders.sideways))


def _until(is_lasting: bool, until: float, end: float) -> float:
    if is_lasting:
        return inf
    return end if until == inf else until
