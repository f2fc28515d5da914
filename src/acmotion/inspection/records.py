"""The description of a record, as `acmotion inspect --json` prints it."""

from acmotion.core.animation.sequence import Node
from acmotion.core.content.animation import (
    BACKWARD,
    BOTH_WAYS,
    FORWARD,
    HOOK_NAMES,
    Animation,
)
from acmotion.core.content.setup import Setup
from acmotion.core.space.vector import Vec
from acmotion.errors import InputError
from acmotion.export.schema import FORMAT_VERSION
from acmotion.gamedata.dat.content import Kind
from acmotion.gamedata.game_data import GameFiles
from acmotion.inspection import travel
from acmotion.inspection.tables import describe_table
from acmotion.inspection.travel import Report, rounded
from acmotion.support.values import hex_id

USUAL_FRAME_RATE = 30.0  # an animation has no frame rate of its own
DIRECTIONS = {FORWARD: "forwards", BACKWARD: "backwards", BOTH_WAYS: "both ways"}
KINDS = {
    Kind.MOTION_TABLE: "motion table",
    Kind.ANIMATION: "animation",
    Kind.SETUP: "setup",
    Kind.MODEL: "model",
}


def describe(id: int, data: GameFiles) -> Report:
    content = data.files
    head = {"format": FORMAT_VERSION, "id": hex_id(id), "source": data.name}
    if table := content.motion_table(id):
        return head | describe_table(table, content)
    if animation := content.animation(id):
        return head | _animation(animation)
    if setup := content.setup(id):
        return head | _setup(setup)
    if (content.portal, id) in content.odd_records:
        raise InputError(f"{hex_id(id)} in {data.name} is damaged, so it cannot be described")
    if id >> 24 in KINDS:
        raise InputError(f"there is no {KINDS[Kind(id >> 24)]} {hex_id(id)} in {head['source']}")
    starts = ", ".join(f"0x{kind:02X} ({name})" for kind, name in KINDS.items())
    raise InputError(f"{hex_id(id)} cannot be inspected: the id must start with one of {starts}")


def _animation(animation: Animation) -> Report:
    frames = animation.frames
    lap = travel.lap(Node(animation, 0, -1, USUAL_FRAME_RATE), None) if frames else None
    return {
        "kind": "animation",
        "frames": len(frames),
        "parts": len(frames[0].parts) if frames else 0,
        "frame_rate": USUAL_FRAME_RATE,
        **(lap.report() if lap else travel.UNMEASURED),
        "hooks": [
            {
                "frame": index,
                "hook": HOOK_NAMES[hook.kind],
                "direction": DIRECTIONS.get(hook.direction, "never"),
            }
            for index, frame in enumerate(frames)
            for hook in frame.hooks
        ],
    }


def _setup(setup: Setup) -> Report:
    shapes = {"polygons": setup.has_trees, "cylinders": setup.cylinders, "spheres": setup.spheres}
    return {
        "kind": "setup",
        "height_m": rounded(setup.height),
        "radius_m": rounded(setup.radius),
        "step_up_m": rounded(setup.step_up),
        "step_down_m": rounded(setup.step_down),
        "collides_by": next((name for name, present in shapes.items() if present), None),
        "spheres": [
            {"centre_m": _point(sphere.centre), "radius_m": rounded(sphere.radius)}
            for sphere in setup.spheres
        ],
        "cylinders": [
            {"base_m": _point(c.base), "radius_m": rounded(c.radius), "height_m": rounded(c.height)}
            for c in setup.cylinders
        ],
        "parts": [hex_id(part.model_id) for part in setup.parts],
        "placements": sorted(setup.placements),
        "default_animation": _id_if_any(setup.default_animation),
        "default_motion_table": _id_if_any(setup.default_motion_table),
    }


def _point(point: Vec) -> list[float]:
    return [rounded(value) for value in point]


def _id_if_any(id: int) -> str | None:
    return hex_id(id) if id else None
