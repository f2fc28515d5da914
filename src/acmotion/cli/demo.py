"""`acmotion demo`: the bundled capture, replayed, diagnosed and shown."""

from pathlib import Path

from acmotion.cli.view import Page, present

CAPTURE = Path(__file__).parent.parent / "data" / "demo.pcap"


def run(out: Page = None) -> None:
    """Replay a short capture that comes with acmotion, list its glitches, and open it in 3D."""
    from acmotion.findings.report import finding_lines
    from acmotion.playback.report import report_lines
    from acmotion.playback.session import Session
    from acmotion.playback.summary import summarise
    from acmotion.sources.dats import proving_ground
    from acmotion.viewer.captures import film_capture

    session = Session(CAPTURE, content=proving_ground(), name=CAPTURE.name)
    footage = film_capture(session, proving_ground(), with_models=True)
    print(*report_lines(summarise(session)), "", *finding_lines(footage.findings), "", sep="\n")
    present(footage, out)
