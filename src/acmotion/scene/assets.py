"""Choosing the meshes, figures, clips and land that show some bodies, each of them once."""

from collections.abc import Callable, Iterable

from acmotion.core.body.body import Body
from acmotion.core.collision.broad_phase.atlas import Atlas, blocks_around
from acmotion.core.collision.obstacle import CREATURE
from acmotion.core.content.setup import Setup
from acmotion.core.space.cells import is_indoors, landblock_of
from acmotion.gamedata.dat.content import DatContent
from acmotion.gamedata.dat.setups import UNSCALED
from acmotion.scene import dolls, land
from acmotion.scene.appearance import read_appearance
from acmotion.scene.floors import Floors
from acmotion.scene.models import DressedModel, Models
from acmotion.scene.records import Additions, Clip, Face, Figure, Land, Look, Mesh, Part, PlacedMesh
from acmotion.support.indexed_set import IndexedSet


class Assets:
    """Without `models`, nothing of the game's gets in: there are dolls on inferred floors."""

    def __init__(self, models: DatContent | None) -> None:
        self.models = models
        self._pictures = IndexedSet[bytes]()
        self._meshes = IndexedSet[Mesh]()
        self._drawn = None if models is None else Models(models, self._pictures, self._meshes)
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
            found = self._land(id)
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
            parts = [Part(self._shape(faces), UNSCALED) for faces in shapes()]
            return Figure(parts, height, tinted=True)

        return self._figures.index(shapes, figure)

    def _shape(self, faces: list[Face]) -> int:
        key = tuple((*face.corners, *face.colours) for face in faces)
        return self._meshes.index(key, lambda: faces)

    def _land(self, id: int) -> Land | None:
        content, drawn = self.models, self._drawn
        assert content is not None and drawn is not None
        atlas = Atlas(content)
        site = atlas.site(id)
        block = site.block
        if block is None or content.region is None:
            return None

        def placed(pieces: Iterable[land.Piece], is_shell: bool) -> list[PlacedMesh]:
            return [
                PlacedMesh(drawn.model(DressedModel(model_id, is_shell=is_shell)), frame, scale)
                for model_id, frame, scale in pieces
            ]

        return Land(
            id,
            block.is_dungeon(),
            ground=list(land.ground_faces(block, content.region.terrain_colours)),
            buildings=placed(land.building_pieces(block, atlas), is_shell=True),
            fixtures=placed(land.fixture_pieces(site, atlas), is_shell=False),
            rooms=[
                PlacedMesh(drawn.room(room.id), room.frame, UNSCALED)
                for room in atlas.rooms_of(block)
            ],
        )
