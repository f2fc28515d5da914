"""The motion table and its manager: docs/spec/animation.md, sections 2, 3 and 5."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from acmotion.core.animation.root_motion import RootMotion
from acmotion.core.animation.sequence import Sequence
from acmotion.core.animation.table_manager import MotionListener, TableManager
from acmotion.core.animation.table_player import TablePlayer
from acmotion.core.content.commands import NON_COMBAT, WALK_FORWARD
from acmotion.core.content.motion_table import EXCLUSIVE, Clip, motion_key
from tests.kit.tiny_content import LINK_S, STILL, TinyContent, command, short_name, walker

CANNOT_PLAY = 0x43


class Completions(MotionListener):
    def __init__(self):
        self.seen = []

    def motion_done(self, command, success):
        self.seen.append(short_name(command) + ("" if success else "!"))


class Rig:
    """A table manager by itself, steady in one cycle."""

    def __init__(self, start="Ready", speed=1.0, content=None):
        self.content = content or walker()
        self.sequence = Sequence()
        self.table = TablePlayer(self.content.table, self.content, self.sequence)
        self.listener = Completions()
        self.manager = TableManager(self.sequence, self.table, self.listener)
        self.manager.initialise()
        self.play(start, speed)
        self.manager.flush()
        self.listener.seen.clear()

    def play(self, name, speed=1.0):
        return self.manager.play(command(name), float(speed))

    def ask(self, requests):
        """Space-separated: `Walk` plays, `Walk@2` at a speed, and `-Walk` stops."""
        for request in requests.split():
            name, _, speed = request.lstrip("-").partition("@")
            stops = request.startswith("-")
            assert (self.manager.stop(command(name)) if stops else self.play(name, speed or 1)) == 0
        return self

    def advance(self, seconds):
        motion = RootMotion()
        self.sequence.advance(seconds, motion)
        for _ in motion.hooks:
            self.manager.animation_done(True)
        self.manager.complete_finished()

    def queue(self):
        return self.content.queue(self.sequence)

    def pending(self):
        return " ".join(f"{short_name(r.command)}:{r.links}" for r in self.manager.pending)

    def count(self):
        return self.manager.pending[-1].links

    def cycles(self):
        """The substate, and then the modifiers."""
        commands = [self.table.substate, *(each.command for each in self.table.modifiers)]
        return " ".join(map(short_name, commands))


def test_a_key_is_the_styles_index_over_the_commands():
    assert motion_key(NON_COMBAT, WALK_FORWARD) == 0x003D0005


@pytest.mark.parametrize(
    ("start", "speed", "request_", "queue", "count"),
    [
        ("Ready", 1, "Walk", "Ready>Walk@1 Walk@1", 1),
        ("Walk", 1, "Run@2.375", "Walk>Run@2.375 Run@2.375", 1),
        ("Run", 2.375, "Run@2.65", "Run@2.65", 0),
        ("Run", 2.375, "-Run", "Run>Ready@1 Ready@1", 1),
        ("Ready", 1, "Walk@-0.65", "Walk>Ready@-0.65 Walk@-0.65", 1),
        ("Walk", -0.65, "-Walk", "Ready>Walk@-1 Ready@1", 1),
        ("Run", 2.375, "Walk@-1.54375", "Run>Ready@2.375 Walk>Ready@-1.54375 Walk@-1.54375", 2),
        ("Run", 2.375, "Wave", "Run>Ready@1 Wave@1 Ready>Run@1 Run@2.375", 3),
        ("Run", 2, "Crouch", "Run>Ready@2 Ready>Crouch@1 Crouch@1", 2),
        ("Run", 2, "Dead", "Any>Dead@1 Dead@1", 1),
        ("Run", 2, "Falling", "Run>Ready@1 Falling@1", 1),
        ("Run", 2, "HandCombat", "Run>Ready@1 Ready>HandCombat@1 HandCombat@1", 2),
        ("Run", 2, "NonCombat", "Run@2", 0),
        ("Walk", 1, "Walk@-1", "Walk>Ready@1 Walk>Ready@-1 Walk@-1", 2),
    ],
)
def test_a_request_from_a_steady_cycle_queues_these_clips(start, speed, request_, queue, count):
    rig = Rig(start, speed).ask(request_)
    assert (rig.queue(), rig.count()) == (queue, count)


@pytest.mark.parametrize(
    ("requests", "cycles", "sideways", "turning"),
    [
        ("Run Side Turn", "Run Turn Side", 1, 1),
        ("Run Side Turn -Run", "Turn Side", 2, 1),
        ("Run Side Turn -Run -Side", "Turn", 1, 1),
        ("Run Side Turn -Run -Side -Turn", "Ready", 0, 0),
        ("Run Side Turn Walk", "Walk Turn Side", 0, 2),
        ("Run Side Side@-2", "Run Side", -2, 0),
        ("Turn Run", "Run Turn", 0, 1),
        ("Turn Ready", "Turn", 0, 1),
        ("Run Turn Wave", "Run Turn", 0, 1),
        ("Run Turn Crouch", "Crouch", 0, 0),
        ("Turn Turn@3", "Turn", 0, 3),
    ],
)
def test_modifiers_add_their_drift_with_the_clients_quirks(requests, cycles, sideways, turning):
    rig = Rig().ask(requests)
    assert rig.cycles() == cycles
    assert (rig.sequence.velocity[0], rig.sequence.omega[2]) == (1.25 * sideways, -1.5 * turning)


def test_nobody_picks_the_cycle_it_is_whichever_came_first():
    assert Rig().ask("Turn Side").cycles() == "Turn Side"
    assert Rig().ask("Side Turn").cycles() == "Side Turn"


def test_a_modifier_of_the_stance_comes_before_the_one_for_any_stance():
    content = walker()
    content.modifier("Side", style="NonCombat", velocity=(7.0, 0.0, 0.0))
    assert Rig("Run", content=content).ask("Side").sequence.velocity == (7, 0, 0)


def test_a_change_of_stance_without_a_link_goes_by_way_of_the_default_stance():
    content = walker()
    content.stance("SwordCombat")
    content.link("Ready", "SwordCombat")
    rig = Rig("HandCombat", content=content).ask("SwordCombat")
    assert rig.queue() == "Ready>NonCombat@1 Ready>SwordCombat@1 SwordCombat@1"


@pytest.mark.parametrize(("flags", "cycles"), [(0, "Turn"), (EXCLUSIVE, "Ready")])
def test_a_modifier_outlasts_a_change_of_stance_unless_that_is_exclusive(flags, cycles):
    content = walker()
    content.stance("Magic", flags)
    assert Rig("Run", content=content).ask("Turn Magic").cycles() == cycles


def test_a_cycle_falls_back_to_the_default_stance_but_actions_and_modifiers_do_not():
    rig = Rig("HandCombat").ask("Walk")
    assert rig.queue() == "Walk@1"
    assert (rig.play("AttackHigh1"), rig.play("Turn")) == (CANNOT_PLAY, CANNOT_PLAY)


@pytest.mark.parametrize(
    ("start", "name"),
    [
        ("Walk", "Sleeping"),
        ("Walk", "Sitting"),
        ("Walk", "Magic"),
        ("Walk", "Cheer"),
        ("Walk", "Invalid"),
        ("Crouch", "Turn"),
        ("Falling", "Wave"),
        ("Ready", "Back"),  # left and backward are not separate animations
        ("Ready", "TurnLeft"),
    ],
)
def test_what_the_table_cannot_play_fails_and_changes_nothing(start, name):
    rig = Rig(start)
    rig.advance(0.1)
    before = (rig.queue(), rig.cycles(), rig.sequence.playhead)
    assert rig.play(name) == CANNOT_PLAY
    assert (rig.queue(), rig.cycles(), rig.sequence.playhead, rig.pending()) == (*before, "")


@pytest.mark.parametrize("name", ["Walk", "Turn", "Wave", "NonCombat"])
def test_idle_cycles_actions_and_stances_cannot_be_stopped(name):
    assert Rig("Run").ask("Wave").manager.stop(command(name)) == CANNOT_PLAY


def test_stopping_everything_lets_a_queued_action_play_on():
    rig = Rig().ask("Wave Run Side Turn")
    rig.manager.stop_everything()
    assert (rig.cycles(), rig.queue()) == ("Ready", "Wave@1 Ready>Run@1 Run>Ready@1 Ready@1")
    assert (rig.sequence.velocity, rig.sequence.omega) == (STILL, STILL)


def test_without_a_table_or_its_default_cycle_every_request_fails():
    bare = TableManager(Sequence(), None, Completions())
    assert {bare.play(WALK_FORWARD, 1.0), bare.stop(WALK_FORWARD), bare.stop_everything()} == {0x07}
    content = TinyContent()
    content.cycle("Walk")
    assert Rig(content=content).play("Walk") == CANNOT_PLAY


def test_repeating_a_request_is_free_and_a_new_speed_keeps_the_phase():
    rig = Rig("Walk")
    rig.advance(0.1)
    node = rig.sequence.current
    for speed in (1, 2):
        rig.play("Walk", speed)
        assert rig.sequence.nodes == [node]
        assert (rig.sequence.playhead, node.rate) == (1.6, 16 * speed)


def test_a_new_speed_leaves_waiting_links_alone():
    assert Rig().ask("Run Run@2").queue() == "Ready>Run@1 Run@2"


def test_a_cycle_slowed_to_a_halt_stays_frozen_until_it_is_rebuilt():
    rig = Rig("Walk").ask("Walk@0 Walk@1")
    assert rig.queue() == "Walk@0"
    assert rig.ask("Wave").queue().endswith("Walk@1")


def test_a_cycles_velocity_is_in_force_while_its_link_plays():
    content = walker()
    content.cycle("Walk", velocity=(0.0, 2.0, 0.0))
    assert Rig(content=content).ask("Walk@1.5").sequence.velocity == (0, 3, 0)


def test_the_leading_clips_of_a_cycle_are_links_which_an_action_does_not_count():
    content = walker()
    content.cycle("Walk", clips=[content.clip("First"), content.clip("Second")])
    assert Rig(content=content).ask("Walk").pending() == "Walk:2"
    rig = Rig("Walk", content=content).ask("Wave")
    assert (len(rig.sequence.nodes), rig.count()) == (5, 3)


def test_a_negative_speed_reverses_each_clip_but_not_their_order():
    content = walker()
    content.link("Walk", "Ready", clips=[content.clip("First"), content.clip("Second")])
    assert Rig(content=content).ask("Walk@-1").queue() == "First@-1 Second@-1 Walk@-1"


def test_a_clip_without_an_animation_makes_no_node_but_is_counted():
    content = walker()
    content.link("Ready", "Walk", clips=[Clip(0, 0, -1, 30.0), Clip(0x0300FFFF, 0, -1, 30.0)])
    rig = Rig(content=content).ask("Walk")
    assert (rig.queue(), rig.count()) == ("Walk@1", 2)


def test_a_cycle_without_clips_counts_as_no_links():
    content = walker()
    content.cycle("Falling", clips=[])
    assert Rig(content=content).ask("Falling").pending() == "Falling:0"


def test_a_detour_is_cut_without_restarting_the_playing_link():
    rig = Rig("Walk").ask("Run")
    rig.advance(LINK_S / 2)
    assert rig.ask("Walk").pending() == "Run:1 Walk:1"
    assert (rig.ask("Run").pending(), rig.queue()) == ("Run:1 Walk:0 Run:0", "Walk>Run@1 Run@1")
    rig.advance(LINK_S / 2)
    assert rig.listener.seen == ["Run", "Walk", "Run"]


@pytest.mark.parametrize(
    ("requests", "pending"),
    [
        ("Walk Run Walk@-1", "Walk:1 Run:0 Walk:0"),
        ("Walk Turn Run Walk", "Walk:1 Turn:0 Run:0 Walk:0"),
        ("Ready Walk Ready", "Ready:0 Walk:1 Ready:1"),
        ("Walk Wave Run Walk", "Walk:1 Wave:3 Run:1 Walk:1"),
        ("Crouch HandCombat NonCombat Crouch", "Crouch:1 HandCombat:2 NonCombat:1 Crouch:1"),
        ("Walk -Walk Side -Side Walk", "Walk:1 Ready:1 Side:1 Ready:0 Walk:1"),
        ("Side -Side Side", "Side:1 Ready:0 Side:1"),
        ("Wave Wave", "Wave:1 Wave:1"),
        ("NonCombat HandCombat NonCombat", "NonCombat:0 HandCombat:0 NonCombat:0"),
        ("NonCombat Walk HandCombat NonCombat", "NonCombat:0 Walk:1 HandCombat:2 NonCombat:1"),
        (
            "HandCombat AttackHigh1 NonCombat HandCombat",
            "HandCombat:1 AttackHigh1:1 NonCombat:1 HandCombat:1",
        ),
    ],
)
def test_a_detour_needs_a_match_and_no_barrier_with_links(requests, pending):
    content = walker()
    content.link("Ready", "Side")
    assert Rig(content=content).ask(requests).pending() == pending


def test_a_swing_plays_to_its_end_before_whatever_follows():
    rig = Rig("HandCombat").ask("AttackHigh1")
    rig.advance(0.1)
    rig.ask("Ready Turn")
    assert (rig.queue(), rig.sequence.playhead) == ("Swing@1 Turn@1", 1.6)


def test_a_request_completes_nothing_by_itself_and_a_stray_done_is_not_credited():
    rig = Rig()
    rig.manager.animation_done(True)
    rig.ask("Ready Wave Crouch Walk")
    assert rig.listener.seen == []
    rig.manager.complete_finished()
    steps = [len(rig.listener.seen)]
    for _ in range(4):
        rig.manager.animation_done(True)
        steps.append(len(rig.listener.seen))
    assert steps == [1, 2, 3, 3, 4]


def test_leaving_the_world_fails_what_is_pending_and_a_flush_drops_the_links_too():
    rig = Rig().ask("Wave Run")
    rig.manager.fail_pending()
    assert (rig.listener.seen, rig.queue()) == (["Wave!", "Run!"], "Wave@1 Ready>Run@1 Run@1")
    rig.ask("Walk").manager.flush()
    assert (rig.pending(), rig.queue()) == ("", "Walk@1")


def timed(*requests):
    pauses = st.sampled_from([0.0, 0.0, 0.03, 0.1, 0.2])
    return st.lists(st.tuples(st.sampled_from(requests), pauses), min_size=10, max_size=60)


@pytest.mark.parametrize(("choices", "most"), [(("Walk", "Run"), 2), (("Walk", "Run", "Ready"), 3)])
@given(data=st.data())
def test_rapid_toggles_stay_bounded_and_the_legs_end_up_right(choices, most, data):
    rig = Rig("Walk")
    for request, seconds in data.draw(timed(*choices)):
        rig.ask(request).advance(seconds)
        assert len(rig.sequence.nodes) <= most + 1
    for _ in range(most):
        rig.advance(LINK_S)
    assert (rig.queue(), rig.pending()) == (f"{request}@1", "")


@given(timed("Walk", "Run", "Ready", "Wave", "Crouch", "HandCombat", "NonCombat", "flush"))
def test_counts_match_links_and_every_request_completes_once_in_order(script):
    rig, accepted = Rig(), []
    for request, seconds in script:
        if request == "flush":
            rig.manager.flush()
        elif rig.play(request) == 0:
            accepted.append(request)
        rig.advance(seconds)
        owed = sum(each.links for each in rig.manager.pending) - rig.manager.finished_links
        assert owed == len(rig.sequence.nodes) - 1
    rig.manager.flush()
    assert [name.rstrip("!") for name in rig.listener.seen] == accepted


def test_a_turn_and_a_sidestep_that_replace_each_other_do_not_breed_modifiers():
    content = walker()
    content.cycle("Turn")
    content.cycle("Side")
    rig = Rig(content=content)
    rng = random.Random(1)
    for _ in range(60):
        rig.play(rng.choice(["Turn", "Side", "Walk"]))
        rig.advance(1.0)
        assert len(rig.table.modifiers) <= 4


def test_a_copy_plays_on_as_the_original_does():
    rig = Rig("Walk").ask("Turn Run@2")
    rig.advance(LINK_S / 8)
    copy = rig.table.copy()
    own, copied = RootMotion(), RootMotion()
    for player, motion in ((rig.table, own), (copy, copied)):
        player.play(command("Walk"), 1.0)
        player.sequence.advance(3 * LINK_S, motion)
    assert own.origin[0] != 0  # it has turned as well as moved
    assert (copied.origin, copied.rotation) == (own.origin, own.rotation)


def test_what_a_copy_plays_leaves_the_original_alone():
    rig = Rig("Walk").ask("Turn")
    before = rig.queue(), rig.cycles()
    copy = rig.table.copy()
    assert copy.play(command("Walk"), 2.0) == copy.stop(command("Turn")) == 0
    assert (rig.queue(), rig.cycles()) == before
