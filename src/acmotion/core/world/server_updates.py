"""What a server's position, vector and state updates do, once their stamps have been accepted."""

from typing import Final

from acmotion.core.body.body import Body
from acmotion.core.body.commit import place
from acmotion.core.content.flags import HIDDEN, IGNORE_COLLISIONS, NO_DRAW, REPORT_COLLISIONS
from acmotion.core.motion import codes, events, target_report
from acmotion.core.space.cells import is_indoors
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import with_heading
from acmotion.core.space.vector import Vec, length, zero
from acmotion.core.world.clock import ACTIVE_RANGE_M

OUTDOOR_BLIP_DISTANCE_M: Final = 100.0
INDOOR_BLIP_DISTANCE_M: Final = 20.0


def update_position(body: Body, position: Position, contact: bool, teleport: bool) -> None:
    if body.is_local():
        _update_local(body, position, teleport)
        return
    if teleport or not body.in_cell:
        teleport_reset(body)
        _place_and_tell(body, position, events.TELEPORTED)
    elif not contact:
        return
    elif body.player_distance < ACTIVE_RANGE_M:
        far = INDOOR_BLIP_DISTANCE_M if is_indoors(body.cell) else OUTDOOR_BLIP_DISTANCE_M
        body.need_interpolation().add(position, body.is_moving_to(), far)
    else:
        body.stop_interpolating()
        _place_and_tell(body, position, events.SNAPPED)
    _arm_leash(body, 0.0)


def force_position(body: Body, position: Position) -> None:
    """The rubber band: the server puts the local player back, facing as it was."""
    rotation = with_heading(position.rotation, body.heading())
    _place_and_tell(body, Position(position.cell, position.origin, rotation), events.FORCED)


def update_vector(body: Body, velocity: Vec, omega: Vec) -> None:
    if not body.is_local():
        body.set_velocity(velocity)
        body.omega = omega


def set_state(body: Body, state: int) -> None:
    hidden_changed = (body.state ^ state) & HIDDEN != 0
    body.state = state
    body.shape_changed()
    if not hidden_changed:
        return
    hidden = state & HIDDEN != 0
    body.state &= ~(REPORT_COLLISIONS | IGNORE_COLLISIONS)
    body.state |= IGNORE_COLLISIONS if hidden else REPORT_COLLISIONS
    for child in body.children or []:
        child.state = child.state | NO_DRAW if hidden else child.state & ~NO_DRAW
    if body.interpreter is not None:
        body.interpreter.manager.flush()


def teleport_reset(body: Body) -> None:
    body.cancel_move_to(codes.TELEPORTED)
    body.unstick()
    body.stop_interpolating()
    body.leash.armed = False
    body.drop_target()
    if body.tracker is not None:
        body.tracker.tell_all(target_report.TELEPORTED)


def _update_local(body: Body, position: Position, teleport: bool) -> None:
    if teleport:
        _place_and_tell(body, position, events.TELEPORTED)
        teleport_reset(body)
        body.set_velocity(zero())
    _arm_leash(body, length(body.offset_to(position.cell, position.origin)))


def _place_and_tell(body: Body, position: Position, kind: int) -> None:
    distance = length(body.offset_to(position.cell, position.origin)) if body.in_cell else 0.0
    if place(body, position):
        body.emit(kind, 0, distance)


def _arm_leash(body: Body, distance_to_anchor: float) -> None:
    body.leash.arm(distance_to_anchor, is_indoors(body.cell))
    body.activate()
