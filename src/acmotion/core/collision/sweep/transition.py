"""Testing the trial against every cell it is in, and the probes that look for footing.

Nesting is bounded: a move may start a probe, and a probe's own tests start nothing.
"""

from typing import Final, final

from acmotion.core.collision.broad_phase.atlas import Atlas
from acmotion.core.collision.broad_phase.cell import Cell
from acmotion.core.collision.broad_phase.shadow import Shadow
from acmotion.core.collision.broad_phase.sphere_cells import Ball, SphereCells
from acmotion.core.collision.broad_phase.statics import statics_in
from acmotion.core.collision.contact import FLOOR_Z, LANDING_Z
from acmotion.core.collision.mover import Mover
from acmotion.core.collision.narrow_phase.ground import meet_ground
from acmotion.core.collision.narrow_phase.objects import meet_object
from acmotion.core.collision.narrow_phase.polygons import supports
from acmotion.core.collision.narrow_phase.trees import TreeTest
from acmotion.core.collision.narrow_phase.trial import (
    COLLIDED,
    EJECT,
    FIT,
    FLOOR,
    LAND,
    MOVE,
    OK,
    SLID,
    SUPPORT,
    Trial,
)
from acmotion.core.space.cells import NOWHERE, is_room, normalise_outdoors, world_point
from acmotion.core.space.rotation import unrotate
from acmotion.core.space.vector import Vec, sub, up

SMALL_STEP_M: Final = 0.04  # all that a body on unwalkable ground can step up or down
FLOOR_TRIES: Final = 5


@final
class Transition(Trial):
    """With `shortcuts` off, every test takes the general path; the results are the same."""

    def __init__(self, mover: Mover, atlas: Atlas, shortcuts: bool) -> None:
        super().__init__(mover)
        self.atlas: Final = atlas
        self.shortcuts: Final = shortcuts
        self.trees: Final = TreeTest()
        self.finder: Final = SphereCells(atlas, [Ball(), Ball()], self.cells)
        self.keeps_to_edges = False

    def step_up(self, normal: Vec) -> int:
        self.contact.is_set = False
        before = self.save()
        height = self.step_up_height() if self.walkable else SMALL_STEP_M
        climbed = self.probe_floor(height, self.footing(), False)
        self.support.polygon = None
        if climbed:
            return OK
        self.restore(before)
        self.contact.is_set = False
        return self.slide(normal, self.foot_motion())

    def footing(self) -> float:
        """The least normal z that the mover will step onto."""
        return FLOOR_Z if self.walkable else LANDING_Z

    def step_down_height(self) -> float:
        return self.mover.setup.step_down * self.mover.scale

    def probe_depth(self, height: float) -> float:
        if height <= 2.0 * self.radius:
            return height
        return 0.5 * (height if self.has_head else self.radius)

    def descend(self, height: float, footing: float) -> bool:
        """Look for the ground below. On failure the trial stays wherever the probes got to."""
        depth = self.probe_depth(height)
        found = self.probe_floor(depth, footing, True)
        if not found and self.has_head and depth < height:
            found = self.probe_floor(depth, footing, True)
        if found:
            self.support.polygon = None
        return found

    def probe_floor(self, depth: float, footing: float, lower: bool) -> bool:
        """Look for footing at or above the trial, after lowering it by `depth` if asked."""
        self.has_backface = False
        self.depth = depth
        self.budget = 1.0
        self.allowance = footing
        if lower:
            self.lift(-depth)
        if self.insert(FLOOR, FLOOR_TRIES) != OK:
            return False
        if not self.contact.is_set or self.contact.normal[2] < footing:
            return False
        if lower and self.keeps_to_edges and not self.is_supported(footing):
            return False
        return self.insert(FIT, 1) == OK

    def is_supported(self, footing: float) -> bool:
        """False for a walker that hangs off a ledge by the side of its foot."""
        support = self.support
        polygon = support.polygon
        if not self.walkable or polygon is None:
            return True
        support.radius *= 0.5
        if supports(polygon, support.centre, support.radius, unrotate(support.rotation, up())):
            return True
        self.allowance = footing
        before = self.save()
        self.lift(-self.probe_depth(self.step_down_height()))
        answer = self.insert(SUPPORT, 1)
        self.restore(before)
        return answer != OK

    def insert(self, mode: int, tries: int) -> int:
        answer = OK
        if self.trial_cell is not None:
            for _try in range(tries):
                answer = self.run_pass(mode, tries)
                if answer == OK or answer == COLLIDED:
                    break
        return answer

    def run_pass(self, mode: int, tries: int) -> int:
        """Test the trial's own cell, then the others it touches, then find which holds it."""
        answer = self._test_own_cell(mode, tries)
        if answer == OK:
            answer = self._test_other_cells(mode)
        if answer != OK:
            self.has_backface = False
        return answer

    def list_cells(self) -> Cell | None:
        """Rebuild `cells` at the trial, and return the one that holds the foot's centre."""
        cell = self.trial_cell
        if cell is not None and self.shortcuts and self.is_well_inside(cell):
            self.list_only(cell)
            return cell
        finder = self.finder
        finder.balls[0].put(self.foot, self.radius)
        finder.balls[1].put(self.head, self.head_radius)
        if cell is None:
            cell = self.atlas.cell(self.trial_id)
        finder.build(self.trial_id, cell)
        self.interior = finder.has_rooms
        return None if cell is None else finder.containing(self.foot)

    def list_only(self, cell: Cell) -> None:
        self.interior = False
        while len(self.cells) > 1:
            self.cells.pop()
        if not self.cells:
            self.cells.append(cell)
        elif self.cells[0] is not cell:
            self.cells[0] = cell

    def is_well_inside(self, cell: Cell) -> bool:
        """Whether the trial is in this outdoor cell and can touch no other."""
        ground = cell.ground
        return (
            ground is not None
            and cell.building is None
            and ground.holds_circle(self.foot, self.girth)
        )

    def _test_own_cell(self, mode: int, tries: int) -> int:
        cell = self.trial_cell
        answer = COLLIDED
        if cell is not None:
            for _try in range(tries):
                answer = self._test_cell(cell, mode)
                if answer == OK or answer == COLLIDED:
                    break
        return answer

    def _test_other_cells(self, mode: int) -> int:
        own = self.trial_cell
        containing = self.list_cells()
        index = 0
        # Quirk: a step up rebuilds the list, and this loop goes on at its next index.
        while index < len(self.cells):
            cell = self.cells[index]
            if cell is not own:
                answer = self._test_cell(cell, mode)
                if answer != OK:
                    return answer
            index += 1
        if containing is not None:
            self.enter(containing)
            return OK
        return self._leave_the_world(mode)

    def _leave_the_world(self, mode: int) -> int:
        self.trial_cell = None
        if mode == FLOOR:
            return COLLIDED
        if not is_room(self.trial_id):
            id, origin = normalise_outdoors(self.trial_id, self.trial_origin)
            if id == NOWHERE:
                return COLLIDED
            self.shift(sub(origin, self.trial_origin))
            self.trial_id = id
        return OK

    def _test_cell(self, cell: Cell, mode: int) -> int:
        if mode == MOVE and self.is_landing:
            mode = LAND
        answer = OK if cell.ground is None else meet_ground(self, cell.ground, cell.id, mode)
        if answer == OK and (cell.room is not None or cell.building is not None):
            answer = self._test_walls(cell, mode)
        if answer == OK and mode != EJECT:
            answer = self._test_objects(statics_in(cell, self.atlas), mode)
            if answer == OK:
                answer = self._test_objects(cell.dynamics, mode)
        if answer == SLID:
            self.contact.is_set = False
        return answer

    def _test_walls(self, cell: Cell, mode: int) -> int:
        trees = self.trees
        answer = OK
        if cell.room is not None:
            trees.carry(self, cell.id, cell.room.frame, 1.0)
            answer = trees.meet(self, cell.room.tree, mode, True)
        elif cell.building is not None and cell.building_tree is not None:
            trees.carry(self, cell.id, cell.building.frame, 1.0)
            if trees.is_near(cell.building_tree):
                # A building is solid right through its rooms, except to those who are in one.
                answer = trees.meet(self, cell.building_tree, mode, not self.interior)
        if answer != OK and not self.touching:
            self.hit_environment = True
        return answer

    def _test_objects(self, shadows: list[Shadow], mode: int) -> int:
        if not shadows:
            return OK
        east, north, _up = world_point(self.trial_id, self.foot)
        for shadow in shadows:
            if shadow.is_near(east, north, self.reach) or not self.shortcuts:
                answer = meet_object(self, self.trees, shadow.owner, mode)
                if answer != OK:
                    return answer
                east, north, _up = world_point(self.trial_id, self.foot)  # it may have stepped up
        return OK
