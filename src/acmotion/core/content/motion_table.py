"""Motion tables: which clips play for each stance, cycle and change between them."""

from typing import Final, final

from mypy_extensions import i64

from acmotion.core.space.vector import Vec

EXCLUSIVE: Final = 1  # entering this cycle clears the modifiers, and it accepts none
FROM_REST: Final = 2  # this cycle can be entered only from the stance's default


def motion_key(style: i64, command: i64) -> int:
    return (style & 0xFFFF) << 16 | command & 0xFFFFFF


@final
class Clip:
    """A range of an animation's frames. A negative `high` means the last; rate is frames/s."""

    def __init__(self, animation_id: int, low: int, high: int, rate: float) -> None:
        self.animation_id: Final = animation_id
        self.low: Final = low
        self.high: Final = high
        self.rate: Final = rate


@final
class Motion:
    """Clips, with the velocity (m/s) and omega (rad/s) that go with them, in body axes."""

    def __init__(self, clips: list[Clip], velocity: Vec, omega: Vec, flags: int = 0) -> None:
        self.clips: Final = clips
        self.velocity: Final = velocity
        self.omega: Final = omega
        self.flags: Final = flags


@final
class MotionTable:
    """`cycles`, `modifiers` and `links` go by `motion_key`; a link's inner key is a command."""

    def __init__(
        self,
        id: int,
        default_style: int,
        style_defaults: dict[int, int],
        cycles: dict[int, Motion],
        modifiers: dict[int, Motion],
        links: dict[int, dict[int, Motion]],
    ) -> None:
        self.id: Final = id
        self.default_style: Final = default_style
        self.style_defaults: Final = style_defaults
        self.cycles: Final = cycles
        self.modifiers: Final = modifiers
        self.links: Final = links

    def rest(self, style: int) -> int:
        """The stance's resting cycle, or 0."""
        return self.style_defaults.get(style, 0)

    def cycle(self, style: int, command: int) -> Motion | None:
        return self.cycles.get(motion_key(style, command))

    def modifier(self, style: int, command: int) -> Motion | None:
        motion = self.modifiers.get(motion_key(style, command))
        return motion if motion is not None else self.modifiers.get(motion_key(0, command))

    def link(
        self, style: int, start: int, start_speed: float, end: int, end_speed: float
    ) -> Motion | None:
        """The way from one command to another. Played backwards, it is the opposite link."""
        if start_speed < 0.0 or end_speed < 0.0:
            motion = self._link(style, end, start)
            return motion if motion is not None else self._link(style, start, self.rest(style))
        motion = self._link(style, start, end)
        return motion if motion is not None else self._link(style, 0, end)

    def _link(self, style: int, start: int, end: int) -> Motion | None:
        group = self.links.get(motion_key(style, start))
        return None if group is None else group.get(end)
