"""How long clips take and where they carry a body, measured on the engine's own sequence.

Adding up the stored steps would be wrong: a forward lap takes its first step twice and its last
never, and a cycle's velocity already acts during the links that lead to it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from math import degrees
from typing import Any

from acmotion.core.animation.root_motion import RootMotion
from acmotion.core.animation.sequence import Node, Sequence
from acmotion.core.content.animation import Animation, Keyframe
from acmotion.core.content.motion_table import Motion
from acmotion.core.content.source import Content
from acmotion.core.space.position import Frame
from acmotion.core.space.rotation import heading_of, identity, shorter_turn
from acmotion.core.space.scalars import EPSILON
from acmotion.core.space.vector import Vec, length, zero

Report = dict[str, Any]

JUST_PAST = 1e-9  # how far beyond a boundary to stop, in frames
DECIMALS = 4
UNMEASURED = dict.fromkeys(("duration_s", "distance_m", "offset_m", "turn_deg"))


@dataclass
class Travel:
    seconds: float = 0.0
    turn: float = 0.0  # degrees clockwise
    frame: Frame = field(default_factory=lambda: Frame(zero(), identity()))

    def play_frame(self, sequence: Sequence, node: Node) -> None:
        """Advance just into the next frame."""
        boundary = sequence.frame + 1 if node.rate > 0.0 else sequence.frame
        seconds = (abs(int(boundary) - sequence.playhead) + JUST_PAST) / abs(node.rate)
        step = RootMotion()
        sequence.advance(seconds, step)
        self.seconds += seconds
        self.turn += shorter_turn(heading_of(step.rotation))
        self.frame = self.frame.compose(Frame(step.origin, step.rotation))

    def report(self) -> Report:
        return {
            "duration_s": rounded(self.seconds),
            "distance_m": rounded(length(self.frame.origin)),
            "offset_m": [rounded(value) for value in self.frame.origin],
            "turn_deg": rounded(self.turn),
        }


def rounded(value: float) -> float:
    return round(value, DECIMALS) + 0.0  # adding zero turns -0.0 into 0.0


def nodes_of(motion: Motion, content: Content) -> list[Node]:
    """As in the engine, a clip whose animation is missing makes no node."""
    found = ((clip, content.animation(clip.animation_id)) for clip in motion.clips)
    return [Node(held, c.low, c.high, c.rate) for c, held in found if held and held.frames]


def is_frozen(node: Node) -> bool:
    return abs(node.rate) <= EPSILON


def once(links: list[Node], cycle: Motion | None) -> Travel:
    """Play links, none frozen, up to the moment that the cycle after them takes over."""
    travel = Travel()
    if links:
        standstill = Node(Animation(0, links[0].frames), 0, 0, 0.0)
        sequence = _sequence([*links, standstill], cycle)
        while len(sequence.nodes) > 1:
            travel.play_frame(sequence, sequence.nodes[0])
    return travel


def lap(tail: Node, cycle: Motion | None) -> Travel:
    """Play one lap of a steady cycle that is not frozen."""
    sequence = _sequence([tail], cycle)
    Travel().play_frame(sequence, tail)  # a reversed node starts part of the way into a frame
    travel = Travel()
    for _ in range(tail.high - tail.low + 1):
        travel.play_frame(sequence, tail)
    return travel


def moments(
    nodes: list[Node], cycle: Motion | None, loops: bool
) -> Iterator[tuple[float, Frame, Keyframe]]:
    """The time, the way gone and the pose as each frame begins, and then as the last one ends.

    One that loops ends on its tail's first pose. A frozen node ends it early.
    """
    moving = [node.copy() for node in takewhile(lambda node: not is_frozen(node), nodes)]
    last = nodes[min(len(moving), len(nodes) - 1)]
    is_at_start = is_frozen(last) or (last.rate > 0.0) == loops
    end = last.low if is_at_start else last.high
    after = last.copy() if loops else Node(Animation(0, last.frames), end, end, 0.0)
    sequence = _sequence([*moving, after], cycle)
    travel = Travel()
    while len(sequence.nodes) > 1:
        yield travel.seconds, travel.frame, sequence.nodes[0].frames[sequence.frame]
        travel.play_frame(sequence, sequence.nodes[0])
    yield travel.seconds, travel.frame, last.frames[end]


def pace(speed: float, turn_rate: float) -> Report:
    return {"speed_mps": rounded(speed), "turn_deg_per_s": rounded(turn_rate)}


def drift_pace(velocity: Vec, omega: Vec) -> Report:
    return pace(length(velocity), -degrees(omega[2]))


def _sequence(nodes: list[Node], cycle: Motion | None) -> Sequence:
    sequence = Sequence()
    if cycle is not None:
        sequence.velocity, sequence.omega = cycle.velocity, cycle.omega
    for node in nodes:
        sequence.append(node)
    return sequence
