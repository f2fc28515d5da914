"""One pass over a capture."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING
from warnings import warn

from acmotion.capture.arguments import Source
from acmotion.export.schema import Batch
from acmotion.gamedata.find import game_data_for_capture
from acmotion.playback.notices import warnings_of
from acmotion.playback.options import CaptureOptions
from acmotion.playback.outputs import Output
from acmotion.playback.playing import follow_file, play_file
from acmotion.playback.run import Run
from acmotion.support.files import StrPath

if TYPE_CHECKING:
    from acmotion.findings.coverage import Coverage
    from acmotion.findings.diagnosis import Diagnosis
    from acmotion.findings.finding import Finding
    from acmotion.playback.summary import Summary
    from acmotion.profile.figures import Profile
    from acmotion.profile.measures import Samples
    from acmotion.viewer.from_capture import PageRecorder
    from acmotion.viewer.saved_page import SavedPage


class Analysis:
    """Say what is wanted, play it once, and then read the results.

    Each product's code is imported only when it is wanted, which spares the others' time.
    """

    def __init__(self, source: Source, options: CaptureOptions) -> None:
        self.reader = options.reader(source)
        data = options.game_data
        if data.was_found:
            data = game_data_for_capture(data, self.reader.peek())
        self.run = Run(self.reader.name, data, options.selection)
        self._diagnosis: Diagnosis | None = None
        self._recorder: PageRecorder | None = None
        self._wants_totals = False

    def want_totals(self) -> None:
        """Read on past the chosen end, so that the summary is of the whole capture."""
        self._wants_totals = True

    def want_findings(self) -> None:
        from acmotion.findings.diagnosis import Diagnosis

        if self._diagnosis is None:
            self._diagnosis = self.run.add(Diagnosis(self.run.replayer.client, self.run.selection))

    def want_page(self, with_models: bool) -> None:
        from acmotion.viewer.from_capture import PageRecorder

        self.want_findings()
        self._recorder = self.run.add(PageRecorder(self.run, with_models))

    def want_profile(self, samples: "Samples") -> None:
        """They are complete once it has been played."""
        from acmotion.profile.sampler import Sampler

        samples.captures.append(self.run.name)
        self.run.add(Sampler(samples, lambda: self.reader.tally))

    def play(self, files: Mapping[Output, StrPath] | None = None) -> None:
        """Play it, and stream some tables to files, which appear only if it succeeds."""
        with ExitStack() as stack:
            writers = {}
            for output, path in (files or {}).items():
                from acmotion.export.tables import open_table

                writers[output] = stack.enter_context(open_table(path, output.schema)).write
            self.stream(writers)

    def stream(self, writers: Mapping[Output, Callable[[Batch], object]]) -> None:
        """Play it, and give each table's rows to its writer."""
        for output, batch in play_file(self.run, self.reader, list(writers), self._is_settled):
            writers[output](batch)

    def follow(self, on_finding: "Callable[[Finding], None]") -> None:
        """Play it as it comes, and give each finding once it has settled. Ctrl-C ends it too."""
        self.want_findings()
        assert self._diagnosis is not None
        with suppress(KeyboardInterrupt):
            for _ in follow_file(self.run, self.reader):
                for finding in self._diagnosis.take_settled():
                    on_finding(finding)
        self.run.finish()
        for finding in self._diagnosis.take_settled():
            on_finding(finding)

    def batches(self, output: Output) -> Iterator[Batch]:
        """Play it, and give one table's rows to the caller."""
        return (batch for _, batch in play_file(self.run, self.reader, [output]))

    def summary(self) -> "Summary":
        from acmotion.playback.summary import summarise

        return summarise(self.run, self.reader)

    def findings(self) -> "list[Finding]":
        assert self._diagnosis is not None
        return self._diagnosis.findings()

    def findings_with_warning(self) -> "list[Finding]":
        """For a caller that does not pass on `warnings`: say if some findings were left out."""
        assert self._diagnosis is not None
        for warning in self._diagnosis.warnings():
            warn(f"{self.run.name}: {warning}", stacklevel=3)
        return self.findings()

    def coverage(self) -> "Coverage":
        assert self._diagnosis is not None
        return self._diagnosis.coverage()

    def page(self) -> "SavedPage":
        assert self._recorder is not None and self._diagnosis is not None
        return self._recorder.page(self._diagnosis.candidates(), self.named_warnings())

    def warnings(self) -> list[str]:
        """Whatever may have hidden a glitch."""
        warnings = [notice.message for notice in warnings_of(self.run, self.reader)]
        return warnings + ([] if self._diagnosis is None else self._diagnosis.warnings())

    def named_warnings(self) -> list[str]:
        return [f"{self.run.name}: {warning}" for warning in self.warnings()]

    def _is_settled(self) -> bool:
        return not self._wants_totals and (self._diagnosis is None or self._diagnosis.is_settled())


def diagnosed(source: Source, options: CaptureOptions) -> Analysis:
    analysis = Analysis(source, options)
    analysis.want_findings()
    analysis.play()
    return analysis


def profiled(sources: Iterable[Source], options: CaptureOptions) -> "tuple[Profile, list[str]]":
    """One profile of all these captures, and their warnings."""
    from acmotion.profile.figures import profile_of
    from acmotion.profile.measures import Samples

    samples, warnings = Samples(), []
    for source in sources:
        analysis = Analysis(source, options)
        analysis.want_profile(samples)
        analysis.play()
        warnings += analysis.named_warnings()
    return profile_of(samples), warnings
