"""The records that make things move: Animation and MotionTable."""

from acmotion.core.content.animation import SCALE_HOOK, SET_OMEGA_HOOK, Animation, Hook, Keyframe
from acmotion.core.content.motion_table import Clip, Motion, MotionTable
from acmotion.core.space.vector import zero
from acmotion.gamedata.dat.cursor import Cursor, DamageError, check_range

HAS_STEPS = 1
HAS_VELOCITY = 1
HAS_OMEGA = 2
REPLACE_OBJECT_HOOK = 5
FIRST_MODEL_ID = 0x01000000
HOOK_LAYOUTS = (
    *("", "I", "I", "I6f", "", "B", "I", "I3f", "3f", "I3f"),  # types 0 to 9
    *("3f", "I3f", "2f", "2I7fI", "I", "I", "I", "", "I", "If"),  # 10 to 19
    *("3f", "I3f", "3f", "2f", "I2f", "I", "2I7fI"),  # 20 to 26
)


def read_animation(cursor: Cursor, id: int) -> Animation:
    flags, part_count, frame_count = cursor.fields("3I")
    steps = cursor.pose_frames(frame_count) if flags & HAS_STEPS else None
    return Animation(
        id,
        [
            Keyframe(
                cursor.pose_frames(part_count),
                cursor.list_of(_read_hook),
                steps[index] if steps else None,
            )
            for index in range(cursor.fit(frame_count))
        ],
    )


def read_pose(cursor: Cursor, part_count: int) -> Keyframe:
    return Keyframe(cursor.pose_frames(part_count), cursor.list_of(_read_hook))


def read_motion_table(cursor: Cursor, id: int) -> MotionTable:
    return MotionTable(
        id,
        default_style=cursor.u32(),
        style_defaults=cursor.keyed(Cursor.u32),
        cycles=cursor.keyed(_read_motion),
        modifiers=cursor.keyed(_read_motion),
        links=cursor.keyed(lambda group: group.keyed(_read_motion)),
    )


def _read_hook(cursor: Cursor) -> Hook:
    kind, direction = cursor.fields("Ii")
    if kind >= len(HOOK_LAYOUTS):
        raise DamageError(f"it has a hook of unknown type {kind}")
    payload = [float(value) for value in cursor.fields(HOOK_LAYOUTS[kind])]
    if kind == REPLACE_OBJECT_HOOK:
        payload.append(float(cursor.packed_id(FIRST_MODEL_ID)))
    elif kind in (SCALE_HOOK, SET_OMEGA_HOOK):
        check_range("a hook's scale or spin", payload)
    cursor.align()
    return Hook(kind, direction, payload)


def _read_motion(cursor: Cursor) -> Motion:
    clip_count, flags, present = cursor.fields("3B")
    cursor.align()
    clips = [Clip(*row) for row in cursor.rows("Iiif", clip_count)]
    check_range("a frame rate", (clip.rate for clip in clips))
    if any(clip.low < 0 for clip in clips):
        raise DamageError("a clip starts at a negative frame")
    velocity = cursor.vector("a motion's velocity") if present & HAS_VELOCITY else zero()
    omega = cursor.vector("a motion's spin") if present & HAS_OMEGA else zero()
    return Motion(clips, velocity, omega, flags)
