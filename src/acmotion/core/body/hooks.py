"""Running the hooks that an animation has passed."""

from acmotion.core.body.body import Body
from acmotion.core.body.growth import Growth
from acmotion.core.content.animation import (
    ANIMATION_DONE_HOOK,
    ETHEREAL_HOOK,
    SCALE_HOOK,
    SET_OMEGA_HOOK,
    Hook,
)
from acmotion.core.content.flags import ETHEREAL
from acmotion.core.motion import events
from acmotion.core.space.scalars import EPSILON


def run_hook(body: Body, hook: Hook, quantum_end: float) -> None:
    if hook.kind == ANIMATION_DONE_HOOK:
        if body.interpreter is not None:
            body.interpreter.manager.animation_done(True)
        return
    body.emit(events.HOOK, hook.kind)
    if hook.kind == SET_OMEGA_HOOK:
        body.omega = (hook.payload[0], hook.payload[1], hook.payload[2])
    elif hook.kind == ETHEREAL_HOOK:
        set_ethereal(body, hook.payload[0] != 0.0)
    elif hook.kind == SCALE_HOOK and hook.payload[1] < EPSILON:
        set_scale(body, hook.payload[0])
    elif hook.kind == SCALE_HOOK:
        body.growth = Growth(body.scale, hook.payload[0], quantum_end, hook.payload[1])


def set_ethereal(body: Body, ethereal: bool) -> None:
    """An object does not turn solid around another, so a door never closes on anybody."""
    is_free = body.parent is None and body.in_cell
    body.wants_to_be_solid = not ethereal and is_free and body.context.collider.is_overlapped(body)
    if ethereal or body.wants_to_be_solid:
        body.state |= ETHEREAL
    else:
        body.state &= ~ETHEREAL


def set_scale(body: Body, scale: float) -> None:
    body.scale = scale
    body.shape_changed()


def grow(body: Body, growth: Growth, quantum_end: float) -> None:
    set_scale(body, growth.scale_at(quantum_end))
    if growth.is_over(quantum_end):
        body.growth = None
