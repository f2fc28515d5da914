"""One object holding another. A child has no quanta of its own: it goes where its parent does."""

from typing import Final

from acmotion.core.body.body import Body
from acmotion.core.body.commit import leave_world, pose_children, wipe_transients

MAX_GENERATIONS: Final = 16


def attach(child: Body, parent: Body, location: int) -> bool:
    holding = parent.setup.holdings.get(location)
    if holding is None or not _may_adopt(parent, child):
        return False
    detach(child)
    leave_world(child)
    child.parent = parent
    child.holding = holding
    parent.children = [*(parent.children or []), child]
    parent.stir()
    pose_children(parent)
    return True


def detach(child: Body) -> None:
    parent = child.parent
    if parent is None:
        return
    parent.children = [other for other in parent.children or [] if other is not child] or None
    child.parent = None
    child.holding = None
    child.in_cell = False
    child.update_time = child.context.now
    wipe_transients(child)


def _may_adopt(parent: Body, child: Body) -> bool:
    """A server could ask for a loop, or for a chain too long to pose."""
    generations = _generations_below(child)
    ancestor: Body | None = parent
    while ancestor is not None:
        if ancestor.id == child.id:
            return False
        generations += 1
        ancestor = ancestor.parent
    return generations <= MAX_GENERATIONS


def _generations_below(body: Body) -> int:
    return max([1 + _generations_below(child) for child in body.children or []] or [0])
