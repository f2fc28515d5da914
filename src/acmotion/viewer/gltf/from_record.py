"""One record of the game's files: a landblock, or a figure with a clip for each of its motions."""

from collections.abc import Iterator

from acmotion.core.animation.pose import resting_frame
from acmotion.core.animation.sequence import Node
from acmotion.core.body.body import DEFAULT_ANIMATION_FPS
from acmotion.core.content.animation import Keyframe
from acmotion.core.content.setup import RESTING_PLACEMENT, Setup
from acmotion.core.space.cells import landblock_of, world_point
from acmotion.core.space.vector import zero
from acmotion.errors import InputError
from acmotion.gamedata.dat.content import TERRAIN_RECORD, Kind
from acmotion.gamedata.game_data import GameFiles
from acmotion.gamedata.lookup import need_motion_table, need_setup, usual_motion_table
from acmotion.inspection.tables import Playable, playables
from acmotion.inspection.travel import moments
from acmotion.scene.assets import Assets
from acmotion.support.values import hex_id
from acmotion.viewer.gltf.document import Animation, Document, pose_of
from acmotion.viewer.gltf.shapes import Shapes


def record_document(id: int, data: GameFiles, table_id: int | None) -> Document:
    if id & 0xFFFF == TERRAIN_RECORD:
        return _landblock(id, data)
    if id >> 24 not in (Kind.SETUP, Kind.MODEL):
        raise InputError(
            f"{hex_id(id)} cannot be exported: give a setup (0x02...), a model (0x01...) or a "
            "landblock (such as 0xA9B4FFFF). A motion table goes with a setup, in --motion-table"
        )
    return _figure(need_setup(data, id), data, table_id)


def _landblock(id: int, data: GameFiles) -> Document:
    assets, document = Assets(data.files), Document(hex_id(id))
    if not assets.add_land(landblock_of(id)):
        raise InputError(f"there is no landblock {hex_id(id)} in {data.name}")
    Shapes(document, assets.take(), world_point(id, zero())).add_land()
    return document


def _figure(setup: Setup, data: GameFiles, table_id: int | None) -> Document:
    """Root motion is on the node that holds the parts, so it can be muted alone."""
    assets, document = Assets(data.files), Document(hex_id(setup.id))
    figure = assets.figure(setup)
    added = assets.take()
    body = document.node(document.root, name="figure")
    parts = Shapes(document, added, zero()).parts(body, added.figures[figure])
    placement = setup.placement(RESTING_PLACEMENT)
    for number, part in parts.items():
        document.json["nodes"][part] |= pose_of(resting_frame(placement, number, 1.0))
    for playable in _playables(setup, data, table_id):
        animation = Animation(playable.name, is_stepped=False)
        for time, travel, shown in moments(playable.nodes, playable.cycle, playable.loops):
            animation.key(body, time, pose_of(travel))
            for number, part in parts.items():
                pose: Keyframe | None = shown if number < len(shown.parts) else placement
                animation.key(part, time, pose_of(resting_frame(pose, number, 1.0)))
        animation.add_to(document)
    return document


def _playables(setup: Setup, data: GameFiles, table_id: int | None) -> Iterator[Playable]:
    own = data.files.animation(setup.default_animation)
    if own is not None and own.frames:
        yield Playable("default", [Node(own, 0, -1, DEFAULT_ANIMATION_FPS)], None, loops=True)
    usual = usual_motion_table(setup)
    table = (
        data.files.motion_table(usual) if table_id is None else need_motion_table(data, table_id)
    )
    if table is not None:
        yield from playables(table, data.files)
