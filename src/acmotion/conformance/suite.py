"""The scenarios that come with the package, and what goes with them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from acmotion.errors import InputError
from acmotion.support.files import replacing

DATA = Path(__file__).parent.parent / "data"
SCENARIOS = DATA / "conformance"
# A build copies the specifications into the package. A checkout has only the originals.
SPEC_FOLDERS = (DATA / "spec", DATA.parent.parent.parent / "docs" / "spec")
WORLD_FOLDER = "proving-ground"
TRACE_SUFFIX = ".trace.jsonl.gz"


@dataclass(frozen=True)
class Case:
    """`name` is like `jump/running-jump`."""

    name: str
    scenario: Path
    reference: Path


def groups() -> list[str]:
    return sorted(folder.name for folder in SCENARIOS.iterdir() if folder.is_dir())


def cases(wanted_groups: Collection[str] = ()) -> list[Case]:
    return [
        Case(f"{group}/{path.stem}", path, path.with_suffix(TRACE_SUFFIX))
        for group in sorted(wanted_groups or groups())
        for path in sorted((SCENARIOS / group).glob("*.json"))
    ]


def export_suite(folder: Path) -> None:
    """Write everything that a second engine needs."""
    _copy(folder, dict([*_inputs(cases()), *_references(), *_specifications()]))


def export_inputs(folder: Path, wanted: list[Case]) -> None:
    """Write these scenarios and the world, for an engine that may write beside what it reads."""
    _copy(folder, dict(_inputs(wanted)))


def _inputs(wanted: list[Case]) -> Iterator[tuple[str, Path]]:
    yield from ((f"{case.name}.json", case.scenario) for case in wanted)
    for path in (DATA / "proving_ground").glob("*.dat"):
        yield f"{WORLD_FOLDER}/{path.name}", path


def _references() -> Iterator[tuple[str, Path]]:
    return ((case.name + TRACE_SUFFIX, case.reference) for case in cases())


def _specifications() -> Iterator[tuple[str, Path]]:
    folder = next(filter(Path.is_dir, SPEC_FOLDERS), SPEC_FOLDERS[0])
    return ((f"spec/{path.name}", path) for path in folder.iterdir())


def _copy(folder: Path, sources: dict[str, Path]) -> None:
    """A file that is there and differs may be someone's work, so then nothing is written."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: is a file; give a folder")
    contents = {folder / name: source.read_bytes() for name, source in sources.items()}
    for path, content in contents.items():
        if path.exists() and path.read_bytes() != content:
            raise InputError(
                f"{path}: is there already, and differs; move it, or give a new folder"
            )
    for path, content in contents.items():
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as scratch:
                scratch.write_bytes(content)
