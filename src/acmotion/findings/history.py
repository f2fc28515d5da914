"""One creature's reports and orders, as the capture has them.

A stride is the way from one reported position to the next. It comes with the orders that were in
force, where the replay had the object, and how far its times can be trusted.
"""

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass
from math import hypot, inf

from acmotion.core.animation.table_player import TablePlayer
from acmotion.core.body.interpolation import ARRIVED_M
from acmotion.core.body.sticky import STICK_TIME_S
from acmotion.core.collision.obstacle import CREATURE
from acmotion.core.inbound.creation import is_player_id
from acmotion.core.messages.updates import PositionPack, VectorUpdate
from acmotion.core.motion import codes
from acmotion.core.motion.actor import Actor
from acmotion.core.motion.rates import RUN_SPEED_MPS
from acmotion.core.replay.fix import Fix, ReportedPosition, teleport_in
from acmotion.core.replay.observer import Step
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import forward_axis, shorter_turn
from acmotion.core.space.vector import Vec, dot
from acmotion.core.world.clock import ACTIVE_RANGE_M
from acmotion.findings.arrivals import Arrivals
from acmotion.findings.orders import Orders, orders_of, way_left
from acmotion.findings.pacing import BURST_S, SLACK_M, Pacing
from acmotion.findings.top_rate import FASTEST_RUN_RATE, TopRate
from acmotion.gamedata.nominal.clips import is_nominal

REPORT_LAG_S = 0.5  # A retail server's position may be this much older than its motion.
HEARTBEAT_S = 1.03  # A moving client reports this long after its last report or key.
OVERDUE_S = 1.3  # A moving player who is silent for longer has had a packet held up.
LONGEST_HOLD_UP_S = 4.0
SKID_S = 1.0  # Friction has taken 95% of a landing's speed by then.
SKID_WAY_S = 0.35  # A skid goes as far as the landing's speed would in this time.
PLAYER_MARGIN = 1.1  # Measured runs deviate by 4% from 4 m/s for each unit of run rate.
CREATURE_MARGIN = 2.0  # Its table may be faster than any measured. The client catches up at this.
AT_TARGET_M = 0.5
NEAR_TARGET_M = 3.0  # Radii are not always known, and a crowd keeps a chaser off its target.
RESTED_S = 1.5
ABOUT_TURN_S = 2.5
ELBOW_ROOM_M = 1.5
STRAYED_S = 4.0  # The client has worked through its waypoints by then.
SAME_BURST_S = 0.05
TRAIL_REPORTS = 16
RECENT_STEPS = 64  # These cover several seconds of the player's own busy traffic.


@dataclass(slots=True)
class Stride:
    """Distances are level. `pace` is the most, in m/s, that the orders allowed on the way."""

    fix: Fix
    start: ReportedPosition
    end: ReportedPosition
    start_step: Step | None
    step: Step
    pace: float
    slop: float  # Delay, or an unsteady clock, may have moved its times by this many seconds.
    was_driven: bool  # It was told to travel, for some of the way at least.
    was_sticky: bool
    was_airborne: bool
    pacing: Pacing | None = None  # It is None while the speed cannot be judged.
    has_outrun: bool = False

    @property
    def packet(self) -> int:
        return self.step.record.packet

    def turn(self) -> float:
        """How far the reported heading changed, in degrees either way."""
        return abs(shorter_turn(self.end.position.heading() - self.start.position.heading()))


@dataclass(slots=True)
class Launch:
    step: Step
    velocity: Vec  # It is in the body's axes for the capturing player, and else in the world's.
    shown_at: Position
    was_turning: bool


class History:
    """Each `_until` is infinite while the thing lasts. `everyone` stays up to date."""

    def __init__(
        self,
        tracked: TrackedObject,
        is_described: bool,
        now: float,
        top_rate: TopRate,
        everyone: "Collection[History]",
    ) -> None:
        self.tracked = tracked
        self.body = tracked.body
        self.is_local = self.body.is_local()
        self.is_other_player = is_player_id(tracked.id) and not self.is_local
        self.arrivals = Arrivals()
        self.recent: deque[Step] = deque(maxlen=RECENT_STEPS if self.is_local else 1)
        self.quiet_s = 0.0  # This long had passed without news before the latest message.
        self.orders = self.earlier_orders = Orders()
        self.orders_step: Step | None = None
        self.has_arrived = False  # The MoveTo that it was last given is over.
        self.last_report: ReportedPosition | None = None
        self.report_step: Step | None = None
        self.last_stride: Stride | None = None
        self.trail: deque[ReportedPosition] = deque(maxlen=TRAIL_REPORTS)  # Its strides join these.
        self.launch: Launch | None = None
        self.orders_since = now
        self.gait_since = now  # Its gait and rate have been the same since then.
        self.was_faster = False  # Its orders before that allowed more speed.
        self.driven_since = inf
        self.move_step: Step | None = None  # This is the first of an unbroken series of MoveTos.
        self.sticky_step: Step | None = None
        self.sticky_until = -inf
        self.backing_until = -inf
        self.weaving_until = -inf
        self.sidestepping_until = -inf
        self._top_rate = top_rate
        self._everyone = everyone
        self._pacing: Pacing | None = None
        self._driven_until = -inf
        self._airborne_until = -inf
        self._top_pace = 0.0
        self._top_pace_until = inf
        self._run_rate = 0.0  # It had this at the last report.
        self._guess_time = -inf  # The replay last had it sticking to something, or teleported it.
        self.overdue_time = -inf  # News of it last came overdue, while it was moving, then.
        self._news_time = -inf
        self._held_up_s = 0.0
        self._held_up_until = -inf
        self.obey(orders_of(self.body), now, None)
        # One that was there before the capture began may have had its orders then.
        self.knows_orders = is_described or self.is_driven()

    def of_other(self, body: Actor) -> "History | None":
        return next((each for each in self._everyone if each.body is body), None)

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

    def may_have_strayed(self, now: float) -> bool:
        """Whether the replay may have it wrong through a guess of its own.

        Where a sticky pull ends, or when a teleported body starts to move, turns on timing.
        """
        return now < max(self.sticky_until, self._guess_time) + STRAYED_S

    def may_be_turning(self, now: float) -> bool:
        """A MoveTo turns before it travels, for as long as a heading that we guess at requires."""
        return self.orders.move is not None and now < self.orders_since + ABOUT_TURN_S

    def is_jostled(self, here: Position) -> bool:
        """Whether another creature is near enough to have been in its way in the replay alone."""
        body = self.body
        return any(
            other is not body
            and other.in_cell
            and other.traits & CREATURE
            and here.level_distance_to(other.position())
            < body.radius() + other.radius() + ELBOW_ROOM_M
            for other in body.others.values()
        )

    def run_rate(self) -> float:
        interpreter = self.body.interpreter
        return 1.0 if interpreter is None else interpreter.run_rate()

    def told(self) -> str:
        """A note on the message that gave it its present orders."""
        who = "the client sent keys" if self._is_on_keys() else "the server told it"
        return f"{who} {self.orders.in_words()}"

    def hear(self, step: Step) -> None:
        """Take any message about the object, before anything else is made of it."""
        record, now = step.record, step.time
        self.quiet_s = now - self._news_time
        if step.fix is None or step.fix.previous is None or step.fix.moved >= ARRIVED_M:
            self._news_time = now  # A server may repeat a position by itself, which is no news.
        self.recent.append(step)
        self.arrivals.add(step)
        if record.lateness and not isinstance(record.message, PositionPack):
            self.arrivals.note_delay(now - record.lateness, now)
        if self.is_other_player and self.quiet_s > OVERDUE_S:
            # We cannot see that player's own link, where this message may have waited.
            self._hold_up(min(self.quiet_s, LONGEST_HOLD_UP_S), now)
            if self.is_driven() or self.is_airborne():
                self.overdue_time = now
        elif (
            self.is_other_player
            and step.fix
            and max(step.fix.gap, now - self.driven_since) < BURST_S
            and self.is_driven()
        ):
            self._hold_up(LONGEST_HOLD_UP_S, now)  # A start and two positions have come at once.
        stride = self.last_stride
        if self.is_other_player and stride and _is_backlog(stride, step, self.orders):
            self.arrivals.note_delay(stride.start.time, now)

    def obey(self, orders: Orders, now: float, step: Step | None) -> None:
        earlier = self.orders
        pace = orders.pace()
        if pace >= self._top_pace:
            self._top_pace, self._top_pace_until = pace, inf
        elif self.is_driven():
            self._top_pace_until = now + REPORT_LAG_S
        self._driven_until = _until(pace > 0.0, self._driven_until, now + REPORT_LAG_S)
        self.backing_until = _until(orders.forward < 0.0, self.backing_until, now + REPORT_LAG_S)
        self.weaving_until = _until(
            orders.is_weaving or (self.is_other_player and bool(orders.move)),
            self.weaving_until,
            now + REPORT_LAG_S,
        )
        self.sidestepping_until = _until(
            bool(orders.sideways), self.sidestepping_until, now + REPORT_LAG_S
        )
        self.driven_since = min(self.driven_since, now) if pace > 0.0 else inf
        is_same_gait = (orders.gait, orders.rate) == (earlier.gait, earlier.rate)
        if not is_same_gait or orders.move or earlier.move or earlier.sideways:
            self.gait_since = now
            self.was_faster = earlier.pace() > pace
        if orders.move and (earlier.move is None or self.has_arrived):
            self.move_step = step
        if orders.sticky_id:
            self.sticky_step, self.sticky_until = step, now + STICK_TIME_S
        is_taking_off = self.launch is not None and now - self.launch.step.time < BURST_S
        if is_taking_off and pace and now < self._held_up_until:
            self.arrivals.note_delay(now, now)  # A jump and its landing have come in one burst.
        self.earlier_orders, self.orders = earlier, orders
        self.orders_since, self.orders_step = now, step
        self.has_arrived = False
        self.knows_orders = True

    def end_move(self, code: int, now: float) -> None:
        """The replay has ended a MoveTo. With no walls it may have arrived where nobody could."""
        if self.body.sticky is not None:
            self._guess_time = now + STICK_TIME_S
        move, report = self.orders.move, self.last_report
        if move is None or report is None or code == codes.CANCELLED:
            return
        if code != codes.SUCCESS or way_left(self.body, move, report.position) <= NEAR_TARGET_M:
            self.has_arrived = True

    def take_off(self, step: Step, velocity: Vec) -> None:
        was_turning = step.time < self.weaving_until
        self.launch = Launch(step, velocity, self.body.position(), was_turning)
        self._airborne_until = inf

    def advance(self, fix: Fix, step: Step) -> Stride | None:
        """Take a report. There is no stride to one that the client was put at."""
        if fix.previous is None:  # The place where it was created may serve instead.
            last, epoch = self.last_report, fix.reported.epoch
            if last and not self.is_local and teleport_in(last.epoch) == teleport_in(epoch):
                # A force stamp acts only on the player's own client. Others see a plain position.
                last = ReportedPosition(last.time, last.position, last.contact, epoch)
            if last and last.epoch != epoch:
                self._guess_time = step.time
            fix = Fix(fix.predicted, fix.reported, last)
        end = fix.reported
        self._airborne_until = _until(not end.contact, self._airborne_until, end.time + SKID_S)
        stride = None if fix.previous is None else self._stride(fix, fix.previous, step)
        self._keep_pace(stride)
        if stride is not None:
            self.trail.extend([end] if self.trail else [stride.start, end])
        if stride is not None and fix.gap >= REPORT_LAG_S and fix.moved < ARRIVED_M:
            self.knows_orders = self.knows_orders or not self.is_local  # It has been seen at rest.
        self._follow_move(fix)
        if end.time > self._top_pace_until:
            self._top_pace, self._top_pace_until = self.orders.pace(), inf
        self._run_rate = self._top_rate.of(self.run_rate()) if self.is_local else 0.0
        self.last_report, self.report_step, self.last_stride = end, step, stride
        return stride

    def _hold_up(self, seconds: float, now: float) -> None:
        self._held_up_s, self._held_up_until = seconds, now + OVERDUE_S

    def _is_on_keys(self) -> bool:
        return self.orders_step is not None and not self.orders_step.record.from_server

    def _follow_move(self, fix: Fix) -> None:
        """No message ends a MoveTo, so one is over once the object has rested at its target."""
        move = self.orders.move
        if move is None or way_left(self.body, move, fix.reported.position) > AT_TARGET_M:
            return
        was_there = (
            self.has_arrived and fix.reported.time - fix.gap > self.orders_since + REPORT_LAG_S
        )
        self.has_arrived = True
        if was_there and fix.gap >= RESTED_S and not (fix.has_moved() or self.body.is_moving_to()):
            self.obey(Orders(), fix.reported.time - RESTED_S, None)

    def _stride(self, fix: Fix, start: ReportedPosition, step: Step) -> Stride:
        earlier = self.report_step
        slop = step.record.lateness + step.record.unsteadiness
        slop += 0.0 if earlier is None else earlier.record.lateness
        slop += self._held_up_s if step.time < self._held_up_until else 0.0
        return Stride(
            fix,
            start,
            fix.reported,
            earlier,
            step,
            self._pace(),
            slop,
            was_driven=start.time < self._driven_until + step.record.unsteadiness,
            was_sticky=start.time < self.sticky_until + step.record.unsteadiness,
            was_airborne=start.time < self._airborne_until,
        )

    def _keep_pace(self, stride: Stride | None) -> None:
        if stride is None or not self._has_speed_limit(stride):
            self._pacing = None
            return
        start, end = stride.start, stride.end
        seconds = stride.fix.gap + stride.slop + (SKID_WAY_S if stride.was_airborne else 0.0)
        margin = PLAYER_MARGIN if is_player_id(self.tracked.id) else CREATURE_MARGIN
        descent = max(0.0, start.position.origin[2] - end.position.origin[2])  # Slopes add speed.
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
        run = RUN_SPEED_MPS * max(self._run_rate, self._top_rate.of(self.run_rate()))
        return max(self._top_pace, hypot(run, self.orders.sideways))


def _is_backlog(stride: Stride, step: Step, orders: Orders) -> bool:
    """Whether a player's position had waited on its own link, for the news that came after it."""
    if step.time - stride.end.time > SAME_BURST_S:
        return False
    if isinstance(step.record.message, VectorUpdate):
        return stride.fix.gap > OVERDUE_S
    end = stride.end.position
    ahead = dot(stride.start.position.offset_to(end), forward_axis(end.rotation))
    pace = min(stride.pace, orders.pace() or inf)  # One who has slowed to a walk is not behind.
    is_short = -SLACK_M / 2 <= ahead < pace * stride.fix.gap - SLACK_M
    return is_short and (step.fix is None or step.fix.has_moved())


def _until(is_lasting: bool, until: float, end: float) -> float:
    if is_lasting:
        return inf
    return end if until == inf else until
