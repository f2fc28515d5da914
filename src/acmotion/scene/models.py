"""The game's models and rooms as its client draws them (docs/spec/textures.md §6, §7 and §9)."""

import struct
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from acmotion.core.collision.broad_phase.atlas import Atlas
from acmotion.core.content.setup import Setup
from acmotion.gamedata.dat import meshes
from acmotion.gamedata.dat.content import DatContent
from acmotion.gamedata.dat.cursor import LARGEST_MEASURE
from acmotion.gamedata.dat.setups import UNSCALED
from acmotion.gamedata.dat.textures import Surface
from acmotion.scene import land
from acmotion.scene.appearance import Appearance, Dye
from acmotion.scene.paints import Paint, Paints
from acmotion.scene.records import Face, Land, Mesh, PlacedMesh, Uv
from acmotion.support.indexed_set import IndexedSet

UV = struct.Struct("<2f")
NO_UV = (0.0, 0.0)


class DressedModel(NamedTuple):
    id: int
    textures: tuple[tuple[int, int], ...] = ()  # old and new
    dye: Dye | None = None
    is_shell: bool = False  # It is the outside of a building.


class RoomModel(NamedTuple):
    """Rooms of one shape share a mesh only if they have the same surfaces too."""

    environment: int
    shape_key: int
    surfaces: tuple[int, ...]


class Models:
    """A mesh is given by its index, and has no faces if there is nothing to draw."""

    def __init__(
        self, content: DatContent, pictures: IndexedSet[bytes], made: IndexedSet[Mesh]
    ) -> None:
        self._content = content
        self._paints = Paints(content, pictures)
        self._made = made

    def model(self, dressed: DressedModel) -> int:
        return self._made.index(dressed, lambda: self._model_faces(dressed))

    def parts(self, setup: Setup, appearance: Appearance) -> list[int]:
        """An entry that names an absent record spoils only itself. Of two, the later wins."""
        models = {part: id for part, id in appearance.models if self._content.gfx_obj(id)}
        swaps = [swap for swap in appearance.textures if self._paints.texture(swap[2])]
        parts = []
        for index, part in enumerate(setup.parts):
            textures = tuple((old, new) for owner, old, new in swaps if owner == index)
            dressed = DressedModel(models.get(index, part.model_id), textures)
            if appearance.dye is not None and appearance.dye.base == self._own_palette(dressed):
                dressed = dressed._replace(dye=appearance.dye)
            parts.append(self.model(dressed))
        return parts

    def room(self, cell: int) -> int:
        """Its faces are in the room's own frame, and look inwards."""
        found = self._content.stored_room(cell)
        if found is None:
            return self.model(DressedModel(0))
        stored, shape = found

        def faces() -> Mesh:
            paints = [self._paints.paint(self._content.surface(id)) for id in stored.surfaces]
            return list(self._faces(shape.mesh, paints, True, shape.portal_polygons))

        key = RoomModel(stored.environment, stored.shape_key, tuple(stored.surfaces))
        return self._made.index(key, faces)

    def landblock(self, id: int) -> Land | None:
        atlas, region = Atlas(self._content), self._content.region
        site = atlas.site(id)
        block = site.block
        if block is None or region is None:
            return None

        def placed(pieces: Iterable[land.Piece], is_shell: bool) -> list[PlacedMesh]:
            return [
                PlacedMesh(self.model(DressedModel(model_id, is_shell=is_shell)), frame, scale)
                for model_id, frame, scale in pieces
            ]

        return Land(
            id,
            block.is_dungeon(),
            ground=list(land.ground_faces(block, region.terrain_colours)),
            buildings=placed(land.building_pieces(block, atlas), is_shell=True),
            fixtures=placed(land.fixture_pieces(site, atlas), is_shell=False),
            rooms=[
                PlacedMesh(self.room(room.id), room.frame, UNSCALED)
                for room in atlas.rooms_of(block)
            ],
        )

    def _drawn(self, id: int) -> meshes.GfxObj | None:
        """The model that the client draws from close by, in place of the one that is named."""
        named = self._content.gfx_obj(id)
        levels = named and self._content.degrade_info(named.degrade_id)
        if not levels:
            return named
        if levels[0].model == 0 or levels[0].furthest == 0.0:
            return None
        return self._content.gfx_obj(levels[0].model) or named

    def _surfaces(self, dressed: DressedModel) -> list[Surface | None]:
        drawn = self._drawn(dressed.id)
        swaps: dict[int | None, int] = dict(dressed.textures)
        return [
            surface and replace(surface, texture=swaps.get(surface.texture, surface.texture))
            for surface in map(self._content.surface, drawn.surfaces if drawn else [])
        ]

    def _own_palette(self, dressed: DressedModel) -> int | None:
        textures = (self._paints.texture(each.texture) for each in self._surfaces(dressed) if each)
        return next((each.palette for each in textures if each and each.palette), None)

    def _model_faces(self, dressed: DressedModel) -> Mesh:
        drawn = self._drawn(dressed.id)
        if drawn is None:
            return []
        paints = [self._paints.paint(each, dressed.dye) for each in self._surfaces(dressed)]
        return list(self._faces(drawn.mesh, paints, dressed.is_shell))

    def _faces(
        self, mesh: meshes.Mesh, paints: list[Paint], is_built: bool, portals: Iterable[int] = ()
    ) -> Iterator[Face]:
        """Of rooms and shells the client draws only what is textured.

        That would leave nothing of a world with no textures, such as the proving ground.
        """
        needs_texture = is_built and self._content.has_textures
        openings = {*portals, *(id for node in mesh.drawing_nodes for id in node.portal_polygons)}
        for id, polygon in mesh.polygons.items():
            for side, way in ((polygon.front, 1), (polygon.back, -1)):
                if side is None:
                    continue
                paint = paints[side.surface] if 0 <= side.surface < len(paints) else Paint()
                is_drawn = paint.is_textured or not (needs_texture or id in openings)
                if is_drawn and paint.material.opacity > 0.0:
                    uvs = [] if paint.material.picture is None else _uvs(polygon, side)
                    colours = [paint.colour] * len(polygon.vertices)
                    yield Face(polygon.corners[::way], colours, paint.material, uvs[::way])


def _uvs(polygon: meshes.StoredPolygon, side: meshes.Side) -> list[Uv]:
    if not side.uv_indices:
        return [NO_UV] * len(polygon.vertices)
    return list(map(_uv, polygon.vertices, side.uv_indices))


def _uv(vertex: meshes.Vertex, index: int) -> Uv:
    if UV.size * index >= len(vertex.uvs):
        return NO_UV
    u, v = UV.unpack_from(vertex.uvs, UV.size * index)
    return (u, v) if abs(u) <= LARGEST_MEASURE and abs(v) <= LARGEST_MEASURE else NO_UV
