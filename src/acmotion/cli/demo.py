"""`acmotion demo`: the bundled capture, replayed, diagnosed and shown."""

from pathlib import Path

from acmotion.cli.view import Page, present

CAPTURE = Path(__file__).parent.parent / "data" / "demo.pcap"


def run(out: Page = None) -> None:
    """Replay a short capture that comes with acmotion, list its glitches, and open it in 3D."""
    from acmotion.analysis.analysis import Analysis
    from acmotion.findings.text import finding_lines
    from acmotion.gamedata.find import proving_ground
    from acmotion.playback.options import CaptureOptions
    from acmotion.playback.text import report_lines

    analysis = Analysis(CAPTURE, CaptureOptions(proving_ground(), name=CAPTURE.name))
    analysis.want_page(with_models=True)
    analysis.play()
    page = analysis.page()
    print(
        *report_lines(analysis.summary()),
        "",
        *finding_lines(page.findings, analysis.coverage()),
        "",
        sep="\n",
    )
    present(page, out)
