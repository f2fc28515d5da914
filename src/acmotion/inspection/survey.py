"""Reading every record of the game's files that acmotion has a use for."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from acmotion.core.space.cells import is_room
from acmotion.errors import InputError
from acmotion.gamedata.dat.container import ITERATION_ID, DatFile
from acmotion.gamedata.dat.content import INFO_RECORD, REGION_ID, TERRAIN_RECORD, DatContent, Kind

PROGRESS_INTERVAL = 256  # records

Reader = tuple[str, Callable[[int], object]]  # what a kind of record is called, and how to read one


@dataclass
class Survey:
    """`problems` name a file without its folder, so that they can be made public."""

    records: dict[str, int] = field(default_factory=dict)  # It counts each file's, of any kind.
    read: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)


def survey(files: DatContent, progress: Callable[[float], None]) -> tuple[Survey, DatContent]:
    """Also return the copy that it read, which reports to the survey and raises no warning."""
    found = Survey()

    def note(problem: object) -> None:
        text = str(problem)
        for file in (files.portal, files.cell):
            text = text.replace(str(file.path), file.path.name)
        found.problems.append(text)

    content = DatContent(files.portal.path, files.cell.path, note)
    readers = _portal_readers(content)
    wanted: list[tuple[Reader, int]] = []
    for file in (content.portal, content.cell):
        ids = _ids(file, note)
        found.records[file.path.name] = len(ids)
        for id in ids:
            is_portal = file is content.portal
            reader = readers.get(id >> 24) if is_portal else _cell_reader(content, id)
            wanted += [] if reader is None else [(reader, id)]
    wanted.insert(0, (("region", lambda _: content.region), REGION_ID))
    wanted.append((("version", lambda _: content.iterations()), ITERATION_ID))
    for done, ((name, read), id) in enumerate(wanted):
        found.read[name] += 1
        try:
            read(id)
        except InputError as error:
            note(error)
        if done % PROGRESS_INTERVAL == 0:
            progress(done / len(wanted))
    found.problems = list(dict.fromkeys(found.problems))
    return found, content


def _ids(file: DatFile, note: Callable[[object], None]) -> list[int]:
    ids: list[int] = []
    try:
        ids.extend(file.ids())
    except InputError as error:
        note(error)
    return sorted(ids)


def _portal_readers(content: DatContent) -> dict[int, Reader]:
    """Most textures are interface art, so only those that a surface can show are read."""
    return {
        Kind.MODEL: ("model", content.gfx_obj),
        Kind.SETUP: ("setup", content.setup),
        Kind.ANIMATION: ("animation", content.animation),
        Kind.PALETTE: ("palette", content.palette),
        Kind.SURFACE_TEXTURE: ("texture", lambda id: content.texture(content.texture_id(id) or 0)),
        Kind.SURFACE: ("surface", content.surface),
        Kind.MOTION_TABLE: ("motion table", content.motion_table),
        Kind.ENVIRONMENT: ("environment", content.environment),
        Kind.DEGRADE_INFO: ("level of detail", content.degrade_info),
        Kind.SCENE: ("scene", content.scene),
    }


def _cell_reader(content: DatContent, id: int) -> Reader | None:
    if id & 0xFFFF == TERRAIN_RECORD:
        return "landblock", lambda id: content.landblock(id >> 16)
    if id & 0xFFFF == INFO_RECORD:
        return "landblock's objects", lambda id: content.block_info(id >> 16)
    return ("room", content.room) if is_room(id) else None
