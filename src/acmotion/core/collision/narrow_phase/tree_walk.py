"""Visiting the leaves of a physics tree whose polygons a sphere may touch, in the client's order.

The first or last polygon met wins, not the nearest, so the order is part of the result. The walk
keeps its own stack, because real trees are deeper than Python likes to recurse.
"""

from typing import Final, final

from mypy_extensions import i64

from acmotion.core.content.shapes import TreeNode
from acmotion.core.space.scalars import EPSILON
from acmotion.core.space.vector import Vec, dot, length_squared, sub


def reaches_bounds(node: TreeNode, centre: Vec, radius: float) -> bool:
    reach = node.radius + radius
    return length_squared(sub(centre, node.centre)) < reach * reach


def leaf_holding(root: TreeNode, centre: Vec, radius: float) -> TreeNode | None:
    """The leaf that the centre is in, unless the sphere misses a bounding sphere on the way."""
    node: TreeNode | None = root
    while node is not None:
        plane = node.plane
        if plane is None:
            return node
        if not reaches_bounds(node, centre, radius):
            return None
        node = node.positive if plane.distance(centre) >= 0.0 else node.negative
    return None


@final
class TreeWalk:
    def __init__(self) -> None:
        self.waiting: Final[
            list[TreeNode]
        ] = []  # only the first `count` are in use, to save resizing
        self.count: i64 = 0

    def first_leaf(self, root: TreeNode, centre: Vec, radius: float) -> TreeNode | None:
        self.count = 0
        return self._descend(root, centre, radius)

    def next_leaf(self, centre: Vec, radius: float) -> TreeNode | None:
        """The sphere may have moved since the last leaf. Earlier forks are not decided again."""
        return self._descend(None, centre, radius)

    def _descend(self, node: TreeNode | None, centre: Vec, radius: float) -> TreeNode | None:
        reach = radius - EPSILON
        while True:
            if node is None or not reaches_bounds(node, centre, radius):
                if self.count == 0:
                    return None
                self.count -= 1
                node = self.waiting[self.count]
                continue
            if node.plane is None:
                return node
            distance = dot(node.normal, centre) + node.d
            if distance <= -reach and distance < reach:
                node = node.negative_with_polygons
                continue
            ahead = node.positive_with_polygons
            if distance < reach and node.negative_with_polygons is not None:
                if ahead is None:
                    ahead = node.negative_with_polygons
                else:
                    self._defer(node.negative_with_polygons)
            node = ahead

    def _defer(self, node: TreeNode) -> None:
        if self.count == len(self.waiting):
            self.waiting.append(node)
        elif self.waiting[self.count] is not node:
            self.waiting[self.count] = node
        self.count += 1
