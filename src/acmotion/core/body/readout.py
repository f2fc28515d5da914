"""Poses for display. Reading one changes nothing."""

from acmotion.core.animation.pose import blended_part_frame
from acmotion.core.body.body import Body
from acmotion.core.content.commands import NO_COMMAND
from acmotion.core.space.position import Frame, Position
from acmotion.core.space.rotation import slerp
from acmotion.core.space.scalars import clamp
from acmotion.core.space.vector import add_scaled, length


def blended_position(body: Body, now: float) -> Position:
    """Between the last two committed poses, so up to one quantum behind."""
    move = body.last_move
    if not body.active or move.end_time != body.update_time:
        return body.position()
    weight = clamp((now - body.update_time) / move.duration, 0.0, 1.0)
    back = body.offset_to(move.cell, move.origin)
    return Position(
        body.cell,
        add_scaled(body.origin, back, 1.0 - weight),
        slerp(move.rotation, body.rotation, weight),
    )


def part_frames(body: Body) -> list[Frame]:
    """Each part in landblock coordinates, as the retail client would draw it."""
    return [body.part_frame(part) for part in range(len(body.setup.parts))]


def blended_part_frames(body: Body, now: float) -> list[Frame]:
    """The same, smoothed between quanta and between animation frames."""
    position = blended_position(body, now)
    root = Frame(position.origin, position.rotation)
    return [
        root.compose(blended_part_frame(body.sequence, body.placement, part, body.scale))
        for part in range(len(body.setup.parts))
    ]


def speed_of(body: Body) -> float:
    return length(body.cached_velocity) if body.active else 0.0


def playing(body: Body) -> tuple[int, int]:
    """The stance, and the action under way or else the cycle; NO_COMMAND without a table."""
    interpreter = body.interpreter
    player = body.table_player()
    if interpreter is None or player is None:
        return NO_COMMAND, NO_COMMAND
    actions = interpreter.state.actions
    return player.style, actions[0].command if actions else player.substate
