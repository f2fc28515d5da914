"""The render pose."""

from acmotion.core.body.commit import place
from acmotion.core.body.last_move import LastMove
from acmotion.core.body.readout import blended_part_frames, blended_position, part_frames
from acmotion.core.space.cells import world_point
from tests.kit.positions import at
from tests.kit.server_updates import DT, order, standing
from tests.kit.worlds import near, snapshot, tick


def runner(world, start=None):
    body = standing(world, start or at(100, 100))
    body.last_move = LastMove()
    order(body, "RunForward", turn=1.0)
    tick(world, 30, DT)
    return body


def test_the_drawn_pose_goes_from_the_last_but_one_to_the_last_in_a_quantum(world):
    body = runner(world)
    old = body.position()
    tick(world, 1, DT)
    for fraction, weight in [(-1, 0), (0, 0), (0.25, 0.25), (1, 1), (9, 1)]:
        drawn = blended_position(body, world.now + fraction * DT)
        assert old.offset_to(drawn) == near(
            [weight * way for way in old.offset_to(body.position())]
        )
        assert drawn.heading() == near(old.heading() + weight * (body.heading() - old.heading()))


def test_blending_across_a_landblock_border_is_continuous(world):
    body = standing(world, at(190, 100, heading=90))
    body.last_move = LastMove()
    order(body, "RunForward")
    while body.cell >> 16 == 0xA9B4:
        old = world_point(body.cell, body.origin)
        tick(world)
    drawn = blended_position(body, world.now)
    assert world_point(drawn.cell, drawn.origin) == near(old)


def test_a_placement_is_not_blended(world):
    body = runner(world)
    place(body, at(50, 50))
    assert blended_position(body, world.now).origin == body.origin


def test_lost_time_is_not_blended(world):
    body = runner(world)
    world.advance(world.now + 3)
    assert blended_position(body, world.now).origin == body.origin


def test_a_body_that_has_stopped_is_drawn_where_it_is(world):
    body = runner(world)
    order(body)
    tick(world, 60)
    assert blended_position(body, world.now).origin == body.origin


def test_render_queries_change_nothing(world):
    body = runner(world)
    before = snapshot(body), body.sequence.playhead
    committed = part_frames(body)
    blended = blended_part_frames(body, world.now + DT / 2)
    assert len(committed) == len(blended) == 6
    assert [frame.origin for frame in committed] != [frame.origin for frame in blended]
    assert (snapshot(body), body.sequence.playhead) == before
