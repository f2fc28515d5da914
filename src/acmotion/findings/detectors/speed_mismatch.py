"""An object that keeps moving at another speed than it was told to.

Its strides under one gait are joined into stretches of about a second. Nothing makes a body faster
than its animation, but walls, slopes and crowds make it slower, so a slow stretch counts only if it
is straight and level, and the fastest stretches decide. Runs that are too short to tell by
themselves are pooled: over the creatures of one motion table, or over one player's runs.
"""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import cos, inf, radians
from statistics import median, median_high

from acmotion.core.content.commands import RUN_FORWARD
from acmotion.core.replay.fix import MAX_SCORED_GAP_S, ReportedPosition
from acmotion.core.replay.tracked_object import TrackedObject
from acmotion.core.space.rotation import forward_axis
from acmotion.core.space.vector import dot, horizontal
from acmotion.findings.detector import Basis, StrideDetector
from acmotion.findings.episode import Episode
from acmotion.findings.finding import FindingKind, Severity
from acmotion.findings.gaits import cycle_speed
from acmotion.findings.history import HEARTBEAT_S, REPORT_LAG_S, History, Stride
from acmotion.findings.log import FindingLog

STRETCH_S = 0.85
RUN_UP_S = 0.4  # A player is up to speed by then.
MAX_SLOP_S = 0.12
MAX_TURN_DEGREES = 25.0  # The chord of a sharper curve is shorter than the path.
ON_HEADING_COSINE = cos(radians(12.0))  # A body that slides along a wall goes off its heading.
MAX_SLOPE = 0.12
LEAST_RATIO = 0.15  # A slower object is stuck or stopped.
TOO_SLOW, TOO_FAST = 0.85, 1.18  # Measured runs deviate by 4%, and timing adds as much again.
STEADY = 0.15  # A stretch agrees with the others if it is within this share of their median.
EVEN, FAR_TOO_SLOW = 0.05, 0.75
FAST_STRETCHES, SLOW_STRETCHES = 2, 3
POOL_SIZE, LEAST_POOL = 40, 4
MAX_POOLS = 1000


@dataclass(slots=True)
class Stretch:
    """One that is not `is_fair` may be slower than its animation, but never faster."""

    start: ReportedPosition
    way: float = 0.0
    slop: float = 0.0
    is_fair: bool = True

    def add(self, stride: Stride, is_rolling: bool) -> None:
        self.way += stride.fix.moved
        self.slop = max(self.slop, stride.slop)
        self.is_fair &= is_rolling and stride.turn() <= MAX_TURN_DEGREES and self.slop <= MAX_SLOP_S

    def is_free(self, end: ReportedPosition) -> bool:
        offset = self.start.position.offset_to(end.position)
        level = horizontal(offset)
        ahead = min(dot(level, forward_axis(it.position.rotation)) for it in (self.start, end))
        return ahead >= ON_HEADING_COSINE * self.way and abs(offset[2]) <= MAX_SLOPE * self.way


@dataclass(slots=True)
class Runner:
    """What is kept of one object. `ratios` are its speeds over the told ones, in this episode."""

    gait_since: float = -inf
    stretch: Stretch | None = None
    was_moving: bool = False
    was_excused: bool = False
    matches: int = 0  # This many stretches since `gait_since` were at the told speed.
    true_rate: float = 0.0  # It was last seen to move as it was told at this rate.
    ratios: list[float] = field(default_factory=list)


@dataclass(slots=True)
class Pool:
    ratios: deque[float] = field(default_factory=lambda: deque(maxlen=POOL_SIZE))
    runners: set[int] = field(default_factory=set)
    is_reported: bool = False

    def wrong_ratio(self) -> float | None:
        """The speed of the fastest stretches, if they agree on one that is wrong."""
        if len(self.ratios) < LEAST_POOL:
            return None
        top = sorted(self.ratios)[len(self.ratios) * 4 // 5]
        agreeing = _agreeing(self.ratios, top)
        ratio = median(agreeing)
        is_enough = len(agreeing) >= max(LEAST_POOL, len(self.ratios) / 3)
        return ratio if is_enough and not TOO_SLOW <= ratio <= TOO_FAST else None


class SpeedMismatch(StrideDetector):
    """Its size is how far the object got from where its motion leads, in the worst stretch."""

    kind = FindingKind.SPEED_MISMATCH
    basis = Basis.MOTIONS
    pause_s = 3.0

    def __init__(self, log: FindingLog) -> None:
        super().__init__(log)
        self._runners: defaultdict[int, Runner] = defaultdict(Runner)
        self._pools: defaultdict[tuple[int, float], Pool] = defaultdict(Pool)

    def on_stride(self, history: History, stride: Stride) -> None:
        runner = self._runners[history.tracked.index]
        if runner.gait_since != history.gait_since:
            runner.gait_since, runner.stretch, runner.matches = history.gait_since, None, 0
            runner.was_moving = False
        is_rolling = runner.was_moving or (
            history.is_other_player and stride.start.time >= history.gait_since + RUN_UP_S
        )
        runner.was_moving = stride.fix.has_moved()
        if not (runner.was_moving and _is_on_its_gait(history, stride)):
            runner.stretch = None
            return
        stretch = runner.stretch = runner.stretch or Stretch(stride.start)
        stretch.add(stride, is_rolling)
        if stride.end.time - stretch.start.time >= STRETCH_S:
            runner.stretch = None
            self._judge_stretch(history, runner, stretch, stride)

    def forget(self, tracked: TrackedObject) -> None:
        self._runners.pop(tracked.index, None)
        super().forget(tracked)

    def judge(self, episode: Episode) -> Severity | None:
        return Severity.WARNING if episode.detail else None

    def explain(self, episode: Episode) -> str:
        return episode.detail

    def _judge_stretch(
        self, history: History, runner: Runner, stretch: Stretch, stride: Stride
    ) -> None:
        orders, start = history.orders, stretch.start
        seconds = stride.end.time - start.time + (0.0 if stretch.is_fair else stretch.slop)
        told = cycle_speed(history.body, orders.gait) * orders.rate
        if told <= 0.0 or (orders.gait != RUN_FORWARD and history.real_table() is None):
            return  # Walks differ too much from stance to stance for a nominal one to be trusted.
        ratio = _ratio(history, stretch.way / seconds / told)
        if ratio <= TOO_FAST and not stretch.is_fair:
            return
        if ratio < TOO_SLOW and (ratio < LEAST_RATIO or not stretch.is_free(stride.end)):
            return
        # A buff, or stamina that returns, changes a player's speed with no word from the server.
        is_excused = runner.matches >= (1 if history.is_other_player or ratio < 1.0 else 2)
        if TOO_SLOW <= ratio <= TOO_FAST:
            self._note_match(history, runner, ratio)
            return
        episode = self.ongoing(history.tracked)
        if is_excused and ratio < 1.0 and not history.is_other_player:
            return  # It has shown that it can go at the told speed, so something held it back.
        if episode is not None and episode.is_excused and runner.was_excused and not is_excused:
            self.close(history.tracked)
        elif episode is not None and (runner.ratios[0] < 1.0) != (ratio < 1.0):
            if ratio < 1.0 and episode.detail:
                return  # A wall has slowed one that is too fast.
            self.close(history.tracked)
        began = history.gait_since if not is_excused else start.time - HEARTBEAT_S
        episode = self.note(history, began, stride.end.time, stride.packet, start.position)
        if episode.count == 1:
            runner.ratios = []
            episode.is_excused = True
            episode.packet = (
                stride.packet if history.orders_step is None else history.orders_step.record.packet
            )
            episode.cite(history.orders_step, history.told())
        runner.ratios.append(ratio)
        runner.was_excused = is_excused
        del runner.ratios[1:-POOL_SIZE]
        # A rate that was true for its last run may have changed just after this one began.
        is_fresh_change = (
            history.is_other_player
            and orders.rate == runner.true_rate
            and episode.time >= history.gait_since
        )
        episode.is_excused = episode.is_excused and (is_excused or is_fresh_change)
        episode.distance = max(episode.distance, abs(ratio - 1.0) * stretch.way / ratio)
        episode.span(episode.place, stride.end.position)
        episode.cite(stride.step, f"its positions moved at {stretch.way / seconds:.1f} m/s")
        self._weigh(history, runner, episode, None if is_excused else ratio)

    def _note_match(self, history: History, runner: Runner, ratio: float) -> None:
        runner.matches += 1
        if history.orders.gait == RUN_FORWARD:
            runner.true_rate = history.orders.rate
        self._pool_of(history).ratios.append(ratio)
        episode = self.ongoing(history.tracked)
        if episode is not None and runner.ratios[0] < 1.0 and episode.time >= history.gait_since:
            episode.is_excused = True  # It was only held back.
        elif episode is not None and episode.count == 1 and runner.matches > 1:
            self.dismiss(history.tracked)  # A buff lasts, so that one stretch was a leap.

    def _weigh(
        self, history: History, runner: Runner, episode: Episode, pooled: float | None
    ) -> None:
        """Give the episode its sentence, once its own stretches or its pool's are enough."""
        ratios = runner.ratios
        is_slow = ratios[0] < 1.0
        agreeing = _agreeing(ratios, max(ratios) if is_slow else median_high(ratios))
        pool = self._pool_of(history)
        if pooled is not None:
            pool.ratios.append(pooled)
            pool.runners.add(history.tracked.index)
        # A wall cuts one stretch short, but hardly two by just the same share.
        is_even = max(agreeing) - min(agreeing) <= EVEN * max(agreeing) < EVEN * FAR_TOO_SLOW
        if len(agreeing) >= (SLOW_STRETCHES if is_slow and not is_even else FAST_STRETCHES):
            episode.detail = _sentence(history, median(agreeing))
        elif episode.is_excused:
            episode.detail = _sentence(history, ratios[-1])
        elif not pool.is_reported and (ratio := pool.wrong_ratio()) and (ratio < 1.0) == is_slow:
            pool.is_reported = True
            whose = (
                "its runs"
                if len(pool.runners) == 1
                else f"{len(pool.runners)} creatures of its motion table"
            )
            episode.detail = f"{_sentence(history, ratio)} This is pooled over {whose}."

    def _pool_of(self, history: History) -> Pool:
        if len(self._pools) >= MAX_POOLS:
            self._pools.clear()
        if history.is_other_player:
            return self._pools[history.tracked.id, history.orders.rate]
        return self._pools[history.tracked.description.physics.motion_table or 0, 0.0]


def _is_on_its_gait(history: History, stride: Stride) -> bool:
    """Whether nothing but its animation can have carried it over the stride."""
    orders, end = history.orders, stride.end.position
    return (
        orders.rate > 0.0
        and dot(stride.start.position.offset_to(end), forward_axis(end.rotation)) >= 0.0
        and bool(orders.gait)
        and not (orders.sideways or history.has_arrived)
        and not (stride.was_sticky or stride.was_airborne)
        and stride.start.time >= history.gait_since + (REPORT_LAG_S if history.was_faster else 0.0)
        and stride.fix.gap <= MAX_SCORED_GAP_S
        and history.is_in_range()
    )


def _ratio(history: History, unscaled: float) -> float:
    """Whether scale applies to a player is not known, so one gets the benefit of the doubt."""
    scaled = unscaled / max(history.body.scale, 0.01)
    if history.is_other_player:
        return min(scaled, unscaled, key=lambda ratio: abs(ratio - 1.0))
    return scaled


def _agreeing(ratios: Iterable[float], middle: float) -> list[float]:
    return [ratio for ratio in ratios if abs(ratio - middle) <= STEADY * middle]


def _sentence(history: History, ratio: float) -> str:
    orders = history.orders
    told = "run rate" if orders.gait == RUN_FORWARD else "to walk at speed"
    effect = "kept pulling it back" if ratio < 1.0 else "showed it trailing and catching up"
    return (
        f"It was told {told} {orders.rate:.2f}, but moved as {orders.rate * ratio:.2f}, "
        f"so the client {effect}."
    )
