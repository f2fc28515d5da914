"""Choosing the meshes, figures, clips and land that show some bodies, each of them once."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from acmotion.core.body.body import Body
from acmotion.core.collision.broad_phase.atlas import blocks_around
from acmotion.core.collision.obstacle import CREATURE
from acmotion.core.content.setup import Setup
from acmotion.core.space.cells import is_indoors, landblock_of
from acmotion.scene import dolls
from acmotion.scene.appearance import read_appearance
from acmotion.scene.floors import Floors
from acmotion.scene.records import Additions, Clip, Face, Figure, Land, Look, Mesh, Part
from acmotion.support.indexed_set import IndexedSet

if TYPE_CHECKING:
    from acmotion.gamedata.dat.content import DatContent


class Assets:
    """Without `models`, nothing of the game's gets in: there are dolls on inferred floors."""

    def __init__(self, models: "DatContent | None") -> None:
        self.models = models
        self._pictures = IndexedSet[bytes]()
        self._meshes = IndexedSet[Mesh]()
        self._drawn = None
        if models is not None:
            from acmotion.scene.models import Models  # Dolls are spared the DAT readers.

            self._drawn = Models(models, self._pictures, self._meshes)
        self._figures = IndexedSet[Figure]()
        self._clips = IndexedSet[Clip]()
        self._lands: list[Land] = []
        self._floors = Floors()
        self._cells: set[int] = set()
        self._has_land: dict[int, bool] = {}

    def take(self) -> Additions:
        """Return what has been added since the last call."""
        lands, self._lands = self._lands, []
        return Additions(
            self._pictures.take(),
            self._meshes.take(),
            self._figures.take(),
            self._clips.take(),
            lands,
            self._floors.take(),
        )

    def look(self, body: Body) -> Look:
        if self.models is not None and any(part.model for part in body.setup.parts):
            return self._modelled(body)
        return self._doll(body) if body.traits & CREATURE else self._box(body)

    def visit(self, body: Body) -> None:
        """See that there is something to draw under and around a body."""
        block = landblock_of(body.cell)
        if self.models is not None and body.cell not in self._cells:
            self._cells.add(body.cell)
            for near in [block] if is_indoors(body.cell) else blocks_around(block):
                self.add_land(near)
        if not self._has_land.get(block) and body.parent is None and body.on_walkable:
            self._floors.tread(body.cell, body.origin)

    def add_land(self, id: int) -> bool:
        """Return whether the files have such a landblock."""
        if id not in self._has_land:
            assert self._drawn is not None
            found = self._drawn.landblock(id)
            self._has_land[id] = found is not None
            self._lands += [] if found is None else [found]
        return self._has_land[id]

    def figure(self, setup: Setup, appearance: bytes = b"") -> int:
        def dressed() -> Figure:
            assert self._drawn is not None
            meshes = self._drawn.parts(setup, read_appearance(appearance))
            parts = [Part(mesh, part.scale) for mesh, part in zip(meshes, setup.parts, strict=True)]
            return Figure(parts, setup.height, tinted=False)

        return self._figures.index((setup.id, appearance), dressed)

    def _modelled(self, body: Body) -> Look:
        node, placement = body.sequence.current, body.placement
        figure = self.figure(body.setup, body.appearance)
        rest = self._clips.index(placement, lambda: [[] if placement is None else placement.parts])
        if node is None:
            return Look(figure, rest)
        clip = self._clips.index(node.animation_id, lambda: [frame.parts for frame in node.frames])
        return Look(figure, rest, clip)

    def _doll(self, body: Body) -> Look:
        figure = self._plain_figure(dolls.doll_parts, dolls.DOLL_HEIGHT_M)
        rest = self._clips.index("standing", lambda: [dolls.standing_doll()])
        node = body.sequence.current
        if node is None:
            return Look(figure, rest)
        gait = dolls.gait_of(body)
        clip = self._clips.index(
            (gait, node.animation_id), lambda: list(dolls.doll_poses(gait, node.frames))
        )
        return Look(figure, rest, clip)

    def _box(self, body: Body) -> Look:
        if body.parent is not None:
            return Look()  # A doll has no hand to hold it in.
        return Look(self._plain_figure(dolls.box_parts, dolls.BOX_HEIGHT_M))

    def _plain_figure(self, shapes: Callable[[], list[list[Face]]], height: float) -> int:
        def figure() -> Figure:
            parts = [Part(self._shape(faces), (1.0, 1.0, 1.0)) for faces in shapes()]
            return Figure(parts, height, tinted=True)

        return self._figures.index(shapes, figure)

    def _shape(self, faces: list[Face]) -> int:
        key = tuple((*face.corners, *face.colours) for face in faces)
        return self._meshes.index(key, lambda: faces)
