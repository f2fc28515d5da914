"""Animations: poses, root-motion steps and hooks, frame by frame."""

from typing import Final, final

from acmotion.core.space.position import Frame
from acmotion.core.space.rotation import is_identity
from acmotion.core.space.vector import is_zero

FORWARD: Final = 1
BACKWARD: Final = -1
BOTH_WAYS: Final = 0

ANIMATION_DONE_HOOK: Final = 4
ETHEREAL_HOOK: Final = 6
SCALE_HOOK: Final = 12
SET_OMEGA_HOOK: Final = 22
HOOK_NAMES: Final = """
NoOp Sound SoundTable Attack AnimationDone ReplaceObject Ethereal TransparentPart Luminous
LuminousPart Diffuse DiffusePart Scale CreateParticle DestroyParticle StopParticle NoDraw
DefaultScript DefaultScriptPart CallPES Transparent SoundTweaked SetOmega TextureVelocity
TextureVelocityPart SetLight CreateBlockingParticle
""".split()  # noqa: SIM905


@final
class Hook:
    """Something that happens as the playhead leaves a frame. `kind` indexes HOOK_NAMES."""

    def __init__(self, kind: int, direction: int, payload: list[float]) -> None:
        self.kind: Final = kind
        self.direction: Final = direction
        self.payload: Final = payload  # the fields in file order; a u32 is exact in a float


@final
class Keyframe:
    """One frame: each part relative to the object, the hooks, and the body's step, if any."""

    def __init__(self, parts: list[Frame], hooks: list[Hook], step: Frame | None = None) -> None:
        self.parts: Final = parts
        self.hooks: Final = hooks
        self.step: Final = step

    def is_only_a_pose(self) -> bool:
        step = self.step
        stays = step is None or (is_zero(step.origin) and is_identity(step.rotation))
        return stays and not self.hooks


@final
class Animation:
    def __init__(self, id: int, frames: list[Keyframe]) -> None:
        self.id: Final = id
        self.frames: Final = frames
        self.is_only_poses: Final = all(frame.is_only_a_pose() for frame in frames)
