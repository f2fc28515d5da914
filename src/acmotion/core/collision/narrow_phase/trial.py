"""The working state of one sweep or placement, and the responses that every shape shares.

The inherited position is the last one accepted. The *trial* is a candidate for the next: shapes
test it in some mode, perhaps shift it, and give an answer.
"""

from abc import abstractmethod
from typing import Final, final

from acmotion.core.collision.broad_phase.cell import Cell
from acmotion.core.collision.collider import Outcome
from acmotion.core.collision.contact import LANDING_Z, Contact
from acmotion.core.collision.mover import Mover
from acmotion.core.collision.narrow_phase.tree_walk import TreeWalk
from acmotion.core.content.shapes import Polygon
from acmotion.core.space.cells import NOWHERE, CellId, block_offset
from acmotion.core.space.rotation import Quat, identity, is_tilted, rotate
from acmotion.core.space.scalars import EPSILON
from acmotion.core.space.vector import (
    Vec,
    add,
    cross,
    dot,
    horizontal,
    is_tiny,
    is_zero,
    length,
    length_squared,
    negate,
    scale,
    sub,
    zero,
)

# Modes: the question that a test asks.
MOVE: Final = 0  # can I be here, having come from the accepted position?
LAND: Final = 1  # back up along the move onto something to rest on
FLOOR: Final = 2  # rise onto something to stand on
SUPPORT: Final = 3  # is there ground here? COLLIDED means yes
FIT: Final = 4  # do I overlap anything?
EJECT: Final = 5  # push me out of walls

# Answers.
OK: Final = 0
ADJUSTED: Final = 1  # the trial moved or the mode changed: test again
SLID: Final = 2  # the trial was deflected: forget the contact and test again
COLLIDED: Final = 3

DUMMY_RADIUS_M: Final = 0.1  # stands in for a mover without spheres
LEAST_BUDGET: Final = -0.1  # a probe may climb a tenth more than its depth
TIE: Final = 1e-6  # motion this near to parallel with a face, as after a slide, is parallel

Spot = tuple[CellId, Cell | None, Vec]  # a saved trial: cell id, cell and origin


@final
class Support:
    """The polygon that the foot last settled on.

    Its tree's frame is in the landblock of `cell`. `centre` and `radius` are the foot's, in that
    frame.
    """

    def __init__(self) -> None:
        self.polygon: Polygon | None = None
        self.cell: CellId = NOWHERE
        self.origin = zero()
        self.rotation = identity()
        self.scale = 1.0
        self.centre = zero()
        self.radius = 0.0


class Trial(Outcome):
    def __init__(self, mover: Mover) -> None:
        super().__init__()
        self.mover = mover

        # The query's filter, which `start` clears. It overrides the ETHEREAL flag for one question.
        self.as_ethereal = False
        self.others_as_solid = False

        # The mover's shape: a foot sphere, and perhaps a head sphere.
        self.radius = 0.0  # the foot's radius
        self.head_radius = 0.0
        self.has_head = False
        self.local_foot = zero()
        self.local_head = zero()
        self.is_upright_column = True  # both spheres are on its axis, so a turn moves neither
        self.girth = 0.0  # how far either sphere reaches sideways from the foot's centre
        self.reach = 0.0  # the girth, plus the swing of any turn since the centres were placed

        # The accepted position, together with the inherited `cell`, `origin` and `rotation`.
        self.home: Cell | None = None  # the loaded cell whose id is `cell`
        self.accepted_foot = zero()
        self.accepted_head = zero()

        # The candidate for the next position, and the cells that it touches.
        self.trial_id: CellId = NOWHERE
        self.trial_cell: Cell | None = None
        self.trial_origin = zero()
        self.trial_rotation = identity()
        self.foot = zero()
        self.head = zero()
        self.foot_to_sole = zero()
        self.foot_offset = zero()  # physics trees measure both spheres from the trial's origin
        self.head_offset = zero()
        self.cells: Final[list[Cell]] = []
        self.interior = False  # whether any of those cells is a room

        # What the previous sub-step ended on.
        self.touching = False
        self.walkable = False
        self.last: Final = Contact()

        # What the tests of this sub-step have found.
        self.support: Final = Support()
        self.is_landing = False
        self.landing_normal = zero()
        self.has_backface = False
        self.backface_is_foot = False
        self.backface_normal = zero()

        # The floor probe or the landing that is under way.
        self.depth = 0.0  # how far the probe reaches, in metres
        self.budget = 1.0  # the fraction of the depth not yet climbed back
        self.allowance = 0.0  # the least normal z that will do as footing
        self.walk: Final = TreeWalk()

    @abstractmethod
    def step_up(self, normal: Vec) -> int:
        """Try to rise onto the obstacle that the foot has met, and slide along it otherwise."""

    def start(
        self, mover: Mover, id: CellId, cell: Cell | None, origin: Vec, rotation: Quat
    ) -> None:
        self.begin(id, origin, rotation)
        self._measure(mover)
        self.as_ethereal = False
        self.others_as_solid = False
        self.touching = False
        self.walkable = False
        self.last.is_set = False
        self.support.polygon = None
        self.is_landing = False
        self.has_backface = False
        self.interior = False
        self.turn(rotation)
        self.restore((id, cell, origin))
        self.home = cell
        self.accepted_foot = self.foot
        self.accepted_head = self.head

    def _measure(self, mover: Mover) -> None:
        self.mover = mover
        spheres = mover.setup.spheres
        self.has_head = len(spheres) > 1
        if spheres:
            foot = spheres[0]
            head = spheres[1] if self.has_head else foot
            self.local_foot = scale(foot.centre, mover.scale)
            self.local_head = scale(head.centre, mover.scale)
            self.radius = foot.radius * mover.scale
            self.head_radius = head.radius * mover.scale
        else:
            self.local_foot = self.local_head = (0.0, 0.0, DUMMY_RADIUS_M)
            self.radius = self.head_radius = DUMMY_RADIUS_M
        self.foot_offset = self.local_foot
        self.head_offset = self.local_head
        self.foot_to_sole = (0.0, 0.0, -self.radius)
        self.girth = self.reach = max(self.radius, self.head_radius)
        self.is_upright_column = is_zero(horizontal(self.local_foot)) and is_zero(
            horizontal(self.local_head)
        )

    def save(self) -> Spot:
        return self.trial_id, self.trial_cell, self.trial_origin

    def restore(self, spot: Spot) -> None:
        self.trial_id, self.trial_cell, self.trial_origin = spot
        self._place_spheres()

    def _place_spheres(self) -> None:
        self.foot = add(self.trial_origin, self.foot_offset)
        self.head = add(self.trial_origin, self.head_offset)
        if not self.is_upright_column:
            self.foot_to_sole = rotate(self.trial_rotation, (0.0, 0.0, -self.radius))
            lean = length(horizontal(sub(self.head, self.foot)))
            self.girth = self.reach = lean + max(self.radius, self.head_radius)

    def turn(self, rotation: Quat) -> None:
        """Quirk: only physics trees see the spheres turn before the trial is next restored."""
        self.trial_rotation = rotation
        if self.is_upright_column and not is_tilted(rotation):
            return
        self.is_upright_column = False
        self.foot_offset = rotate(rotation, self.local_foot)
        self.head_offset = rotate(rotation, self.local_head)
        foot_swing = length(sub(add(self.trial_origin, self.foot_offset), self.foot))
        head_swing = length(sub(add(self.trial_origin, self.head_offset), self.head))
        self.reach = self.girth + max(foot_swing, head_swing)

    def accept(self) -> None:
        self._place_spheres()
        self.cell = self.trial_id
        self.home = self.trial_cell
        self.origin = self.trial_origin
        self.rotation = self.trial_rotation
        self.accepted_foot = self.foot
        self.accepted_head = self.head

    def go_back(self) -> None:
        self.turn(self.rotation)
        self.restore((self.cell, self.home, self.origin))

    def shift(self, offset: Vec) -> None:
        self.trial_origin = add(self.trial_origin, offset)
        self.foot = add(self.foot, offset)
        self.head = add(self.head, offset)

    def lift(self, height: float) -> None:
        self.shift((0.0, 0.0, height))

    def enter(self, cell: Cell) -> None:
        if cell is not self.trial_cell:
            self.shift(block_offset(cell.id, self.trial_id))
            self.trial_id = cell.id
            self.trial_cell = cell

    def foot_motion(self) -> Vec:
        return add(sub(self.foot, self.accepted_foot), block_offset(self.cell, self.trial_id))

    def head_motion(self) -> Vec:
        return add(sub(self.head, self.accepted_head), block_offset(self.cell, self.trial_id))

    def step_up_height(self) -> float:
        return self.mover.setup.step_up * self.mover.scale

    def budget_after(self, rise: float) -> float:
        """The budget that would be left after a rise. `affords` says whether to go on."""
        return self.budget - rise / self.depth if self.depth > 0.0 else self.budget

    def affords(self, budget: float) -> bool:
        return LEAST_BUDGET <= budget < self.budget

    def stop(self, normal: Vec) -> int:
        self.collide(normal)
        return COLLIDED

    def begin_landing(self, normal: Vec) -> int:
        self.is_landing = True
        self.landing_normal = normal
        self.budget = 1.0
        self.allowance = LANDING_Z
        return ADJUSTED

    def note_backface(self, normal: Vec, is_foot: bool) -> None:
        self.has_backface = True
        self.backface_is_foot = is_foot
        self.backface_normal = normal

    def ground_normal(self) -> Vec:
        return self.contact.normal if self.contact.is_set else self.last.normal

    def slide(self, normal: Vec, motion: Vec) -> int:
        """Keep only the part of a sphere's motion that runs along both a wall and the ground."""
        if is_zero(normal):
            self.shift(scale(motion, -0.5))
            return ADJUSTED
        ground = self.ground_normal()
        answer = self.slide_along_crease(normal, motion, dot(normal, ground) < 0.0)
        parallel = length_squared(cross(normal, ground)) < EPSILON
        if answer == COLLIDED and parallel and not is_tiny(motion):
            self.collide(negate(motion))
        return answer

    def slide_along_crease(self, normal: Vec, motion: Vec, opposes_ground: bool) -> int:
        self.collide(normal)
        crease = cross(normal, self.ground_normal())
        size = length_squared(crease)
        if size >= EPSILON:
            kept = scale(crease, dot(crease, motion) / size)
            if length_squared(kept) < EPSILON:
                return COLLIDED
            self.shift(sub(kept, motion))
        elif opposes_ground:
            return COLLIDED
        else:
            self.shift(scale(normal, -dot(normal, motion)))
        return SLID
