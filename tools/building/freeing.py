"""A correction to mypyc 2.5, without which freeing an `acyclic` object can corrupt memory.

When freeing nests deeply, Python defers the rest to a list that is threaded through the header
before each tracked object. mypyc defers untracked objects too, and they have no such header.
"""

import re

DEALLOCATOR = re.compile(r"^\w+_dealloc\(.*\)\n\{\n(?:.+\n)*?\}$", re.MULTILINE)
DEFERRAL = re.compile(r"^ +CPy_TRASHCAN_(BEGIN|END)\(.*\n", re.MULTILINE)


def without_unsafe_deferral(code: str) -> str:
    def mend(function: re.Match[str]) -> str:
        is_tracked = "PyObject_GC_UnTrack(self)" in function[0]
        return function[0] if is_tracked else DEFERRAL.sub("", function[0])

    return DEALLOCATOR.sub(mend, code)
