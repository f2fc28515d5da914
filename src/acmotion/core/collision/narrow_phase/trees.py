"""The trial against a physics tree: a room, a building, or one part of an object."""

from typing import Final, final

from acmotion.core.collision.narrow_phase.eject import Ejection
from acmotion.core.collision.narrow_phase.polygons import supports, touches
from acmotion.core.collision.narrow_phase.tree_walk import leaf_holding
from acmotion.core.collision.narrow_phase.trial import (
    ADJUSTED,
    COLLIDED,
    FIT,
    FLOOR,
    LAND,
    MOVE,
    OK,
    SUPPORT,
    TIE,
    Trial,
)
from acmotion.core.content.flags import MISSILE
from acmotion.core.content.shapes import Polygon, Sphere, TreeNode
from acmotion.core.space.cells import CellId, block_offset
from acmotion.core.space.position import Frame
from acmotion.core.space.rotation import identity, rotate, unrotate
from acmotion.core.space.scalars import EPSILON
from acmotion.core.space.vector import (
    Vec,
    add,
    add_scaled,
    dot,
    length_squared,
    negate,
    scale,
    sub,
    up,
    zero,
)

LEAST_POLYGON_BUDGET: Final = -0.5  # a stair can be half as high again as the step-up height


@final
class TreeTest:
    """The trial's spheres carried into one tree's frame.

    A step up runs tests of its own, so nothing here is read again after one.
    """

    def __init__(self) -> None:
        self.origin = zero()  # where the tree is, in the trial's landblock
        self.rotation = identity()
        self.size = 1.0
        self.foot = zero()
        self.head = zero()
        self.radius = 0.0
        self.head_radius = 0.0
        self.front_hit = False  # whether the latest `_strike` met a polygon from the front

    def carry(self, trial: Trial, cell: CellId, frame: Frame, size: float) -> None:
        self.origin = add(frame.origin, block_offset(trial.trial_id, cell))
        self.rotation = frame.rotation
        self.size = size
        offset = sub(trial.trial_origin, self.origin)
        shrink = 1.0 / size
        self.foot = scale(unrotate(frame.rotation, add(offset, trial.foot_offset)), shrink)
        self.head = scale(unrotate(frame.rotation, add(offset, trial.head_offset)), shrink)
        self.radius = trial.radius * shrink
        self.head_radius = trial.head_radius * shrink

    def is_near(self, root: TreeNode) -> bool:
        return _is_near(root, self.foot, self.radius) or _is_near(root, self.head, self.head_radius)

    def meet(self, trial: Trial, root: TreeNode, mode: int, check_centre: bool) -> int:
        if mode == MOVE:
            return self._walk_into(trial, root) if trial.touching else self._fly_into(trial, root)
        if mode == FLOOR:
            return self._settle(trial, root, self._inward((0.0, 0.0, -trial.depth * trial.budget)))
        if mode == FIT:
            overlaps = _overlaps(trial, root, self.foot, self.radius, check_centre) or (
                trial.has_head and _overlaps(trial, root, self.head, self.head_radius, check_centre)
            )
            return COLLIDED if overlaps else OK
        if mode == LAND:
            return self._settle(trial, root, self._inward(trial.foot_motion()))
        if mode == SUPPORT:
            return COLLIDED if self._finds_ground(trial, root) else OK
        return self._eject(trial, root, check_centre)

    def _inward(self, offset: Vec) -> Vec:
        return scale(unrotate(self.rotation, offset), 1.0 / self.size)

    def _normal_of(self, polygon: Polygon) -> Vec:
        return rotate(self.rotation, polygon.normal)

    def _walk_into(self, trial: Trial, root: TreeNode) -> int:
        at_foot = self._strike(trial, root, self.foot, self.radius)
        if at_foot is not None and self.front_hit:
            return trial.step_up(self._normal_of(at_foot))
        if not trial.has_head:
            return OK
        at_head = self._strike(trial, root, self.head, self.head_radius)
        if at_head is not None:
            if self.front_hit:
                return trial.slide(self._normal_of(at_head), trial.foot_motion())
            trial.note_backface(negate(self._normal_of(at_head)), False)
        elif at_foot is not None:
            trial.note_backface(negate(self._normal_of(at_foot)), True)
        return OK

    def _fly_into(self, trial: Trial, root: TreeNode) -> int:
        is_missile = trial.mover.state & MISSILE != 0
        struck = self._strike(trial, root, self.foot, self.radius)
        if struck is not None and not is_missile:
            return trial.begin_landing(self._normal_of(struck))
        if struck is None and trial.has_head and not is_missile:
            struck = self._strike(trial, root, self.head, self.head_radius)
        return OK if struck is None else trial.stop(self._normal_of(struck))

    def _strike(self, trial: Trial, root: TreeNode, centre: Vec, radius: float) -> Polygon | None:
        """The first polygon that the sphere hits from the front, or else the last it grazes."""
        self.front_hit = False
        grazed: Polygon | None = None
        leaf = trial.walk.first_leaf(root, centre, radius)
        while leaf is not None:
            for polygon in leaf.polygons:
                if touches(polygon, centre, radius):
                    if dot(polygon.normal, self._inward(trial.foot_motion())) <= -TIE:
                        self.front_hit = True
                        return polygon
                    grazed = polygon
            leaf = trial.walk.next_leaf(centre, radius)
        return grazed

    def _settle(self, trial: Trial, root: TreeNode, motion: Vec) -> int:
        """Back the foot off along `motion` until it rests on what it could stand on."""
        vertical = unrotate(self.rotation, up())
        centre = self.foot
        radius = self.radius
        rested: Polygon | None = None
        leaf = trial.walk.first_leaf(root, centre, radius)
        while leaf is not None:
            for polygon in leaf.polygons:
                if not _is_standable(trial, polygon, centre, radius, vertical):
                    continue
                approach = dot(polygon.normal, motion)
                if abs(approach) <= EPSILON:
                    continue
                distance = polygon.distance(centre)
                fraction = (distance - radius if approach < 0.0 else -radius - distance) / approach
                budget = (1.0 - fraction) * trial.budget
                if LEAST_POLYGON_BUDGET <= budget < trial.budget:
                    trial.budget = budget
                    centre = add_scaled(centre, motion, -fraction)
                    rested = polygon
            leaf = trial.walk.next_leaf(centre, radius)
        if rested is None:
            return OK
        self._rest(trial, rested, centre)
        return ADJUSTED

    def _rest(self, trial: Trial, polygon: Polygon, centre: Vec) -> None:
        trial.shift(scale(rotate(self.rotation, sub(centre, self.foot)), self.size))
        normal = self._normal_of(polygon)
        # Quirk: scaling d after the plane has been moved misplaces it for a scaled object.
        d = (polygon.d - dot(normal, self.origin)) * self.size
        trial.contact.set(normal, d, trial.trial_id, False)
        support = trial.support
        support.polygon = polygon
        support.cell = trial.trial_id
        support.origin = self.origin
        support.rotation = self.rotation
        support.scale = self.size
        support.centre = centre
        support.radius = self.radius

    def _finds_ground(self, trial: Trial, root: TreeNode) -> bool:
        vertical = unrotate(self.rotation, up())
        leaf = trial.walk.first_leaf(root, self.foot, self.radius)
        while leaf is not None:
            for polygon in leaf.polygons:
                if _is_standable(trial, polygon, self.foot, self.radius, vertical) and supports(
                    polygon, self.foot, 0.5 * self.radius, vertical
                ):
                    return True
            leaf = trial.walk.next_leaf(self.foot, self.radius)
        return False

    def _eject(self, trial: Trial, root: TreeNode, check_centre: bool) -> int:
        spheres = [Sphere(self.foot, self.radius)]
        if trial.has_head:
            spheres.append(Sphere(self.head, self.head_radius))
        ejection = Ejection(root, spheres, check_centre)
        if not ejection.run():
            return COLLIDED
        if ejection.rounds == 0:
            return OK
        trial.shift(rotate(self.rotation, ejection.push))
        return ADJUSTED


def _is_near(root: TreeNode, centre: Vec, radius: float) -> bool:
    reach = root.radius + radius
    return length_squared(sub(centre, root.centre)) - reach * reach < EPSILON


def _is_standable(trial: Trial, polygon: Polygon, centre: Vec, radius: float, up: Vec) -> bool:
    return dot(polygon.normal, up) > trial.allowance and touches(polygon, centre, radius)


def _overlaps(trial: Trial, root: TreeNode, centre: Vec, radius: float, check_centre: bool) -> bool:
    leaf = leaf_holding(root, centre, radius) if check_centre else None
    if leaf is not None and leaf.solid and leaf.polygons:
        return True
    leaf = trial.walk.first_leaf(root, centre, radius)
    while leaf is not None:
        for polygon in leaf.polygons:
            if touches(polygon, centre, radius):
                return True
        leaf = trial.walk.next_leaf(centre, radius)
    return False
