"""A motion table, stance by stance, with every motion played at speed 1."""

from collections.abc import Iterator
from typing import NamedTuple

from acmotion.core.animation.sequence import Node, Sequence
from acmotion.core.animation.table_player import FAILED, TablePlayer
from acmotion.core.content.commands import ACTION_BIT, STYLE_BIT, command_at, command_name
from acmotion.core.content.motion_table import EXCLUSIVE, FROM_REST, Motion, MotionTable
from acmotion.core.content.source import Content
from acmotion.core.space.vector import length
from acmotion.inspection import travel
from acmotion.inspection.travel import UNMEASURED, Report
from acmotion.support.values import hex_id

CYCLE_NOTES = {EXCLUSIVE: "no turn or sidestep", FROM_REST: "only from rest"}


class Playable(NamedTuple):
    name: str
    nodes: list[Node]
    cycle: Motion | None  # Its velocity acts while the nodes play.
    loops: bool


def playables(table: MotionTable, content: Content) -> list[Playable]:
    """Every cycle and link that has an animation."""
    return [each for each in _TableReader(table, content).playables() if each.nodes]


def describe_table(table: MotionTable, content: Content) -> Report:
    return _TableReader(table, content).report()


def _stance_of(key: int) -> int:
    return STYLE_BIT | key >> 16


def _command_of(key: int) -> int:
    """Keys lack the class bits. A command that is not in our list keeps its bare index."""
    index = key & 0xFFFF
    return command_at(index) if index and command_at(index) & 0xFFFF == index else index


def _name_or_any(command: int) -> str | None:
    return command_name(command) if command & 0xFFFF else None


class _TableReader:
    def __init__(self, table: MotionTable, content: Content) -> None:
        self.table = table
        self.content = content
        keyed = map(_stance_of, [*table.cycles, *table.links])
        others = sorted({*table.style_defaults, *keyed} - {table.default_style})
        self.stances = [table.default_style, *others]
        targets = {end for group in table.links.values() for end in group}
        self.actions = sorted((end for end in targets if end & ACTION_BIT), key=command_name)

    def report(self) -> Report:
        return {
            "kind": "motion_table",
            "default_stance": command_name(self.table.default_style),
            "stances": [self._stance(stance) for stance in self.stances],
            "modifiers": [
                {
                    "stance": _name_or_any(_stance_of(key)),
                    "motion": command_name(_command_of(key)),
                    **travel.drift_pace(motion.velocity, motion.omega),
                }
                for key, motion in sorted(self.table.modifiers.items())
            ],
        }

    def playables(self) -> Iterator[Playable]:
        for key, cycle in sorted(self.table.cycles.items()):
            name = f"{command_name(_stance_of(key))} {command_name(_command_of(key))}"
            yield Playable(name, travel.nodes_of(cycle, self.content), cycle, loops=True)
        for key, group in sorted(self.table.links.items()):
            stance, start = _stance_of(key), _command_of(key)
            for end, link in sorted(group.items()):
                name = (
                    f"{command_name(stance)} {_name_or_any(start) or 'any'} to {command_name(end)}"
                )
                cycle_after = self._cycle_after(stance, start, end)
                yield Playable(name, travel.nodes_of(link, self.content), cycle_after, loops=False)

    def _stance(self, stance: int) -> Report:
        cycles = self._cycles_of(stance)
        borrowed = self._cycles_of(self.table.default_style).keys() - cycles.keys()
        return {
            "stance": command_name(stance),
            "rest": _name_or_any(self.table.rest(stance)),
            "cycles": [self._cycle(command, motion) for command, motion in cycles.items()],
            "borrowed_cycles": sorted(map(command_name, borrowed)),
            "links": [
                self._link(stance, _command_of(key), end, group[end])
                for key, group in sorted(self.table.links.items())
                if _stance_of(key) == stance
                for end in sorted(group, key=lambda end: end & 0xFFFF)
            ],
            "unlinked_actions": [
                self._detour(stance, action)
                for action in self.actions
                if self._action_link(stance, action) is None
            ],
        }

    def _cycles_of(self, stance: int) -> dict[int, Motion]:
        cycles = sorted(self.table.cycles.items())
        return {_command_of(key): motion for key, motion in cycles if _stance_of(key) == stance}

    def _cycle(self, command: int, motion: Motion) -> Report:
        nodes = travel.nodes_of(motion, self.content)
        notes = [note for flag, note in CYCLE_NOTES.items() if motion.flags & flag]
        if not nodes or any(map(travel.is_frozen, nodes)):
            notes.insert(0, "holds a pose" if nodes else "no animation")
            figures = UNMEASURED | travel.drift_pace(motion.velocity, motion.omega)
        else:
            lap = travel.lap(nodes[-1], motion)
            speed = length(lap.frame.origin) / lap.seconds
            figures = lap.report() | travel.pace(speed, lap.turn / lap.seconds)
            if nodes[:-1]:
                notes.append(f"after a lead-in of {travel.once(nodes[:-1], motion).seconds:.3f} s")
        return {"motion": command_name(command), **figures, **self._clips(motion, notes)}

    def _link(self, stance: int, start: int, end: int, motion: Motion) -> Report:
        nodes = travel.nodes_of(motion, self.content)
        if any(map(travel.is_frozen, nodes)):
            figures, notes = UNMEASURED, ["never ends: a clip has no frame rate"]
        else:
            figures = travel.once(nodes, self._cycle_after(stance, start, end)).report()
            notes = [] if nodes else ["instant: no animation"]
        names = {"from": _name_or_any(start), "to": command_name(end)}
        return names | figures | self._clips(motion, notes)

    def _cycle_after(self, stance: int, start: int, end: int) -> Motion | None:
        table = self.table
        if end & STYLE_BIT:
            return table.cycle(end, table.rest(end))
        command = (start or table.rest(stance)) if end & ACTION_BIT else end
        return table.cycle(stance, command) or table.cycle(table.default_style, command)

    def _clips(self, motion: Motion, notes: list[str]) -> Report:
        ids = [clip.animation_id for clip in motion.clips]
        missing = [f"{hex_id(id)} is missing" for id in ids if not self.content.animation(id)]
        return {"animations": list(map(hex_id, ids)), "note": "; ".join(notes + missing) or None}

    def _action_link(self, stance: int, action: int) -> Motion | None:
        return self.table.link(stance, self.table.rest(stance), 1.0, action, 1.0)

    def _detour(self, stance: int, action: int) -> Report:
        """The first stance that has the action, and the time to change to it and play it there."""
        resting = TablePlayer(self.table, self.content, Sequence())
        resting.style, resting.substate = stance, self.table.rest(stance)
        for other in self.stances:
            if self._action_link(other, action) is not None:
                seconds = _time_to_play(resting.copy(), [other, action])
                if seconds is not None:
                    via = {"via": command_name(other), "duration_s": travel.rounded(seconds)}
                    return {"motion": command_name(action), **via}
        return {"motion": command_name(action), "via": None, "duration_s": None}


def _time_to_play(player: TablePlayer, commands: list[int]) -> float | None:
    if any(player.play(command, 1.0) == FAILED for command in commands):
        return None
    links = player.sequence.nodes[:-1]
    if not links or any(map(travel.is_frozen, links)):
        return None
    return sum((node.high - node.low + 1) / abs(node.rate) for node in links)
