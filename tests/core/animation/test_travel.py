"""A body travels by its animation and nothing else: docs/spec/animation.md, section 5."""

import pytest

from acmotion.core.animation.pose import blended_part_frame
from acmotion.core.content.animation import HOOK_NAMES, Hook
from acmotion.core.motion import events
from acmotion.core.motion.jumping import jump
from tests.kit.tiny_content import FPS, Level, command, do, place, stop, walker


def north(body):
    return body.origin[1] - place().origin[1]


def test_there_is_no_glide_before_the_legs():
    level = Level()
    body = level.spawn_local()
    do(body, "Run")
    level.step_until(lambda: north(body) > 0)
    assert (level.queue(body), level.world.now) == ("Run@1", pytest.approx(0.28))


def test_a_tap_travels_only_what_its_links_author():
    level = Level(walker(link_mps=1.0))
    body = level.spawn_local()
    do(body, "Run")
    level.step()
    stop(body, "Run")
    level.run(2)
    assert north(body) == pytest.approx((3 + 4) / FPS)  # the first link has no entry step


@pytest.mark.parametrize("mps", [0.0, 1.0, 2.0])
def test_no_velocity_is_invented_so_the_pace_is_that_of_the_position_frames(mps):
    level = Level(walker(walk_mps=mps))
    body = level.spawn_local()
    do(body, "Walk")
    level.run(1.04)
    start = north(body)
    level.run(2)
    assert north(body) - start == pytest.approx(2 * mps)


def test_no_turn_is_invented_when_the_table_gives_none():
    level = Level()
    level.content.cycle("Turn")
    body = level.spawn_local()
    assert do(body, "Turn") == 0
    level.run(1)
    assert body.heading() == 0


def test_walk_to_run_plays_its_link_at_the_new_speed():
    level = Level()
    body = level.spawn_local(run_rate=2.0)
    do(body, "Walk")
    level.run(1)
    body.interpreter.set_hold_run(True)
    assert level.queue(body) == "Walk>Run@2 Run@2"
    level.run(0.16)
    assert level.queue(body) == "Run@2"


def test_falling_has_no_special_path():
    level = Level()
    for start, end in [("Walk", "Falling"), ("Falling", "Walk")]:
        level.content.link(start, end)
    body = level.spawn_local()
    do(body, "Walk")
    jump(body.interpreter, 0.5)
    assert level.queue(body) == "Walk>Falling@1 Falling@1"
    assert level.codes(events.MOTION_FLUSHED)[0] == command("Walk")
    level.step_until(body.is_grounded)
    assert level.queue(body) == "Falling>Walk@1 Walk@1"


def test_there_is_one_advance_a_step_and_a_request_affects_the_very_next():
    level = Level()
    body = level.spawn_local()
    do(body, "Walk")
    level.step()
    for _ in range(3):
        blended_part_frame(body.sequence, None, 0, 1.0)
        level.world.advance(level.world.now)
    assert body.sequence.playhead == pytest.approx(0.04 * FPS)


def test_stopping_a_run_takes_the_stop_links_time_and_distance():
    level = Level(walker(link_mps=2.0))
    body = level.spawn_local()
    do(body, "Run")
    level.run(1)
    start = north(body)
    stop(body, "Run")
    assert level.step_until(lambda: not body.interpreter.pending) == 7
    level.run(1)
    assert north(body) - start == pytest.approx(3 * 2.0 / FPS)


def test_an_authored_done_hook_completes_a_motion_and_any_other_is_an_event():
    level = Level()
    clip = level.content.clip("Wave")
    first = level.content.animation(clip.animation_id).frames[0]
    first.hooks.extend(Hook(HOOK_NAMES.index(name), 0, []) for name in ("Attack", "AnimationDone"))
    level.content.link("Ready", "Wave", clips=[clip])
    body = level.spawn_local()
    do(body, "Wave")
    level.step(2)
    assert [HOOK_NAMES[kind] for kind in level.codes(events.HOOK)] == ["Attack"]
    assert (body.interpreter.pending, level.queue(body)) == ([], "Wave@1 Ready@1")
