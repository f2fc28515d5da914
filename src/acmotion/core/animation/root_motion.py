"""What one advance of an animation asks of the body."""

from typing import Final, final

from acmotion.core.content.animation import Hook
from acmotion.core.space.position import Frame
from acmotion.core.space.rotation import conjugate, identity, is_identity, multiply, rotate, spin
from acmotion.core.space.vector import Vec, add, add_scaled, is_zero, scale, sub, zero


@final
class RootMotion:
    """A step in the body's own axes, and the hooks that were passed on the way."""

    def __init__(self) -> None:
        self.origin = zero()
        self.rotation = identity()
        self.hooks: Final[list[Hook]] = []

    def reset(self) -> None:
        self.origin = zero()
        self.rotation = identity()

    def add(self, step: Frame) -> None:
        has_turned = not is_identity(self.rotation)
        self.origin = add(
            self.origin, rotate(self.rotation, step.origin) if has_turned else step.origin
        )
        if not is_identity(step.rotation):
            self.rotation = multiply(self.rotation, step.rotation)

    def undo(self, step: Frame) -> None:
        if not is_identity(step.rotation):
            self.rotation = multiply(self.rotation, conjugate(step.rotation))
        self.origin = sub(self.origin, rotate(self.rotation, step.origin))

    def drift(self, velocity: Vec, omega: Vec, seconds: float) -> None:
        # The client does not turn the velocity by the rotation so far.
        self.origin = add_scaled(self.origin, velocity, seconds)
        if not is_zero(omega):
            self.rotation = spin(self.rotation, rotate(self.rotation, scale(omega, seconds)))
