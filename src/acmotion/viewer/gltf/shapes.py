"""A scene's meshes, figures and land as glTF's. Each is written when it is first used."""

from functools import cache

from acmotion.core.space.cells import world_point
from acmotion.core.space.vector import Vec, sub, zero
from acmotion.scene.records import HOLE_ALPHA, Additions, Face, Figure, Material, Mesh
from acmotion.scene.triangles import triangles_of
from acmotion.viewer.gltf.document import Document, Json, pose_of

WHITE = 0xFFFFFF
FLOOR = 0x66748A
TILE = ((0, 0), (1, 0), (1, 1), (0, 1))


class Shapes:
    """`origin` is the point of the map that becomes the file's, since floats are only single."""

    def __init__(self, document: Document, assets: Additions, origin: Vec) -> None:
        self._document = document
        self._assets = assets
        self._origin = origin
        self._shared = cache(lambda index, tint: self._mesh(assets.meshes[index], tint))
        self._material = cache(self._new_material)
        self._texture = cache(self._new_texture)

    def point(self, cell: int, origin: Vec) -> Vec:
        return sub(world_point(cell, origin), self._origin)

    def parts(self, parent: int, figure: Figure, tint: int = WHITE) -> dict[int, int]:
        """Return a node for each part that draws something, by the part's number."""
        meshes = [
            self._shared(part.mesh, tint if figure.tinted else WHITE) for part in figure.parts
        ]
        return {
            number: self._document.node(parent, name=f"part {number}", mesh=mesh, scale=part.scale)
            for number, (part, mesh) in enumerate(zip(figure.parts, meshes, strict=True))
            if mesh is not None
        }

    def add_land(self) -> None:
        document = self._document
        for land in self._assets.lands:
            block = self._block(land.block, "landblock")
            if not land.is_dungeon:
                document.node(block, name="ground", mesh=self._mesh(land.ground, WHITE))
            groups = {"building": land.buildings, "room": land.rooms, "fixture": land.fixtures}
            for name, pieces in groups.items():
                group = document.node(block, name=f"{name}s") if pieces else block
                for index, frame, scale in pieces:
                    if (mesh := self._shared(index, WHITE)) is not None:
                        document.node(group, name=name, mesh=mesh, scale=scale, **pose_of(frame))
        for id, tiles in self._assets.floors.items():
            faces = [Face([(x + e, y + n, z) for e, n in TILE], [FLOOR] * 4) for x, y, z in tiles]
            document.node(self._block(id, "floors of"), name="floor", mesh=self._mesh(faces, WHITE))

    def _block(self, id: int, name: str) -> int:
        corner = self.point(id << 16, zero())
        return self._document.node(self._document.root, name=f"{name} {id:04X}", translation=corner)

    def _mesh(self, faces: Mesh, tint: int) -> int | None:
        document = self._document
        primitives = []
        for material, triangles in triangles_of(faces).items():
            attributes = {"POSITION": document.vertices(triangles.corners)}
            if set(triangles.colours) != {WHITE}:
                attributes["COLOR_0"] = document.vertices(list(map(_linear, triangles.colours)))
            if triangles.uvs:
                attributes["TEXCOORD_0"] = document.vertices(triangles.uvs)
            primitives.append(
                {"attributes": attributes, "material": self._material(material, tint)}
            )
        return document.add("meshes", {"primitives": primitives}) if primitives else None

    def _new_material(self, material: Material, tint: int) -> int:
        """glTF cannot add one colour to another, so an additive surface is only blended."""
        base: Json = {"baseColorFactor": [*_linear(tint), material.opacity], "metallicFactor": 0}
        made: Json = {"pbrMetallicRoughness": base, "emissiveFactor": _linear(material.glow)}
        if material.picture is not None:
            base["baseColorTexture"] = {"index": self._texture(material.picture)}
            if material.glow:
                made["emissiveTexture"] = base["baseColorTexture"]
        if material.is_blended:
            made["alphaMode"] = "BLEND"
        elif material.has_holes:
            made |= {"alphaMode": "MASK", "alphaCutoff": HOLE_ALPHA}
        return self._document.add("materials", made)

    def _new_texture(self, picture: int) -> int:
        document = self._document
        image = {
            "bufferView": document.view(self._assets.pictures[picture]),
            "mimeType": "image/png",
        }
        return document.add("textures", {"source": document.add("images", image)})


@cache
def _linear(colour: int) -> list[float]:
    """From sRGB to the linear light that glTF's factors and vertex colours are in."""
    shares = [channel / 255 for channel in colour.to_bytes(3)]
    return [n / 12.92 if n <= 0.04045 else ((n + 0.055) / 1.055) ** 2.4 for n in shares]
