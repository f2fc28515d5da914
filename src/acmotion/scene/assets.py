"""The meshes, figures, clips and land that a page needs, each sent once and named by its index."""

from collections.abc import Callable, Hashable, Iterable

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
from acmotion.scene.meshes import Json, mesh_of, pose_of


class IndexedSet:
    """A list that grows, and that holds each thing once."""

    def __init__(self) -> None:
        self._indexes: dict[Hashable, int] = {}
        self._fresh: list[object] = []

    def index(self, key: Hashable, make: Callable[[], object]) -> int:
        if key not in self._indexes:
            self._fresh.append(make())
            self._indexes[key] = len(self._indexes)
        return self._indexes[key]

    def take(self) -> list[object]:
        fresh, self._fresh = self._fresh, []
        return fresh


class Assets:
    """Without `models`, nothing of the game's gets in: there are stand-ins on inferred floors."""

    def __init__(self, models: DatContent | None) -> None:
        self.models = models
        self._meshes, self._figures, self._clips = IndexedSet(), IndexedSet(), IndexedSet()
        self._lands: list[Json] = []
        self._floors = Floors()
        self._cells: set[int] = set()
        self._has_land: dict[int, bool] = {}

    def take(self) -> Json:
        """What has been added since the last call."""
        lands, self._lands = self._lands, []
        return {
            "meshes": self._meshes.take(),
            "figures": self._figures.take(),
            "clips": self._clips.take(),
            "lands": lands,
            "floors": [{"block": id, "tiles": tiles} for id, tiles in self._floors.take().items()],
        }

    def look(self, body: Body) -> Json:
        """Which figure to draw, its clip, and the pose of any parts that the clip lacks."""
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

    def _modelled(self, body: Body, models: DatContent) -> Json:
        node, placement = body.sequence.current, body.placement
        resting = [] if placement is None else placement.parts
        look = {
            "figure": self._figures.index(body.setup.id, lambda: self._figure(body.setup, models)),
            "rest": self._clips.index(placement, lambda: [pose_of(resting)]),
        }
        if node is not None:
            look["clip"] = self._clips.index(
                node.animation_id, lambda: [pose_of(frame.parts) for frame in node.frames]
            )
        return look

    def _figure(self, setup: Setup, models: DatContent) -> Json:
        parts = [[self._model(part.model_id, models), *part.scale] for part in setup.parts]
        return {"parts": parts, "height": setup.height, "tinted": False}

    def _doll(self, body: Body) -> Json:
        look = {
            "figure": self._stand_in(dolls.doll_parts, dolls.DOLL_HEIGHT_M),
            "rest": self._clips.index("standing", lambda: [pose_of(dolls.standing_doll())]),
        }
        if node := body.sequence.current:
            gait = dolls.gait_of(body)
            look["clip"] = self._clips.index(
                (gait, node.animation_id),
                lambda: [pose_of(pose) for pose in dolls.doll_poses(gait, node.frames)],
            )
        return look

    def _box(self, body: Body) -> Json:
        if body.parent is not None:
            return {}  # a stand-in has no hand to hold it in
        return {"figure": self._stand_in(dolls.box_parts, dolls.BOX_HEIGHT_M)}

    def _stand_in(self, shapes: Callable[[], list[list[Face]]], height: float) -> int:
        def figure() -> Json:
            parts = [[self._shape(faces), *UNSCALED] for faces in shapes()]
            return {"parts": parts, "height": height, "tinted": True}

        return self._figures.index(shapes, figure)

    def _model(self, model_id: int, models: DatContent) -> int:
        return self._meshes.index(model_id, lambda: mesh_of(models.model_faces(model_id)))

    def _shape(self, faces: list[Face]) -> int:
        key = tuple((*face.corners, face.colour, face.two_sided) for face in faces)
        return self._meshes.index(key, lambda: mesh_of(faces))

    def _add_land(self, id: int, models: DatContent) -> bool:
        atlas = Atlas(models)
        site = atlas.site(id)
        block = site.block
        if block is None:
            return False

        def placed(pieces: Iterable[land.Piece]) -> list[list[float]]:
            return [
                [self._model(piece.model_id, models), *pose_of([piece.frame]), *piece.scale]
                for piece in pieces
            ]

        self._lands.append(
            {
                "block": id,
                "dungeon": land.is_dungeon(block),
                "ground": mesh_of(land.ground_faces(block)),
                "buildings": placed(land.building_pieces(block, atlas)),
                "fixtures": placed(land.fixture_pieces(site, atlas)),
                "rooms": [
                    [self._shape(models.room_faces(room.id)), *pose_of([room.frame]), *UNSCALED]
                    for room in atlas.rooms_of(block)
                ],
            }
        )
        return True
