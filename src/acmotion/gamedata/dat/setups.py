"""The Setup record, and the setup that a bare model stands for."""

from collections.abc import Callable

from acmotion.core.content.animation import Keyframe
from acmotion.core.content.setup import Holding, Model, Part, Setup
from acmotion.core.content.shapes import Cylinder
from acmotion.core.space.position import Frame
from acmotion.core.space.rotation import identity
from acmotion.core.space.vector import Vec, zero
from acmotion.gamedata.dat.animations import read_pose
from acmotion.gamedata.dat.cursor import Cursor

HAS_PARENTS = 1
HAS_SCALES = 2
FREE_ROTATION = 4
LIGHT_SIZE = 48
UNSCALED: Vec = (1.0, 1.0, 1.0)


def read_setup(cursor: Cursor, id: int, find_model: Callable[[int], Model | None]) -> Setup:
    flags = cursor.u32()
    model_ids = cursor.id_list()
    if flags & HAS_PARENTS:
        cursor.take(4 * len(model_ids))
    scales = [
        cursor.vector("a part's scale") if flags & HAS_SCALES else UNSCALED for _ in model_ids
    ]
    holdings = cursor.keyed(_read_holding)
    cursor.keyed(_read_holding)  # connection points
    placements = cursor.keyed(lambda pose: read_pose(pose, len(model_ids)))
    cylinders = cursor.list_of(_read_cylinder)
    spheres = cursor.list_of(Cursor.sphere)
    height, radius, step_up, step_down = cursor.measures("its size or step height", 4)
    sorting_sphere = cursor.sphere()
    cursor.take(16)  # the sphere for picking with the mouse
    cursor.skip_list(LIGHT_SIZE)
    animation, _script, motion_table, _sounds, _scripts = cursor.fields("5I")
    return Setup(
        id,
        parts=[
            Part(model_id, find_model(model_id), scale)
            for model_id, scale in zip(model_ids, scales, strict=True)
        ],
        placements=placements,
        holdings=holdings,
        cylinders=cylinders,
        spheres=spheres,
        sorting_sphere=sorting_sphere,
        height=height,
        radius=radius,
        step_up=step_up,
        step_down=step_down,
        free_rotation=bool(flags & FREE_ROTATION),
        default_animation=animation,
        default_motion_table=motion_table,
    )


def bare_setup(model: Model) -> Setup:
    return Setup(
        model.id,
        parts=[Part(model.id, model, UNSCALED)],
        placements={0: Keyframe([Frame(zero(), identity())], [])},
        holdings={},
        cylinders=[],
        spheres=[],
        sorting_sphere=model.bounds,
    )


def _read_holding(cursor: Cursor) -> Holding:
    (part,) = cursor.fields("i")
    return Holding(part, cursor.pose_frames(1)[0])


def _read_cylinder(cursor: Cursor) -> Cylinder:
    x, y, z, radius, height = cursor.measures("a cylinder's place or size", 5)
    return Cylinder((x, y, z), radius, height)
