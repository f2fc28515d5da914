"""A world to drive from Python, with no scenario file."""

from itertools import count

from acmotion.core.body.readout import packed_poses
from acmotion.core.collision.geometry import Geometry
from acmotion.core.content.setup import HUMAN_SETUP
from acmotion.core.motion.rates import Abilities
from acmotion.core.world.clock import PASS_INTERVAL_S
from acmotion.core.world.script import Script
from acmotion.core.world.spawn import spawn_creature
from acmotion.core.world.world import World as CoreWorld
from acmotion.errors import InputError
from acmotion.gamedata.find import dats_or_proving_ground
from acmotion.gamedata.lookup import need_cell, need_motion_table, need_setup, usual_motion_table
from acmotion.simulation.creature import Creature
from acmotion.simulation.trips import Trips
from acmotion.support.files import StrPath
from acmotion.support.values import parse_id
from acmotion.values import checks
from acmotion.values.checks import within
from acmotion.values.events import Event, public_event
from acmotion.values.position import Position, core_position

FLAT_GROUND = "0xA9B40025 [100 100 100.005]"  # on the proving ground
POSE_NUMBERS = 7
CLOCK_SLACK_S = 1e-4  # for rounding in a long sum of steps


class World:
    """The proving ground, or the world in `dats`, with physics that ticks every `dt` seconds.

    Every creature is driven as a player is by its own client, and none freezes with distance.
    """

    def __init__(self, dats: StrPath | None = None, *, dt: float = PASS_INTERVAL_S) -> None:
        self._data = dats_or_proving_ground(dats)
        self._geometry = Geometry(self._data.files)
        self._world = CoreWorld(self._data.files, self._geometry)
        self._script = Script(self._world, [], within("dt", dt, checks.TICK_S))
        self._trips = Trips(self._script.dt)
        self._time = 0.0
        self._ids = count(1)
        self._creatures: dict[int, Creature] = {}

    def __repr__(self) -> str:
        where = self._data.name
        return f"<World in {where}, time={self._time:.3f}, creatures={len(self.creatures)}>"

    @property
    def time(self) -> float:
        """Seconds since the world was made."""
        return self._time

    @property
    def creatures(self) -> list[Creature]:
        return [self._creatures[id] for id in self._world.bodies]

    def positions(self) -> "memoryview[float]":
        """A row for each of `creatures`: its `world_coordinates`, then its `rotation`.

        The seven columns are read-only doubles, which `numpy.asarray` takes without copying.
        """
        bodies = self._world.in_order
        packed = packed_poses(bodies) or bytes(8 * POSE_NUMBERS)  # A cast needs at least one row.
        return memoryview(packed).cast("d", (len(bodies) or 1, POSE_NUMBERS))[: len(bodies)]

    def spawn(
        self,
        position: Position | str = FLAT_GROUND,
        *,
        setup: int | str = HUMAN_SETUP,
        motion_table: int | str | None = None,
        scale: float = 1.0,
        run_rate: float = 1.0,
        jump_skill: int = 100,
        burden: float = 0.0,
        player: bool = False,
        ethereal: bool = False,
        edge_slide: bool = True,
    ) -> Creature:
        """Put a creature at a position or `/loc` line, or as near as there is room.

        It is a human unless `setup` says otherwise, and has its setup's usual motion table. The
        other arguments are the fields of a scenario's entity.
        """
        data, place = self._data, core_position(position)
        shape = need_setup(data, parse_id(setup))
        table_id = usual_motion_table(shape) if motion_table is None else parse_id(motion_table)
        need_cell(data, self._geometry, place)
        abilities = Abilities(
            within("run_rate", run_rate, checks.RUN_RATE),
            within("jump_skill", jump_skill, checks.JUMP_SKILL),
            within("burden", burden, checks.BURDEN),
        )
        body = spawn_creature(
            self._world,
            next(self._ids),
            shape,
            need_motion_table(data, table_id) if table_id else None,
            place,
            scale=within("scale", scale, checks.SCALE),
            player=bool(player),
            ethereal=bool(ethereal),
            edge_slide=bool(edge_slide),
        )
        if not body.in_cell:
            self._world.remove(body)
            raise InputError(f"there is no room for a creature at {position}")
        body.need_interpreter().abilities = abilities
        self._creatures[body.id] = Creature(self._world, body, lambda: self._time, self._trips)
        return self._creatures[body.id]

    def step(self, seconds: float | None = None) -> list[Event]:
        """Let time pass, by default one tick's worth, and return what has happened.

        Ticks fall on multiples of `dt` however the time is cut up, so a frame rate changes nothing.
        """
        script = self._script
        self._time += script.dt if seconds is None else within("seconds", seconds, checks.STEP_S)
        happened = self._world.take_events()
        while (script.tick + 1) * script.dt <= self._time + CLOCK_SLACK_S:
            self._trips.advance()
            happened += script.step()
        events = [public_event(each) for each in happened if each.object_id in self._creatures]
        if len(self._creatures) > len(self._world.in_order):
            self._creatures = {id: self._creatures[id] for id in self._world.bodies}
        return [event for event in events if event is not None]
