"""`acmotion export`: a capture, a scenario or a record of the game's files as glTF."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from acmotion.cli import options
from acmotion.cli.terminal import progress_bar, tell, warn
from acmotion.errors import InputError
from acmotion.support.files import require_distinct, require_place_for
from acmotion.support.values import HEX_ID, parse_id

if TYPE_CHECKING:
    from acmotion.viewer.gltf.document import Document

SOURCE_HELP = "A file, or the id of a setup (0x02000001), a model or a landblock (0xA9B4FFFF)."


def run(
    source: Annotated[
        list[Path],
        Argument(
            metavar="CAPTURE...|SCENARIO|ID", help=SOURCE_HELP, callback=options.with_wildcards
        ),
    ],
    out: Annotated[Path, Option("--out", metavar="FILE", help="The .glb file to write.")],
    objects: options.Objects = None,
    start: options.Start = None,
    end: options.End = None,
    dats: options.Dats = None,
    models: options.Models = False,
    client: options.Client = None,
    server_ports: options.ServerPorts = None,
    motion_table: Annotated[
        str | None,
        Option("--motion-table", metavar="ID", help="For a setup, in place of its usual table."),
    ] = None,
) -> None:
    """Write figures, animation and land as binary glTF, for Blender.

    A capture or a scenario is one animation. A setup has a clip for each of its cycles and links.
    """
    from acmotion.analysis.pages import record_page
    from acmotion.viewer.gltf.from_recording import recording_document
    from acmotion.viewer.saved_page import refuse_captures_place

    if out.suffix.lower() != ".glb":
        raise InputError(f"{out}: export writes binary glTF, so end the name in .glb")
    require_distinct("is the file being exported; give --out another name", source, out)
    refuse_captures_place(out)
    require_place_for(out)
    first = source[0]
    if len(source) == 1 and HEX_ID.fullmatch(str(first).strip()) and not first.exists():
        if objects or start or end or client or server_ports:
            raise InputError(f"{first}: is an id, which has no objects, times or clients to choose")
        document = _record(parse_id(str(first)), dats, models, motion_table)
    elif motion_table is not None:
        raise InputError("--motion-table goes with the id of a setup")
    else:
        with progress_bar(first.name) as progress:
            page = record_page(
                source,
                objects=objects,
                start=start,
                end=end,
                dats=dats,
                models=models,
                client=client,
                server_ports=server_ports,
                progress=progress,
            )
        for warning in page.warnings:
            warn(warning)
        document = recording_document(page)
    document.save(out)
    tell(f"Wrote {out}")


def _record(id: int, dats: str | None, models: bool, motion_table: str | None) -> "Document":
    from acmotion.gamedata.find import find_dats, proving_ground
    from acmotion.viewer.gltf.from_record import record_document

    data = find_dats(dats) or proving_ground()
    if not (models or data.may_be_shared):
        raise InputError("the file would hold the game's own art; give --models to allow that")
    return record_document(id, data, None if motion_table is None else parse_id(motion_table))
