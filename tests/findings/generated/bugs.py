"""Movement bugs, each planted in the sandbox by changing what it tells of one object.

Each function sets a visit up, and returns the object at fault and the kinds that name its bug.
"""

from collections import deque
from io import BytesIO

import acmotion
from acmotion.core.body.commit import place
from acmotion.core.messages.movements import InterpretedMovement
from acmotion.core.space.rotation import unrotate
from acmotion.values.position import Position, core_position
from tests.findings.generated.visit import FORWARD, TURNS, Visit

SECONDS = 40


def rewrite(target, method, change):
    """`change` is given the real method and its arguments, and calls it or not."""
    real = getattr(target.replicated, method)
    setattr(target.replicated, method, lambda *args, **named: change(real, *args, **named))


def is_travel(movement):
    return isinstance(movement, InterpretedMovement) and bool(movement.state.forward_command)


def wrong_factor(random, high):
    return random.uniform(1.35, 2.4) if high else random.uniform(0.4, 0.74)


def player_rate(visit, high):
    visit.other.life = visit.other.run_legs()
    visit.other.character.run_rate *= wrong_factor(visit.random, high)
    return visit.other, ["speed_mismatch"]


def monster_rate(visit, high):
    factor = wrong_factor(visit.random, high)

    def tell(real, movement, **named):
        movement = copy_of(movement)
        if hasattr(movement, "run_rate"):
            movement.run_rate *= factor
        real(movement, **named)

    rewrite(visit.monster, "tell_motion", tell)
    chase(visit)
    return visit.monster, ["speed_mismatch"]


def copy_of(move):
    if not hasattr(move, "run_rate"):
        return move
    return type(move)(move.target_id, move.target, move.params, move.run_rate, move.style)


def chase(visit):
    visit.watcher.life = visit.watcher.run_legs()
    visit.monster.hunt(visit.watcher)


def monster_slide(visit):
    def tell(real, movement, **named):
        if isinstance(movement, InterpretedMovement):
            real(movement, **named)

    rewrite(visit.monster, "tell_motion", tell)
    chase(visit)
    return visit.monster, ["slide", "blip"]


def monster_blocked(visit):
    """It is in the inside corner, and the watcher is beyond that."""
    distance = visit.random.uniform(6, 15)
    beyond = Position(0xA9B30012, (62, 38, 100)).moved(distance, distance)
    visit.network.server.teleport(visit.watcher.id, beyond)
    visit.monster.gives_up = False
    visit.monster.hunt(visit.watcher)
    return visit.monster, ["stuck_move_to"]


def monster_warp_home(visit):
    monster = visit.monster

    def life():
        home = monster.body.position()
        monster.go_to(core_position(visit.near(80)))
        yield from visit.wait(14)
        monster.halt()
        monster.go_to(home)
        yield from visit.wait(visit.random.uniform(1, 2))
        place(monster.body, home)
        monster.halt()

    monster.life = life()
    return monster, ["blip", "snap", "impossible_speed", "pulled_back", "out_of_place"]


def swing_snap(visit):
    visit.monster.tells_in_swing, visit.monster.interval = True, 0.2
    visit.monster.rate = 2.6
    visit.watcher.life = visit.watcher.retreat()
    visit.monster.hunt(visit.watcher)
    return visit.monster, ["snap_back"]


def player_glide(visit):
    rewrite(visit.other, "tell_motion", lambda *_, **__: None)
    visit.other.life = visit.other.run_legs(walk=visit.random.random() < 0.5)
    return visit.other, ["slide"]


def stop_not_relayed(visit):
    was_travelling = False

    def tell(real, movement, **named):
        nonlocal was_travelling
        if is_travel(movement) or not was_travelling:
            real(movement, **named)
        was_travelling = is_travel(movement)

    rewrite(visit.other, "tell_motion", tell)
    visit.other.life = visit.other.run_legs()
    return visit.other, ["missed_stop"]


def turn_not_relayed(visit):
    """No kind is named for this one, so it tests the general rule."""

    def tell(real, movement, **named):
        if not movement.state.turn_command:
            real(movement, **named)

    def life():
        while True:
            yield from other.hold(visit.random.uniform(1.5, 2.5), FORWARD)
            yield from other.hold(visit.random.uniform(0.9, 1.4), FORWARD, turn)

    other, turn = visit.other, visit.random.choice(TURNS)
    rewrite(other, "tell_motion", tell)
    other.life = life()
    return other, ["out_of_place", "pulled_back"]


def flat_jump(visit):
    def tell(real, movement, **named):
        if is_travel(movement) or not is_jumping(visit.other):
            real(movement, **named)

    rewrite(visit.other, "tell_motion", tell)
    visit.other.life = visit.other.run_legs(jumps=True)
    return visit.other, ["flattened_jump"]


def is_jumping(person):
    return person.character._last_jump == person.visit.network.now


def jump_not_relayed(visit):
    flat_jump(visit)
    rewrite(visit.other, "tell_velocity", lambda *_: None)
    return visit.other, ["missed_jump"]


def jump_axes(visit):
    replicated = visit.other.replicated
    rewrite(
        visit.other,
        "tell_velocity",
        lambda real, velocity: real(unrotate(replicated.position.rotation, velocity)),
    )
    visit.other.life = visit.other.run_legs(jumps=True)
    return visit.other, ["misdirected_jump"]


def old_positions(visit, every):
    past, lag, count = deque(), visit.random.uniform(1.5, 2.5), 0
    begins = visit.time + visit.random.uniform(3, 8)

    def tell(real, position, contact=True, only=None, velocity=None):
        nonlocal count
        past.append((visit.time, position))
        while len(past) > 1 and past[1][0] <= visit.time - lag:
            past.popleft()
        count += only is None
        is_old = only is None and visit.time > begins and count % every == 0
        real(past[0][1] if is_old else position, contact, only, velocity)
        visit.other.replicated.position = position

    rewrite(visit.other, "tell_position", tell)
    visit.other.life = visit.other.run_legs()
    return visit.other, ["pulled_back", "slide", "impossible_speed", "out_of_place", "blip"]


def rubber_band(visit):
    watcher = visit.watcher

    def life():
        legs = watcher.run_legs()
        was, due = watcher.body.position(), visit.time + visit.random.uniform(3, 5)
        for _ in legs:
            if visit.time >= due:
                watcher.character.force_position(was)
                due = float("inf")
            yield

    watcher.life = life()
    return watcher, ["forced_position"]


BUGS = {
    "flat-jump": flat_jump,
    "jump-axes": jump_axes,
    "jump-not-relayed": jump_not_relayed,
    "monster-blocked": monster_blocked,
    "monster-rate-high": lambda visit: monster_rate(visit, True),
    "monster-rate-low": lambda visit: monster_rate(visit, False),
    "monster-slide": monster_slide,
    "monster-warp-home": monster_warp_home,
    "player-glide": player_glide,
    "player-rate-high": lambda visit: player_rate(visit, True),
    "player-rate-low": lambda visit: player_rate(visit, False),
    "positions-alternate": lambda visit: old_positions(visit, 2),
    "positions-lag": lambda visit: old_positions(visit, 1),
    "rubber-band": rubber_band,
    "stop-not-relayed": stop_not_relayed,
    "swing-snap": swing_snap,
    "turn-not-relayed": turn_not_relayed,
}


def planted_capture(seed):
    """The bug's name, the capture, the id of the object at fault, and the kinds that name it."""
    name = list(BUGS)[seed % len(BUGS)]
    visit = Visit(seed, centre=(0xA9B3, 58, 34) if name == "monster-blocked" else None)
    culprit, kinds = BUGS[name](visit)
    return name, visit.play(SECONDS), culprit.id, kinds


def loud_findings(capture, dats):
    findings = acmotion.diagnose(BytesIO(capture), dats=dats)
    return [each for each in findings if each.severity != "info"]
