"""What must stay true of the class: its size, and who moves it."""

import ast
import sys
from pathlib import Path

import pytest

import acmotion
from acmotion.build_mode import is_compiled
from acmotion.core.body.body import Body
from tests.kit.positions import at
from tests.kit.worlds import spawn

SOURCE = Path(acmotion.__file__).parent
SMALL_OBJECT_BYTES = 512  # Python's own allocator takes nothing larger
BODY_CLASSES = {each.__name__ for each in Body.__mro__}
# These also have a `cell` or an `origin`. Add to them only a name that never holds a body.
NOT_BODIES = {"delta", "dummy", "move", "support", "seen"}


@pytest.mark.skipif(not is_compiled(), reason="only a compiled body holds its fields inline")
def test_a_body_fits_the_small_object_allocator(world):
    assert sys.getsizeof(spawn(world, at(100, 100))) <= SMALL_OBJECT_BYTES


def moves_a_body(node, class_name=None):
    """Whether any assignment under a syntax node may be to a body's cell or origin."""
    if isinstance(node, ast.ClassDef):
        class_name = node.name
    if isinstance(node, ast.FunctionDef) and (class_name, node.name) == ("Obstacle", "__init__"):
        return False
    is_written = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
    if is_written and node.attr in ("cell", "origin"):
        owner = ast.unparse(node.value)
        return class_name in BODY_CLASSES if owner == "self" else owner not in NOT_BODIES
    return any(moves_a_body(child, class_name) for child in ast.iter_child_nodes(node))


def test_only_commit_writes_a_bodys_cell_and_origin():
    writers = [path for path in SOURCE.rglob("*.py") if moves_a_body(ast.parse(path.read_bytes()))]
    assert writers == [SOURCE / "core/body/commit.py"]
