"""Freeing objects that the garbage collector does not track."""

import subprocess
import sys

from tools.building.freeing import without_unsafe_deferral

BEGIN = "    CPy_TRASHCAN_BEGIN(self, a___Thing_dealloc)\n"
END = "    CPy_TRASHCAN_END(self)\n"
UNTRACKED = f"""\
a___Thing_dealloc(ThingObject *self)
{{
    if (a___Thing_free_instance == NULL) {{
        return;
    }}
{BEGIN}    CPyDef_a___Thing_clear((PyObject *)self);
{END}}}
"""
TRACKED = UNTRACKED.replace("\n{\n", "\n{\n    PyObject_GC_UnTrack(self);\n")
FREE_FROM_DEEP_INSIDE_LISTS = """
from acmotion.core.space.position import Frame

made = [Frame((1.0, 2.0, 3.0), (4.0, 5.0, 6.0, 7.0)) for _ in range(2000)]
kept, nested = made[::2], []
for frame in made[1::2]:
    nested = [frame, nested]
del made, frame, nested
assert {(each.origin, each.rotation) for each in kept} == {((1, 2, 3), (4, 5, 6, 7))}
"""


def test_only_tracked_objects_may_wait_to_be_freed():
    mended = UNTRACKED.replace(BEGIN, "").replace(END, "")
    assert without_unsafe_deferral(TRACKED + UNTRACKED + TRACKED) == TRACKED + mended + TRACKED


def test_freeing_a_deep_structure_leaves_its_neighbours_in_memory_alone():
    subprocess.run([sys.executable, "-c", FREE_FROM_DEEP_INSIDE_LISTS], check=True)
