"""The moves that a bot can make. Each checks its arguments at once, and returns the steps."""

from collections.abc import Callable

from acmotion.core.body.body import Body
from acmotion.core.content.commands import (
    ACTION_BIT,
    NO_COMMAND,
    WHILE_HELD_BIT,
    command_name,
    command_named,
)
from acmotion.core.player.controller import LEAST_JUMP_EXTENT, Controller
from acmotion.core.space.cells import is_indoors, landblock_of
from acmotion.core.space.position import Position as CorePosition
from acmotion.core.space.rotation import bearing, rotate, upright
from acmotion.core.space.vector import add
from acmotion.errors import BlockedError, InputError, MoveRefusedError, TargetLostError
from acmotion.live.client.steering import ARRIVAL_M, SETTLING_S, Goal, Steering
from acmotion.live.client.task import Frames, Steps
from acmotion.live.rules import is_relayed
from acmotion.navigation.api import BESIDE_M
from acmotion.support.places import format_loc, parse_place
from acmotion.support.values import hex_id, parse_motion
from acmotion.values import checks
from acmotion.values.checks import check, within
from acmotion.values.position import Position, core_position

NEIGHBOURHOOD_M = 400.0  # A room further off than this is taken to be behind a portal.
DISTANCE_M = (0, 100_000)

Target = Position | str | Body


def move_to(target: Target, distance: float | None = None, run: bool = True) -> Steps:
    usual = BESIDE_M if isinstance(target, Body) else ARRIVAL_M
    near = max(ARRIVAL_M, within("distance", usual if distance is None else distance, DISTANCE_M))
    goal = goal_of(target)
    return steered(lambda steering: steering.go_to(in_reach(steering, goal), near, run))


def advance(distance: float, run: bool) -> Steps:
    ahead = within("distance", distance, DISTANCE_M)

    def go(steering: Steering) -> Frames:
        body = steering.body
        origin = add(body.origin, rotate(upright(body.heading()), (0.0, ahead, 0.0)))
        place = CorePosition(body.cell, origin, body.rotation)
        return steering.go_to(lambda: place, ARRIVAL_M, run)

    return steered(go)


def turn_to(target: Target | float) -> Steps:
    if isinstance(target, int | float):
        heading = within("heading", target, checks.HEADING)
        return steered(lambda steering: steering.face(lambda: heading))
    goal = goal_of(target)
    return steered(
        lambda steering: steering.face(lambda: bearing(steering.body.position().offset_to(goal())))
    )


def jump(extent: float) -> Steps:
    """Keys that are down stay down, for a running jump."""
    extent = max(LEAST_JUMP_EXTENT, within("extent", extent, checks.JUMP_EXTENT))

    def steps(controller: Controller) -> Frames:
        body = controller.body
        yield from Steering(controller).charge_jump(extent)
        check(controller.release_jump(extent), "the jump")
        deadline = body.context.now + SETTLING_S
        while not body.is_grounded():
            if body.context.now > deadline:
                raise BlockedError(f"the player cannot land at {format_loc(body.position())}")
            yield

    return steps


def emote(motion: str | int) -> Steps:
    command = parse_motion(motion)
    if command & WHILE_HELD_BIT:
        raise InputError(f"{command_name(command)} is not an emote; use hold() for movement keys")
    name = what = command_name(command)
    if command & ACTION_BIT and not is_relayed(command):
        command = command_named(f"{name}State")
        what = f"{name}State, the only form of {name} that ACE shows to others,"
        if command == NO_COMMAND:
            raise MoveRefusedError(f"{name} was refused: ACE would not show it to others")

    def perform(steering: Steering) -> Frames:
        check(steering.controller.perform(command), what)
        yield from steering.settle()

    return steered(perform)


def stop() -> Steps:
    return steered(Steering.settle)


def steered(move: Callable[[Steering], Frames]) -> Steps:
    """A move that starts from rest, and leaves no key down however it ends."""

    def steps(controller: Controller) -> Frames:
        steering = Steering(controller)
        try:
            yield from steering.stand()
            yield from move(steering)
        finally:
            steering.let_go()

    return steps


def goal_of(target: Target) -> Goal:
    if isinstance(target, Body):
        return lambda: _position_of(target)
    place = parse_place(target, 0.0) if isinstance(target, str) else core_position(target)
    return lambda: place


def _position_of(body: Body) -> CorePosition:
    if not body.in_cell:
        raise TargetLostError(f"object {hex_id(body.id)} has left")
    return body.position()


def in_reach(steering: Steering, goal: Goal) -> Goal:
    def checked() -> CorePosition:
        place, cell = goal(), steering.body.cell
        is_elsewhere = landblock_of(place.cell) != landblock_of(cell)
        has_walls = is_indoors(place.cell) or is_indoors(cell)
        if is_elsewhere and has_walls and steering.distance_to(place) > NEIGHBOURHOOD_M:
            raise BlockedError(f"no way on foot from {hex_id(cell)} to {format_loc(place)}")
        return place

    return checked
