"""The queue of clips that an object is playing.

The first node is the one playing. The last, the tail, loops for ever; those before it are links
and play once. Editing the queue cuts a playing tail at once, but never a link.

Motion comes in whole frames: the body steps, and a frame's hooks fire, as the playhead leaves that
frame. The playhead is a binary64 and rates are binary32, because together they decide on which
tick that happens.
"""

from math import inf
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from acmotion.core.animation.root_motion import RootMotion
from acmotion.core.content.animation import (
    ANIMATION_DONE_HOOK,
    BACKWARD,
    BOTH_WAYS,
    FORWARD,
    Animation,
    Hook,
    Keyframe,
)
from acmotion.core.space.scalars import EPSILON, f32
from acmotion.core.space.vector import is_zero, zero

MAX_HAND_OVERS: Final = 256  # in one advance: an absurd speed loses time instead of hanging
ANIMATION_DONE: Final = Hook(ANIMATION_DONE_HOOK, BOTH_WAYS, [])


@final
@mypyc_attr(acyclic=True)
class Node:
    """A clip in a sequence, with its range made to fit its animation."""

    def __init__(self, animation: Animation, low: int, high: int, rate: float) -> None:
        last = len(animation.frames) - 1
        first = max(0, min(low, last))
        self.animation_id: Final = animation.id
        self.frames: Final = animation.frames
        self.is_only_poses: Final = animation.is_only_poses
        self.low: Final = first
        self.high: Final = max(first, last if high < 0 else min(high, last))
        self.rate = rate

    def copy(self) -> "Node":
        return Node(Animation(self.animation_id, self.frames), self.low, self.high, self.rate)


@final
@mypyc_attr(acyclic=True)
class Sequence:
    def __init__(self) -> None:
        self.current: Node | None = None
        self.playhead = 0.0
        self.frame: i64 = 0  # the floor of the playhead
        self.only_poses_until = -inf  # up to this playhead, there is no step or hook
        # The next four copy the current node's fields, since it is far off in memory.
        self.rate = 0.0
        self.low: i64 = 0
        self.high: i64 = 0
        self.frames: list[Keyframe] = []
        self.velocity = zero()
        self.omega = zero()
        self.nodes: Final[list[Node]] = []

    def copy(self) -> "Sequence":
        """A sequence at the same point of the same clips, with nodes of its own."""
        copy = Sequence()
        for node in self.nodes:
            copy.append(node.copy())
        copy.playhead, copy.frame = self.playhead, self.frame
        copy.velocity, copy.omega = self.velocity, self.omega
        return copy

    def append(self, node: Node) -> None:
        self.nodes.append(node)
        if self.current is None:
            self._start(node)

    def drop_tail(self) -> None:
        if len(self.nodes) > 1:
            self.nodes.pop()
        else:
            self.clear()

    def drop_links(self, count: int) -> None:
        """Remove links, newest first. If the playing one goes, the tail starts."""
        for _ in range(min(count, len(self.nodes) - 1)):
            self.nodes.pop(-2)
            if len(self.nodes) == 1:
                self._start(self.nodes[0])

    def scale_tail(self, factor: float) -> None:
        tail = self.nodes[-1]
        tail.rate = f32(tail.rate * factor)
        if tail is self.current:
            self.rate = tail.rate

    def clear(self) -> None:
        self.nodes.clear()
        self.current = None
        self.only_poses_until = -inf
        self.playhead = 0.0
        self.frame = 0

    def advance(self, dt: float, motion: RootMotion) -> None:
        """Play for `dt` seconds, adding the steps and hooks that were passed to `motion`."""
        if dt < 0.0:
            raise ValueError("an animation cannot advance by a negative time")
        if self.current is None:
            motion.drift(self.velocity, self.omega, dt)
            return
        leftover = self._play(dt, motion)
        if leftover >= 0.0:
            self._run_on(leftover, motion)

    def drifts(self) -> bool:
        return not (is_zero(self.velocity) and is_zero(self.omega))

    def mark_time(self, dt: float) -> bool:
        """Advance a sequence that does not drift, if that passes no step or hook. Say whether."""
        playhead = self.playhead + self.rate * dt
        if not self.playhead <= playhead < self.only_poses_until:
            return False
        self.playhead = playhead
        self.frame = int(playhead)
        return True

    def _run_on(self, leftover: float, motion: RootMotion) -> None:
        # Quirk: once a link has finished, a lap of the tail in the same advance counts as done too.
        had_links = len(self.nodes) > 1
        for _lap in range(MAX_HAND_OVERS):
            if had_links:
                motion.hooks.append(ANIMATION_DONE)
            self._hand_over(motion)
            leftover = self._play(leftover, motion)
            if leftover < 0.0:
                return

    def _play(self, dt: float, motion: RootMotion) -> float:
        """Play the current node. Return the time left if it ran out, and -1 if it did not."""
        frames = self.rate * dt
        self.playhead += frames
        if frames > 0.0:
            return self._catch_up_forwards(motion)
        if frames < 0.0:
            return self._catch_up_backwards(motion)
        if dt > EPSILON:
            motion.drift(self.velocity, self.omega, dt)
        return -1.0

    def _catch_up_forwards(self, motion: RootMotion) -> float:
        while self.playhead >= float(int(self.frame + 1)):
            if self.frame == self.high:
                return self._run_out(self.playhead - float(int(self.high)) - 1.0)
            keyframe = self.frames[self.frame]
            self._step(keyframe, motion)
            if keyframe.hooks:
                _fire(keyframe, FORWARD, motion)
            self.frame += 1
        return -1.0

    def _catch_up_backwards(self, motion: RootMotion) -> float:
        while self.playhead < float(int(self.frame)):
            if self.frame == self.low:
                return self._run_out(self.playhead - float(int(self.low)))
            keyframe = self.frames[self.frame]
            self._step(keyframe, motion)
            _fire(keyframe, BACKWARD, motion)
            self.frame -= 1
        return -1.0

    def _run_out(self, frames_over: float) -> float:
        self.playhead = float(int(self.frame))
        return frames_over / self.rate if abs(self.rate) > EPSILON else 0.0

    def _hand_over(self, motion: RootMotion) -> None:
        # Quirk: going forwards, frame `low` steps twice in a lap and frame `high` never.
        if self.rate < 0.0:
            self._step(self.frames[self.low], motion)
        if len(self.nodes) > 1:
            self.nodes.pop(0)
        self._start(self.nodes[0])
        if self.rate > 0.0:
            self._step(self.frames[self.low], motion)

    def _start(self, node: Node) -> None:
        self.current = node
        self.frames, self.low, self.high, self.rate = node.frames, node.low, node.high, node.rate
        self.only_poses_until = node.high + 1.0 if node.is_only_poses else -inf
        if node.rate >= 0.0:
            self.frame = node.low
            self.playhead = float(node.low)
        else:
            self.frame = node.high
            self.playhead = float(node.high + 1) - EPSILON

    def _step(self, keyframe: Keyframe, motion: RootMotion) -> None:
        step = keyframe.step
        if step is not None:
            if self.rate > 0.0:
                motion.add(step)
            else:
                motion.undo(step)
        if self.drifts() and abs(self.rate) > EPSILON:
            motion.drift(self.velocity, self.omega, 1.0 / abs(self.rate))


def _fire(keyframe: Keyframe, direction: int, motion: RootMotion) -> None:
    for hook in keyframe.hooks:
        if hook.direction == BOTH_WAYS or hook.direction == direction:
            motion.hooks.append(hook)
