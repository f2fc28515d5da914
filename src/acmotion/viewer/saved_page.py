"""A finished recording, and what a page says about it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from acmotion.core.space.vector import Vec
from acmotion.errors import InputError
from acmotion.findings.finding import Finding
from acmotion.gamedata.game_data import GameData
from acmotion.scene.assets import Assets
from acmotion.support.file_kinds import CAPTURE, MESSAGES, SNIFFED_BYTES, what_it_is
from acmotion.support.files import GZIP_MAGIC, StrPath, replacing
from acmotion.viewer.assembly import assemble, page_warnings
from acmotion.viewer.packing import Label, pack_recording
from acmotion.viewer.recording import Recording
from acmotion.viewer.scene_json import Json

ARCHIVE_STARTS = (GZIP_MAGIC, b"PK\3\4", b"7z\xbc\xaf")


def check_page_name(out: StrPath) -> None:
    if Path(out).suffix.lower() in (".glb", ".gltf"):
        raise InputError(f"{out}: a page is HTML; for glTF, use `acmotion export`")
    refuse_captures_place(out)


def refuse_captures_place(out: StrPath) -> None:
    """A slip among the arguments must not cost somebody a capture, packed or not."""
    path, start = Path(out), b""
    if path.is_file():
        with path.open("rb") as file:
            start = file.read(SNIFFED_BYTES)
    is_one = what_it_is(start) in (CAPTURE, MESSAGES) or start.startswith(ARCHIVE_STARTS)
    if is_one or path.suffix.lower() in (".pcap", ".pcapng"):
        raise InputError(
            f"{out}: is a capture or an archive, or is named as one; give another name"
        )


def new_recording(game_data: GameData, with_models: bool) -> Recording:
    """The proving ground is ours to give away. Anything else goes in only on request."""
    return Recording(Assets(game_data.files if with_models or game_data.may_be_shared else None))


class ShownFinding(NamedTuple):
    finding: Finding
    track: str  # the id in its object's label
    ends: list[list[float]]  # two points on the map


@dataclass(frozen=True)
class SavedPage:
    """`warnings` are for the terminal. They can name addresses, so they stay out of the page."""

    title: str
    game_data: GameData
    recording: Recording
    labels: dict[int, Label]
    shown: list[ShownFinding] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    dt: float | None = None  # It is the length of a scenario's tick, in seconds.
    way: list[list[Vec]] = field(default_factory=list)  # It is a route's points, if there is one.

    @property
    def findings(self) -> list[Finding]:
        return [each.finding for each in self.shown]

    def require_content(self) -> None:
        if not self.recording.times:
            raise InputError(
                f"{self.title}: nothing to show: no object has a position, or none in the clip"
            )

    def save(self, out: StrPath) -> list[str]:
        """Write it, and return any warnings about what the file will need."""
        check_page_name(out)
        self.require_content()
        findings = [
            finding.to_dict() | {"track": track, "ends": ends}
            for finding, track, ends in self.shown
        ]
        about: Json = {
            "title": self.title,
            "badges": self._badges(),
            "findings": findings,
            "dt": self.dt,
        }
        about["way"] = self.way
        page = assemble("replay", pack_recording(self.recording, self.labels, about))
        with replacing(out) as scratch:
            scratch.write_bytes(page.encode())
        return page_warnings()

    def _badges(self) -> list[str]:
        if self.game_data.is_proving_ground:
            return ["Proving ground"]
        if self.recording.assets.models is not None:
            return ["Simulated with game files", "Holds the game's models"]
        motion = "Nominal motion" if self.game_data.files is None else "Simulated with game files"
        return [motion, "Stand-in figures on inferred floors"]
