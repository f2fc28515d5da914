"""Models, and the setups that put them together into an object."""

from typing import Final, final

from acmotion.core.content.animation import Keyframe
from acmotion.core.content.shapes import Cylinder, Sphere, TreeNode
from acmotion.core.space.position import Frame
from acmotion.core.space.vector import Vec

RESTING_PLACEMENT: Final = 0x65
HUMAN_SETUP: Final = 0x02000001
HUMAN_MOTION_TABLE: Final = 0x09000001  # the human setup does not name its table


@final
class Model:
    """What collision needs of one mesh (a GfxObj).

    `bounds` is the root sphere of its physics tree, or else of its drawing tree. `low` and `high`
    are the corners of the box around all its vertices.
    """

    def __init__(self, id: int, tree: TreeNode | None, bounds: Sphere, low: Vec, high: Vec) -> None:
        self.id: Final = id
        self.tree: Final = tree
        self.bounds: Final = bounds
        self.low: Final = low
        self.high: Final = high


@final
class Part:
    """One model of a setup. `model` is None where the content has no geometry for it."""

    def __init__(self, model_id: int, model: Model | None, scale: Vec) -> None:
        self.model_id: Final = model_id
        self.model: Final = model
        self.scale: Final = scale


@final
class Holding:
    """Where a child object is held: a frame relative to one part."""

    def __init__(self, part: int, frame: Frame) -> None:
        self.part: Final = part
        self.frame: Final = frame


@final
class Setup:
    """An object's parts, size and collision shapes, in metres at scale 1."""

    def __init__(
        self,
        id: int,
        *,
        parts: list[Part],
        placements: dict[int, Keyframe],
        holdings: dict[int, Holding],
        cylinders: list[Cylinder],
        spheres: list[Sphere],
        sorting_sphere: Sphere,
        height: float = 0.0,
        radius: float = 0.0,
        step_up: float = 0.0,
        step_down: float = 0.0,
        free_rotation: bool = False,
        default_animation: int = 0,
        default_motion_table: int = 0,
    ) -> None:
        self.id: Final = id
        self.parts: Final = parts
        self.placements: Final = placements
        self.holdings: Final = holdings
        self.cylinders: Final = cylinders
        self.spheres: Final = spheres
        self.sorting_sphere: Final = sorting_sphere
        self.height: Final = height
        self.radius: Final = radius
        self.step_up: Final = step_up
        self.step_down: Final = step_down
        self.free_rotation: Final = free_rotation
        self.default_animation: Final = default_animation
        self.default_motion_table: Final = default_motion_table
        self.has_trees: Final = any(p.model is not None and p.model.tree is not None for p in parts)

    def placement(self, key: int) -> Keyframe | None:
        """The pose with this key, or else the setup's first."""
        pose = self.placements.get(key)
        return pose if pose is not None else self.placements.get(0)
