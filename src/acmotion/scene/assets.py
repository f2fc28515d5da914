"""Choosing the meshes, figures, clips and land that show some bodies, each of them once."""

from collections.abc import Callable, Iterable

from acmotion.core.body.body import Body
from acmotion.core.collision.broad_phase.atlas import Atlas, blocks_around
from acmotion.core.collision.obstacle import CREATURE
from acmotion.core.content.setup import Setup
from acmotion.core.space.cells import is_indoors, landblock_of
from acmotion.gamedata.dat.content import DatContent
from acmotion.gamedata.dat.faces import Face
from acmotion.gamedata.dat.setups import UNSCALED
from acmotion.scene import dolls, land
from acmotion.scene.floors import Floors
from acmotion.scene.records import Additions, Clip, Figure, Land, Look, Mesh, Part, PlacedMesh
from acmotion.support.indexed_set import IndexedSet


class Assets:
    """Without `models`, nothing of the game's gets in: there are dolls on inferred floors."""

    def __init__(self, models: DatContent | None) -> None:
        self.models = models
        self._meshes = IndexedSet[Mesh]()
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
            self._meshes.take(),
            self._figures.take(),
            self._clips.take(),
            lands,
            self._floors.take(),
        )

    def look(self, body: Body) -> Look:
        if self.models is not None and any(part.model for part in body.setup.parts):
            return self._modelled(body, self.models)
        return self._doll(body) if body.traits & CREATURE else self._box(body)

    def visit(self, body: Body) -> None:
        """See that there is something to draw under and around a body."""
        block = landblock_of(body.cell)
        if self.models is not None and body.cell not in self._cells:
            self._cells.add(body.cell)
            for near in [block] if is_indoors(body.cell) else blocks_around(block):
                if near not in self._has_land:
                    self._has_land[near] = self._add_land(near, self.models)
        if not self._has_land.get(block) and body.parent is None and body.on_walkable:
            self._floors.tread(body.cell, body.origin)

    def _modelled(self, body: Body, models: DatContent) -> Look:
        node, placement = body.sequence.current, body.placement
        figure = self._figures.index(body.setup.id, lambda: self._figure(body.setup, models))
        rest = self._clips.index(placement, lambda: [[] if placement is None else placement.parts])
        if node is None:
            return Look(figure, rest)
        clip = self._clips.index(node.animation_id, lambda: [frame.parts for frame in node.frames])
        return Look(figure, rest, clip)

    def _figure(self, setup: Setup, models: DatContent) -> Figure:
        parts = [Part(self._model(part.model_id, models), part.scale) for part in setup.parts]
        return Figure(parts, setup.height, tinted=False)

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
            parts = [Part(self._shape(faces), UNSCALED) for faces in shapes()]
            return Figure(parts, height, tinted=True)

        return self._figures.index(shapes, figure)

    def _model(self, model_id: int, models: DatContent) -> int:
        return self._meshes.index(model_id, lambda: models.model_faces(model_id))

    def _shape(self, faces: list[Face]) -> int:
        key = tuple((*face.corners, face.colour, face.two_sided) for face in faces)
        return self._meshes.index(key, lambda: faces)

    def _add_land(self, id: int, models: DatContent) -> bool:
        atlas = Atlas(models)
        site = atlas.site(id)
        block = site.block
        if block is None:
            return False

        def placed(pieces: Iterable[land.Piece]) -> list[PlacedMesh]:
            return [
                PlacedMesh(self._model(piece.model_id, models), piece.frame, piece.scale)
                for piece in pieces
            ]

        self._lands.append(
            Land(
                id,
                block.is_dungeon(),
                ground=list(land.ground_faces(block)),
                buildings=placed(land.building_pieces(block, atlas)),
                fixtures=placed(land.fixture_pieces(site, atlas)),
                rooms=[
                    PlacedMesh(self._shape(models.room_faces(room.id)), room.frame, UNSCALED)
                    for room in atlas.rooms_of(block)
                ],
            )
        )
        return True
