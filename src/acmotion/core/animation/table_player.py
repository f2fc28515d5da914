"""Turning a motion command into clips, given the stance and what is playing now.

Each request returns the number of links it put in the sequence, or FAILED if nothing changed.
"""

from typing import Final, final

from mypy_extensions import mypyc_attr

from acmotion.core.animation.sequence import Node, Sequence
from acmotion.core.content.commands import ACTION_BIT, CYCLE_BIT, MODIFIER_BIT, STYLE_BIT
from acmotion.core.content.motion_table import EXCLUSIVE, FROM_REST, Motion, MotionTable
from acmotion.core.content.source import Content, recent_animation
from acmotion.core.space.scalars import EPSILON, f32
from acmotion.core.space.vector import add_scaled, scale, zero

FAILED: Final = -1
# In some tables a turn and a sidestep can each replace the other as the cycle. Reapplying them
# would then recurse for ever, and add a modifier each time round, so both are limited.
MAX_NESTING: Final = 4
MAX_MODIFIERS: Final = 4


@final
@mypyc_attr(acyclic=True)
class Modifier:
    """A turn or sidestep that carries on underneath the cycle."""

    def __init__(self, command: int, speed: float) -> None:
        self.command: Final = command
        self.speed: Final = speed


@final
@mypyc_attr(acyclic=True)
class TablePlayer:
    def __init__(self, table: MotionTable, content: Content, sequence: Sequence) -> None:
        self.table: Final = table
        self.content: Final = content
        self.sequence: Final = sequence
        self.style = 0
        self.substate = 0
        self.speed = 1.0
        self.modifiers: Final[list[Modifier]] = []  # newest first
        self.nesting = 0  # how many calls of `_reapply_modifiers` are under way

    def copy(self) -> "TablePlayer":
        """A player in the same state with a sequence of its own, on which to try a request."""
        copy = TablePlayer(self.table, self.content, self.sequence.copy())
        copy.style, copy.substate, copy.speed = self.style, self.substate, self.speed
        copy.modifiers.extend(self.modifiers)
        return copy

    def enter_default_state(self) -> int:
        style = self.table.default_style
        rest = self.table.rest(style)
        if rest == 0:
            return 0
        self.modifiers.clear()
        cycle = self.table.cycle(style, rest)
        if cycle is None:
            return 0
        self.style = style
        self.substate = rest
        self.speed = 1.0
        self.sequence.clear()
        return max(0, self._append(cycle, 1.0) - 1)

    def play(self, command: int, speed: float) -> int:
        if self.substate & MODIFIER_BIT and command == self.table.rest(self.style):
            return 0  # "forward is Ready" does not interrupt a turn on the spot
        return self._play(command, speed)

    def stop(self, command: int) -> int:
        if command & CYCLE_BIT and command == self.substate:
            return max(0, self._play(self.table.rest(self.style), 1.0))
        if command & MODIFIER_BIT and self._remove_modifier(command):
            return 0
        return FAILED

    def stop_everything(self) -> int:
        while self.modifiers:
            waiting = len(self.modifiers)
            if self.stop(self.modifiers[0].command) == FAILED or len(self.modifiers) >= waiting:
                break
        return max(0, self.stop(self.substate))

    def _play(self, command: int, speed: float) -> int:
        count = FAILED
        if self.style == 0 or self.substate == 0:
            return count
        if command & STYLE_BIT:
            count = self._change_style(command, speed)
        if count == FAILED and command & CYCLE_BIT:
            count = self._change_cycle(command, speed)
        if count == FAILED and command & ACTION_BIT:
            count = self._play_action(command, speed)
        if count == FAILED and command & MODIFIER_BIT:
            count = self._add_modifier(command, speed)
        return count

    def _change_style(self, style: int, speed: float) -> int:
        if style == self.style:
            return 0
        table = self.table
        new_rest = table.rest(style)
        cycle = table.cycle(style, new_rest) if new_rest else None
        if cycle is None:
            return FAILED
        rest = table.rest(self.style)
        to_rest = self._link_from_here(rest, speed) if self.substate != rest else None
        first = table.link(self.style, rest, self.speed, style, speed)
        second: Motion | None = None
        if first is None:
            usual = table.default_style
            first = table.link(self.style, rest, 1.0, usual, 1.0)
            second = table.link(usual, table.rest(usual), 1.0, style, 1.0)
        if cycle.flags & EXCLUSIVE:
            self.modifiers.clear()

        self._begin_rebuild()
        count = self._append(to_rest, speed)
        count += self._append(first, speed)
        count += self._append(second, speed)
        count += self._append(cycle, speed)
        self.style = style
        self._settle_on(new_rest, speed)
        return max(0, count - 1)

    def _change_cycle(self, command: int, speed: float) -> int:
        table = self.table
        cycle = table.cycle(self.style, command)
        if cycle is None:
            cycle = table.cycle(table.default_style, command)
        if cycle is None:
            return FAILED
        same_sign = (speed < 0.0) == (self.speed < 0.0)
        if command == self.substate and same_sign and self.sequence.nodes:
            self._change_speed(cycle, speed)
            return 0
        rest = table.rest(self.style)
        if cycle.flags & FROM_REST and self.substate != rest and self.substate != command:
            return FAILED
        if cycle.flags & EXCLUSIVE:
            self.modifiers.clear()
        first = self._link_from_here(command, speed)
        second: Motion | None = None
        if first is None or not same_sign:
            first = self._link_from_here(rest, 1.0)
            second = table.link(self.style, rest, 1.0, command, speed)

        self._begin_rebuild()
        if second is not None:
            count = self._append(first, self.speed)
            count += self._append(second, speed)
        else:
            count = self._append(first, -speed if self.speed < 0.0 < speed else speed)
        count += self._append(cycle, speed)
        carries_on = self.substate & MODIFIER_BIT != 0 and command not in (self.substate, rest)
        if carries_on and len(self.modifiers) < MAX_MODIFIERS:
            self.modifiers.insert(0, Modifier(self.substate, self.speed))
        self._settle_on(command, speed)
        return max(0, count - 1)

    def _change_speed(self, cycle: Motion, speed: float) -> None:
        # Quirk: a cycle slowed to a halt stays frozen until something rebuilds it.
        if abs(self.speed) > EPSILON:
            self.sequence.scale_tail(f32(speed / self.speed))
        elif abs(speed) < EPSILON:
            self.sequence.scale_tail(0.0)
        self._add_drift(cycle, -self.speed)
        self._add_drift(cycle, speed)
        self.speed = speed

    def _play_action(self, command: int, speed: float) -> int:
        table = self.table
        cycle = table.cycle(self.style, self.substate)
        if cycle is None:
            return FAILED
        action = self._link_from_here(command, speed)
        to_rest: Motion | None = None
        back: Motion | None = None
        if action is None:
            rest = table.rest(self.style)
            to_rest = self._link_from_here(rest, 1.0)
            action = table.link(self.style, rest, 1.0, command, speed)
            back = table.link(self.style, rest, 1.0, self.substate, self.speed)
            if to_rest is None or action is None:
                return FAILED

        self._begin_rebuild()
        count = self._append(to_rest, 1.0)
        count += self._append(action, speed)
        count += self._append(back, 1.0)
        self._append(cycle, self.speed)  # quirk: a cycle's leading clips go uncounted here
        self._reapply_modifiers()
        return count

    def _add_modifier(self, command: int, speed: float) -> int:
        cycle = self.table.cycle(self.style, self.substate)
        motion = self.table.modifier(self.style, command)
        if cycle is None or cycle.flags & EXCLUSIVE or motion is None:
            return FAILED
        if self._modifier_index(command) >= 0:
            self.stop(command)
            if self._modifier_index(command) >= 0:
                return FAILED
        self.modifiers.insert(0, Modifier(command, speed))
        self._add_drift(motion, speed)
        return 0

    def _remove_modifier(self, command: int) -> bool:
        index = self._modifier_index(command)
        motion = self.table.modifier(self.style, command) if index >= 0 else None
        if motion is None:
            return False
        self._add_drift(motion, -self.modifiers.pop(index).speed)
        return True

    def _modifier_index(self, command: int) -> int:
        for index, modifier in enumerate(self.modifiers):
            if modifier.command == command:
                return index
        return -1

    def _settle_on(self, substate: int, speed: float) -> None:
        self.substate = substate
        self.speed = speed
        self._reapply_modifiers()

    def _reapply_modifiers(self) -> None:
        # Quirk: each is taken from the front and put back there. So of two modifiers, the newer is
        # added twice and the older is not added at all.
        self.nesting += 1
        for _ in range(len(self.modifiers)):
            if self.modifiers and self.nesting <= MAX_NESTING:
                modifier = self.modifiers.pop(0)
                self.play(modifier.command, modifier.speed)
        self.nesting -= 1

    def _link_from_here(self, command: int, speed: float) -> Motion | None:
        return self.table.link(self.style, self.substate, self.speed, command, speed)

    def _begin_rebuild(self) -> None:
        self.sequence.velocity = zero()
        self.sequence.omega = zero()
        self.sequence.drop_tail()

    def _append(self, motion: Motion | None, speed: float) -> int:
        """Queue a motion's clips and count them, including those whose animation is missing."""
        if motion is None:
            return 0
        self.sequence.velocity = scale(motion.velocity, speed)
        self.sequence.omega = scale(motion.omega, speed)
        for clip in motion.clips:
            id = clip.animation_id
            animation = recent_animation(self.content, id) if id else None
            if animation is not None and animation.frames:
                self.sequence.append(Node(animation, clip.low, clip.high, f32(clip.rate * speed)))
        return len(motion.clips)

    def _add_drift(self, motion: Motion, speed: float) -> None:
        self.sequence.velocity = add_scaled(self.sequence.velocity, motion.velocity, speed)
        self.sequence.omega = add_scaled(self.sequence.omega, motion.omega, speed)
