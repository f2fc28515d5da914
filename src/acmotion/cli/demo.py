"""`acmotion demo`: the bundled capture, replayed, diagnosed and shown."""

from pathlib import Path

from acmotion.cli.view import Page, present

CAPTURE = Path(__file__).parent.parent / "data" / "demo.pcap"


def run(out: Page = None) -> None:
    """Replay a short capture that comes with acmotion, list its glitches, and open it in 3D."""
    from acmotion.findings.text import finding_lines
    from acmotion.gamedata.find import proving_ground
    from acmotion.playback.run import Session
    from acmotion.playback.summary import summarise
    from acmotion.playback.text import report_lines
    from acmotion.viewer.from_capture import record_capture

    session = Session(CAPTURE, content=proving_ground(), name=CAPTURE.name)
    page = record_capture(session, proving_ground(), with_models=True)
    print(*report_lines(summarise(session)), "", *finding_lines(page.findings), "", sep="\n")
    present(page, out)
