"""How far what the client showed and what the server then said have parted, beyond excuse.

Delay moves an object along its way by its speed times the delay. A wall that the replay lacks takes
away part of a step and adds nothing, so the real step ends within the circle whose diameter is the
replay's step. A report is out of place by however far it is beyond both.
"""

from acmotion.core.space.position import Position
from acmotion.core.space.vector import Vec, horizontal, length, scale, sub
from acmotion.findings.history import REPORT_LAG_S, History, Stride

STOPPING_M = 1.0  # A run's stop carries it this far.
RUN_START_S = 1.0  # A nominal creature's turn and run start may be wrong by this much.
LONGEST_CURVE_S = 2.0
UNTOLD_TURN_DEGREES = 25.0
REPORT_AGE_S = 0.25


def unexplained_miss(history: History, stride: Stride) -> float:
    start = stride.start.position
    if has_turned_untold(history, stride):
        return max(0.0, stride.fix.error - STOPPING_M - stride.pace * REPORT_AGE_S)
    miss = beyond_walls(start, start.offset_to(stride.fix.predicted), stride.end.position)
    return max(0.0, miss - delay_slack(history, stride))


def has_turned_untold(history: History, stride: Stride) -> bool:
    """Neither a wall nor delay turns a player, so only the report's age excuses such a miss."""
    was_told = stride.start.time < max(history.weaving_until, history.sticky_until)
    return history.is_other_player and stride.turn() > UNTOLD_TURN_DEGREES and not was_told


def beyond_walls(start: Position, free_step: Vec, end: Position) -> float:
    """How far `end` is from anywhere that walls could have stopped or turned a step to."""
    half = scale(horizontal(free_step), 0.5)
    return max(0.0, length(sub(horizontal(start.offset_to(end)), half)) - length(half))


def delay_slack(history: History, stride: Stride) -> float:
    """The metres by which timing alone can put a report from its prediction."""
    seconds = REPORT_LAG_S + stride.slop
    if not (history.is_other_player or history.is_modelled()):
        seconds += RUN_START_S
    if stride.start.time < history.weaving_until or stride.was_airborne:
        seconds += min(stride.fix.gap, LONGEST_CURVE_S)  # A turn that is late bends the whole way.
    return STOPPING_M + stride.pace * seconds
