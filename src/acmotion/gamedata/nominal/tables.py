"""Motion tables made from gaits. They can play every command, most of them in place."""

from acmotion.core.content import commands
from acmotion.core.content.commands import (
    DEAD,
    FALLING,
    NON_COMBAT,
    READY,
    RUN_FORWARD,
    SIDESTEP_RIGHT,
    TURN_RIGHT,
    WALK_FORWARD,
)
from acmotion.core.content.motion_table import FROM_REST, Clip, Motion, MotionTable, motion_key
from acmotion.core.space.vector import zero
from acmotion.gamedata.nominal.clips import ClipBuilder, steady
from acmotion.gamedata.nominal.gaits import LANDING_S, Gait

ANY_COMMAND = 0  # as the start of a link

_COMMANDS = [commands.command_named(name) for name in commands.command_names()]
_STYLES = [
    each for each in _COMMANDS if each & commands.STYLE_BIT and each & 0xFFFF > READY & 0xFFFF
]
_CYCLES = [
    each for each in _COMMANDS if each & commands.CYCLE_BIT and not each & commands.MODIFIER_BIT
]
_ACTIONS = [each for each in _COMMANDS if each & commands.ACTION_BIT]


class TableMaker:
    def __init__(self, builder: ClipBuilder) -> None:
        self._in_place = builder.cycle("in place", steady(1.0))
        self._turning = builder.cycle("turn", steady(1.0))
        self._falling = builder.cycle("fall", steady(1.0))
        self._landing = builder.link("landing", steady(LANDING_S))

    def table(self, id: int, usual: Gait, special: dict[int, Gait] | None = None) -> MotionTable:
        """`special` holds the stances that do not move in the usual way."""
        table = MotionTable(id, NON_COMBAT, dict.fromkeys(_STYLES, READY), {}, {}, {})
        self._add_stances(table, _STYLES, usual)
        for style, gait in (special or {}).items():
            self._add_stances(table, [style], gait)
        return table

    def _add_stances(self, table: MotionTable, styles: list[int], gait: Gait) -> None:
        turn = (0.0, 0.0, -gait.turn_rate)
        sidestep = (gait.sidestep_mps, 0.0, 0.0)
        cycles = dict.fromkeys(_CYCLES, _motion(self._in_place)) | {
            RUN_FORWARD: _motion(gait.run),
            WALK_FORWARD: _motion(gait.walk),
            FALLING: _motion(self._falling),
            TURN_RIGHT: Motion([self._turning], zero(), turn, FROM_REST),
            SIDESTEP_RIGHT: Motion([gait.sidestep], zero(), zero(), FROM_REST),
        }
        modifiers = {
            TURN_RIGHT: Motion([], zero(), turn),
            SIDESTEP_RIGHT: Motion([], sidestep, zero()),
        }
        links = self._links(gait)
        for style in styles:
            table.cycles.update({motion_key(style, key): each for key, each in cycles.items()})
            table.modifiers.update(
                {motion_key(style, key): each for key, each in modifiers.items()}
            )
            table.links.update({motion_key(style, key): each for key, each in links.items()})

    def _links(self, gait: Gait) -> dict[int, dict[int, Motion]]:
        direct = _motion()
        return {
            READY: {
                **dict.fromkeys(_ACTIONS, _motion(gait.action)),
                **dict.fromkeys(_STYLES, _motion(gait.stance_change)),
                RUN_FORWARD: _motion(*gait.run_start),
                WALK_FORWARD: _motion(*gait.walk_start),
                DEAD: _motion(*gait.dying),
            },
            RUN_FORWARD: {READY: _motion(*gait.run_stop), WALK_FORWARD: direct},
            WALK_FORWARD: {READY: _motion(*gait.walk_stop), RUN_FORWARD: direct},
            FALLING: dict.fromkeys((READY, WALK_FORWARD, RUN_FORWARD), _motion(self._landing)),
            ANY_COMMAND: {READY: direct},
        }


def _motion(*clips: Clip) -> Motion:
    return Motion(list(clips), zero(), zero())
