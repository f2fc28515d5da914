"""Pushing a body that is being placed out of a physics tree. Points are in the tree's frame."""

from typing import Final, final

from acmotion.core.collision.narrow_phase.polygons import touches
from acmotion.core.collision.narrow_phase.tree_walk import reaches_bounds
from acmotion.core.content.shapes import Polygon, Sphere, TreeNode
from acmotion.core.space.scalars import EPSILON
from acmotion.core.space.vector import Vec, add, add_scaled, zero

MAX_ROUNDS: Final = 20


@final
class Ejection:
    def __init__(self, root: TreeNode, spheres: list[Sphere], check_centre: bool) -> None:
        self.root: Final = root
        self.spheres: Final = spheres
        self.check_centre: Final = check_centre
        self.push = zero()
        self.rounds = 0
        self.buried = False
        self.polygon: Polygon | None = None

    def run(self) -> bool:
        """Build up `push` until the spheres are clear. False if they never are."""
        foot_radius = self.spheres[0].radius
        search_radius = foot_radius
        while self.rounds < MAX_ROUNDS:
            sphere = self._first_caught(search_radius)
            if sphere is None:
                return True
            self.rounds += 1
            polygon = self.polygon
            if polygon is None:
                search_radius *= 2.0
                continue
            distance = polygon.distance(add(sphere.centre, self.push))
            behind = self.check_centre and self.buried != (distance <= 0.0)
            goal = -search_radius if behind else search_radius
            self.push = add_scaled(self.push, polygon.normal, goal - distance)
            self.polygon = None
            search_radius = foot_radius
        return False

    def _first_caught(self, search_radius: float) -> Sphere | None:
        self.buried = False
        for sphere in self.spheres:
            if self._search(add(sphere.centre, self.push), sphere.radius, search_radius - EPSILON):
                return sphere
        return None

    def _search(self, centre: Vec, radius: float, reach: float) -> bool:
        far_sides: list[TreeNode | None] = []
        node: TreeNode | None = self.root
        holds_centre = self.check_centre
        while True:
            caught = False
            while node is not None:
                plane = node.plane
                if plane is None:
                    caught = self._search_leaf(node, centre, radius, holds_centre)
                    break
                if not reaches_bounds(node, centre, radius):
                    break
                distance = plane.distance(centre)
                if abs(distance) < reach:
                    far_sides.append(node.negative if distance >= 0.0 else node.positive)
                node = node.positive if distance >= 0.0 else node.negative
            if not far_sides:
                return caught
            if self.polygon is not None:
                # Quirk: where the search forked, the answer from the near side is discarded.
                return self.buried
            node = far_sides.pop()
            holds_centre = False

    def _search_leaf(self, leaf: TreeNode, centre: Vec, radius: float, holds_centre: bool) -> bool:
        if not leaf.polygons:
            return False
        if leaf.solid and holds_centre:
            self.buried = True
        if reaches_bounds(leaf, centre, radius):
            for polygon in leaf.polygons:
                if touches(polygon, centre, radius):
                    self.polygon = polygon
                    return True
        return self.buried
