"""A finished recording, and what a page says about it."""

from dataclasses import dataclass, field

from acmotion.errors import InputError
from acmotion.findings.finding import Finding
from acmotion.gamedata.game_data import GameData
from acmotion.scene.assets import Assets
from acmotion.support.files import StrPath, replacing
from acmotion.viewer.assembly import assemble, page_warnings
from acmotion.viewer.packing import Label, pack_recording
from acmotion.viewer.recording import Recording


def new_recording(game_data: GameData, with_models: bool) -> Recording:
    """The proving ground is ours to give away. Anything else goes in only on request."""
    return Recording(Assets(game_data.files if with_models or game_data.may_be_shared else None))


@dataclass(frozen=True)
class SavedPage:
    """`warnings` are for the terminal. They can name addresses, so they stay out of the page."""

    title: str
    game_data: GameData
    recording: Recording
    labels: dict[int, Label]
    findings: list[Finding] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def save(self, out: StrPath) -> list[str]:
        """Write it, and return any warnings about what the file will need."""
        if not self.recording.times:
            raise InputError(
                f"{self.title}: nothing to show: no object has a position, or none in the clip"
            )
        findings = [finding.to_dict() for finding in self.findings]
        about = {"title": self.title, "badges": self._badges(), "findings": findings}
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
