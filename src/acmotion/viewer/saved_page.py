"""A finished recording, and what a page says about it."""

from dataclasses import dataclass, field

from acmotion.errors import InputError
from acmotion.findings.finding import Finding
from acmotion.gamedata.dat.content import DatContent
from acmotion.gamedata.find import proving_ground
from acmotion.scene.assets import Assets
from acmotion.support.files import StrPath, replacing
from acmotion.viewer.assembly import assemble
from acmotion.viewer.packing import Label, pack_recording
from acmotion.viewer.recording import Recording


def new_recording(content: DatContent | None, with_models: bool) -> Recording:
    """The proving ground is ours to give away. Anything else goes in only on request."""
    return Recording(Assets(content if with_models or content is proving_ground() else None))


@dataclass(frozen=True)
class SavedPage:
    """`warnings` are for the terminal. They can name addresses, so they stay out of the page."""

    title: str
    content: DatContent | None
    recording: Recording
    labels: dict[int, Label]
    findings: list[Finding] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def save(self, out: StrPath) -> None:
        if not self.recording.times:
            raise InputError(
                f"{self.title}: nothing to show: no object has a position, or none in the clip"
            )
        findings = [finding.to_dict() for finding in self.findings]
        about = {"title": self.title, "badges": self._badges(), "findings": findings}
        page = assemble("replay", pack_recording(self.recording, self.labels, about))
        with replacing(out) as scratch:
            scratch.write_bytes(page.encode())

    def _badges(self) -> list[str]:
        if self.content is proving_ground():
            return ["Proving ground"]
        if self.recording.assets.models is not None:
            return ["Simulated with game files", "Holds the game's models"]
        motion = "Nominal motion" if self.content is None else "Simulated with game files"
        return [motion, "Stand-in figures on inferred floors"]
