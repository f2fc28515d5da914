"""Shapes and land built in code, for what the proving ground lacks."""

from acmotion.core.content.land import Fixture, Landblock
from acmotion.core.content.setup import Model, Part, Setup
from acmotion.core.content.shapes import Cylinder, Plane, Polygon, Sphere, TreeNode
from acmotion.core.content.source import Content
from acmotion.core.space.position import Frame
from acmotion.core.space.rotation import upright
from acmotion.gamedata.find import proving_ground
from tests.kit.positions import floats

WATER = 16 << 2
EVERYWHERE = Sphere((0.0, 0.0, 0.0), 20.0)


class BuiltContent(Content):
    """The proving ground, with some records added or replaced."""

    def __init__(self, *, blocks=(), setups=(), rooms=(), animations=(), scenery=()):
        self.blocks, self.setups, self.rooms, self.animations = (
            {record.id: record for record in records}
            for records in (blocks, setups, rooms, animations)
        )
        self.scenery = list(scenery)

    def animation(self, id):
        return self.animations.get(id) or proving_ground().files.animation(id)

    def motion_table(self, id):
        return proving_ground().files.motion_table(id)

    def setup(self, id):
        return self.setups.get(id) or proving_ground().files.setup(id)

    def landblock(self, id):
        return self.blocks.get(id) or proving_ground().files.landblock(id)

    def room(self, cell):
        return self.rooms.get(cell) or proving_ground().files.room(cell)

    def scenes(self, terrain_type, slot):
        return [1] if self.scenery else []

    def scene(self, id):
        return self.scenery


def land(id=0xA9B4, *, heights=None, terrain=None, fixtures=(), buildings=()):
    heights = list(floats(heights or [100] * 81))
    return Landblock(id, heights, terrain or [0] * 81, list(fixtures), list(buildings), 0)


def frame(x, y, z=100, heading=0):
    return Frame(floats((x, y, z)), upright(float(heading)))


def fixture(setup_id, x, y):
    return Fixture(setup_id, frame(x, y))


def shape(id=0x02001000, *, spheres=(), cylinders=(), model=None, **options):
    """Spheres are (x, y, z, radius), and cylinders (x, y, z, radius, height)."""
    return Setup(
        id,
        parts=[] if model is None else [Part(model.id, model, (1.0, 1.0, 1.0))],
        placements={},
        holdings={},
        cylinders=[Cylinder(floats(each[:3]), *floats(each[3:])) for each in cylinders],
        spheres=[Sphere(floats(each[:3]), float(each[3])) for each in spheres],
        sorting_sphere=Sphere((0.0, 0.0, 0.0), 0.5),
        **options,
    )


def person(step_up=0.6, **options):
    """The human's spheres, with other abilities."""
    spheres = [(0, 0, 0.475, 0.48), (0, 0, 1.35, 0.48)]
    return shape(spheres=spheres, step_up=step_up, step_down=1.5, **options)


def pellet(radius=0.1, **options):
    return shape(spheres=[(0, 0, 0, radius)], **options)


def leaf(polygons=(), solid=False):
    return TreeNode(EVERYWHERE, None, None, None, solid, list(polygons))


def fork(plane, positive, negative):
    return TreeNode(EVERYWHERE, plane, positive, negative, False, [])


def box_tree(half_width, height):
    """A box that stands on the origin."""
    size = float(half_width)
    ring = [(-size, -size), (size, -size), (size, size), (-size, size)]
    low, high = ([(x, y, z) for x, y in ring] for z in (0.0, float(height)))
    faces = [Polygon([low[n - 1], low[n], high[n], high[n - 1]]) for n in range(4)]
    faces += [Polygon(high), Polygon(low[::-1])]
    node = leaf(faces, solid=True)
    for face in faces:
        node = fork(Plane(face.normal, face.d), leaf([face]), node)
    return node


def box(half_width, height, *, tree=None, id=0x02001000):
    low, high = floats((-half_width, -half_width, 0)), floats((half_width, half_width, height))
    return shape(
        id, model=Model(0x01001000, tree or box_tree(half_width, height), EVERYWHERE, low, high)
    )
