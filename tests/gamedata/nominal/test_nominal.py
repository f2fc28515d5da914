import math
from itertools import accumulate

import pytest

from acmotion.core.body import requests
from acmotion.core.content import commands as c
from acmotion.core.motion import events
from acmotion.core.motion.params import MotionParams
from acmotion.core.motion.rates import SIDESTEP_FACTOR, Abilities
from acmotion.gamedata.find import proving_ground
from acmotion.gamedata.game_data import GameData
from acmotion.gamedata.nominal import content
from acmotion.gamedata.nominal.clips import is_nominal
from tests.kit.captures import DRUDGE, MISSING_ROOM, PLAYER, create
from tests.kit.positions import at


class Figure:
    def __init__(self, id=PLAYER, dats=None, place=None, **description):
        inbound = GameData(dats).open_world().inbound
        inbound.receive(create(id, "Figure", place or at(), **description)[1])
        self.world = inbound.world
        self.body = self.world.bodies[id]
        self.ticks = 0

    def do(self, command, speed=1.0):
        return requests.do_motion(self.body, command, MotionParams(speed=speed))

    def travel(self, seconds):
        """Metres to the right and ahead."""
        start = self.body.position()
        for _ in range(round(seconds * 30)):
            self.ticks += 1
            self.world.advance(self.ticks / 30)
        return start.offset_to(self.body.position())[:2]

    @property
    def table(self):
        return self.body.interpreter.manager.player.table.id


@pytest.mark.parametrize(
    ("id", "table", "command", "expected"),
    [
        (PLAYER, 0x09000214, c.RUN_FORWARD, 4.0),
        (PLAYER, 0x09000001, c.WALK_FORWARD, 2.602),
        (DRUDGE, 0x09000001, c.RUN_FORWARD, 4.0),
        (DRUDGE, 0x09000008, c.RUN_FORWARD, 2.65),
        (DRUDGE, 0x09000008, c.WALK_FORWARD, 0.89),
        (DRUDGE, 0x09000002, c.RUN_FORWARD, 3.35),
        (DRUDGE, 0x09000062, c.RUN_FORWARD, 2.922),
        (DRUDGE, 0x09000062, c.WALK_FORWARD, 1.461),
        (DRUDGE, 0x09000777, c.RUN_FORWARD, 3.0),
    ],
)
def test_each_kind_moves_at_its_measured_speed(id, table, command, expected):
    figure = Figure(id, table=table)
    figure.do(command)
    figure.travel(2)
    assert figure.travel(4)[1] / 4 == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize(
    ("style", "overrun"), [(c.NON_COMBAT, (0, 0.788)), (c.MAGIC, (0.144, 0.932))]
)
@pytest.mark.parametrize("run_rate", [1.0, 3.0])
def test_a_run_overshoots_by_the_same_at_any_rate(style, overrun, run_rate):
    figure = Figure()
    figure.world.make_local(figure.body, Abilities(run_rate))
    figure.do(style)
    figure.body.interpreter.set_hold_run(True)
    figure.do(c.WALK_FORWARD)
    figure.travel(3)
    requests.stop_motion(figure.body, c.WALK_FORWARD, MotionParams())
    assert figure.travel(1) == pytest.approx(overrun, abs=0.03)


def test_a_walk_starts_and_stops_as_the_retail_clients_logs_say():
    figure = Figure()
    figure.do(c.WALK_FORWARD)
    covered = list(accumulate((figure.travel(1 / 30)[1] for _ in range(45)), initial=0))
    for seconds, metres in [(1.087, 2.257), (1.453, 3.190)]:
        tick, part = divmod(seconds * 30, 1)
        before, after = covered[int(tick) : int(tick) + 2]
        assert before + part * (after - before) == pytest.approx(metres, abs=0.015)
    requests.stop_motion(figure.body, c.WALK_FORWARD, MotionParams())
    assert figure.travel(1) == pytest.approx((0, 0.406))


def test_a_caster_steps_back_before_a_run_and_starts_as_late_as_was_measured():
    figure = Figure()
    figure.do(c.MAGIC)
    figure.travel(1)
    figure.do(c.RUN_FORWARD)
    right, ahead = figure.travel(2)
    assert right == pytest.approx(-0.144)
    assert 0.35 < 2 - ahead / 4 < 0.43


def test_dying_takes_32_frames():
    figure = Figure()
    figure.do(c.DEAD)
    dying = figure.body.sequence.current.animation_id
    figure.travel(31 / 30)
    assert figure.body.sequence.current.animation_id == dying
    figure.travel(2 / 30)
    assert figure.body.sequence.current.animation_id != dying


def test_a_human_keeps_others_further_off_than_its_spheres_reach():
    body = Figure().body
    assert body.radius() == pytest.approx(0.6788)
    assert [sphere.radius for sphere in body.setup.spheres] == pytest.approx([0.48, 0.48])


def test_a_turn_and_a_sidestep_combine():
    figure = Figure()
    figure.do(c.SIDESTEP_RIGHT)
    assert figure.travel(2)[0] == pytest.approx(2 * 1.25 * SIDESTEP_FACTOR, abs=0.1)
    figure.do(c.TURN_RIGHT)
    assert math.hypot(*figure.travel(1)) > 1
    assert math.radians(figure.body.heading()) == pytest.approx(1.5, abs=0.06)


@pytest.mark.parametrize("style", [c.NON_COMBAT, c.MAGIC, c.DUAL_WIELD_COMBAT])
def test_every_cycle_and_action_can_be_played(style):
    figure = Figure()
    figure.do(style)
    for command in map(c.command_named, c.command_names()):
        if command & (c.CYCLE_BIT | c.ACTION_BIT):
            figure.do(command)
            figure.body.interpreter.manager.flush()
    assert events.UNPLAYABLE not in {event.kind for event in figure.world.take_events()}


def test_a_door_never_travels():
    door = Figure(DRUDGE, table=0x09000016, item_type=0x80)
    assert door.do(c.RUN_FORWARD) == 0
    assert door.travel(2) == (0, 0)


def test_an_object_falls_back_only_for_what_the_files_lack():
    dats = proving_ground().files
    whole = Figure(dats=dats, setup=0x02000001, table=0x09000001)
    assert (whole.body.setup.id, whole.table) == (0x02000001, 0x09000001)
    assert whole.body.in_real_geometry()
    no_table = Figure(dats=dats, setup=0x02000001, table=0x09000777)
    assert (no_table.body.setup.id, no_table.table) == (0x02000001, content.HUMANOID_TABLE)
    no_setup = Figure(DRUDGE, dats=dats, table=0x09000002)
    assert is_nominal(no_setup.body.setup.id)
    assert no_setup.table == content.OLTHOI_TABLE
    no_cell = Figure(dats=dats, place=MISSING_ROOM, setup=0x02000001, table=0x09000001)
    assert no_cell.body.is_grounded()
    assert not no_cell.body.in_real_geometry()


def test_nominal_ids_are_not_the_games():
    assert not any(map(is_nominal, (0x03000001, 0x0300FFFF, 0x09000001, 0x02000001)))
    figure = Figure()
    assert is_nominal(figure.body.sequence.current.animation_id)
