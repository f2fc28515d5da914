"""What a path depends on: the size of whoever takes it, and how well it jumps."""

from typing import Final, final

from acmotion.core.content.setup import Setup

CLEARANCE_M: Final = 0.1  # a path keeps this much further from a corner than it must


@final
class Physique:
    """The measures of a setup at a scale, in metres. The setup must have spheres."""

    def __init__(self, setup: Setup, scale: float) -> None:
        spheres = setup.spheres[:2]
        radius = max([sphere.radius for sphere in spheres]) * scale
        self.setup: Final = setup
        self.scale: Final = scale
        self.radius: Final = radius
        self.berth: Final = radius + CLEARANCE_M
        self.foot_radius: Final = spheres[0].radius * scale
        self.foot_height: Final = spheres[0].centre[2] * scale
        self.height: Final = max([sphere.centre[2] + sphere.radius for sphere in spheres]) * scale
        self.step_up: Final = setup.step_up * scale
        # A wall that reaches this high can be neither stepped onto nor ducked under.
        self.waist: Final = max(setup.step_up * scale + 0.05, spheres[0].centre[2] * scale)


@final
class Spring:
    """The height of a full jump, or 0 for none, and the level speeds that a jump can have."""

    def __init__(self, height: float, walk_speed: float, run_speed: float) -> None:
        self.height: Final = height
        self.walk_speed: Final = walk_speed
        self.run_speed: Final = run_speed
