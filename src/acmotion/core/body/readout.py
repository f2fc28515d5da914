"""What the rest of the program reads from a body: its pose, its speed and its motion.

Reading changes nothing. Speed and motion each have more than one definition, because each is part
of a format or a public class that must stay as it is.

- `speed_of` is shown for a scenario and in play, and `last_quantum_speed` is the public objects'.
  The trace has a third, the mean over several ticks, which is in replay's `Odometer`.
- `playing` is the motion of the trace, and `stance_and_cycle` is that of the public objects.
"""

from librt.strings import BytesWriter, write_f64_le

from acmotion.core.animation.pose import blended_part_frame
from acmotion.core.body.body import Body
from acmotion.core.content.commands import NO_COMMAND
from acmotion.core.space.cells import world_point
from acmotion.core.space.position import Frame, Position
from acmotion.core.space.rotation import slerp
from acmotion.core.space.scalars import clamp
from acmotion.core.space.vector import add_scaled, length


def blended_position(body: Body, now: float) -> Position:
    """A pose between the last two that were committed, so up to one quantum behind.

    The body must have been given a `last_move` to keep.
    """
    move = body.last_move
    if move is None or not body.active or move.end_time != body.update_time:
        return body.position()
    weight = clamp((now - body.update_time) / move.duration, 0.0, 1.0)
    back = body.offset_to(move.cell, move.origin)
    return Position(
        body.cell,
        add_scaled(body.origin, back, 1.0 - weight),
        slerp(move.rotation, body.rotation, weight),
    )


def packed_poses(bodies: list[Body]) -> bytes:
    """Each body's point on the map and its rotation, as seven little-endian binary64s."""
    out = BytesWriter()
    for body in bodies:
        east, north, up = world_point(body.cell, body.origin)
        w, x, y, z = body.rotation
        write_f64_le(out, east)
        write_f64_le(out, north)
        write_f64_le(out, up)
        write_f64_le(out, w)
        write_f64_le(out, x)
        write_f64_le(out, y)
        write_f64_le(out, z)
    return out.getvalue()


def part_frames(body: Body) -> list[Frame]:
    """Each part in landblock coordinates, as the retail client would draw it."""
    return [body.part_frame(part) for part in range(len(body.setup.parts))]


def blended_part_frames(body: Body, now: float) -> list[Frame]:
    """Each part in landblock coordinates, smoothed between quanta and between animation frames."""
    position = blended_position(body, now)
    root = Frame(position.origin, position.rotation)
    return [
        root.compose(blended_part_frame(body.sequence, body.placement, part, body.scale))
        for part in range(len(body.setup.parts))
    ]


def last_quantum_speed(body: Body) -> float:
    """Metres a second over the latest quantum that it ran, however long ago that was."""
    return length(body.cached_velocity)


def speed_of(body: Body) -> float:
    """Metres a second over the latest quantum, or 0 for a body that is asleep or frozen."""
    return last_quantum_speed(body) if body.active else 0.0


def stance_and_cycle(body: Body) -> tuple[int, int]:
    """The stance, and the cycle that it is in or on its way to; NO_COMMAND without a table."""
    player = body.table_player()
    return (NO_COMMAND, NO_COMMAND) if player is None else (player.style, player.substate)


def playing(body: Body) -> tuple[int, int]:
    """The stance, and the action under way or else the cycle; NO_COMMAND without a table."""
    stance, cycle = stance_and_cycle(body)
    interpreter = body.interpreter
    if interpreter is None or body.table_player() is None or not interpreter.state.actions:
        return stance, cycle
    return stance, interpreter.state.actions[0].command
