"""What the link lost, what only the capture lost, and what may be concluded from each."""

import warnings
from io import BytesIO

import pytest

import acmotion
from acmotion.capture.writer import MadeUpCapture
from acmotion.core.messages.updates import UpdateMotion
from tests.findings.capture_builder import with_runner
from tests.findings.damaged_captures import damaged_copies, new_warnings


def diagnosed(data):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        findings = acmotion.diagnose(BytesIO(data))
    return findings, " ".join(str(each.message) for each in caught)


def runner_whose_motion(fate):
    scene, capture, lost = with_runner([80, 83.5, 87.5, 91.5]), MadeUpCapture(), 0
    for time, _, message in sorted(scene.messages, key=lambda each: each[0]):
        if not isinstance(message, UpdateMotion):
            capture.add(time, True, message)
        elif fate != "was never sent":
            lost = capture.skip(True)
    capture.add_count(5, False)
    if fate == "was asked for":
        capture.add_request(5, False, lost)
    return diagnosed(bytes(capture))


def test_a_motion_that_was_never_sent_is_the_servers_fault():
    (finding,), said = runner_whose_motion("was never sent")
    assert (finding.kind, finding.severity, finding.blame, said) == (
        "slide",
        "warning",
        "server",
        "",
    )


def test_a_motion_that_the_client_asked_for_again_is_the_links():
    (finding,), said = runner_whose_motion("was asked for")
    assert (finding.kind, finding.severity, finding.blame, said) == ("slide", "info", "link", "")


def test_a_motion_that_only_the_capture_lacks_is_no_glitch():
    findings, said = runner_whose_motion("was not captured")
    assert findings == []
    assert "has holes" in said


def test_damage_to_a_real_capture_is_named_and_invents_next_to_nothing(captures):
    invented = []
    for name in ("retail-academy", "retail-midsession"):
        data = (captures / f"{name}.pcap").read_bytes()
        whole, _ = diagnosed(data)
        for damage, copy, words in damaged_copies(data, seed=0):
            findings, said = diagnosed(copy)
            assert words in said, (name, damage)
            invented += new_warnings(findings, whole)
    assert len(invented) <= 2, invented


@pytest.mark.parametrize("name", ["retail-academy", "retail-midsession"])
def test_a_sound_capture_is_not_called_unsteady_or_one_sided(captures, name):
    _, said = diagnosed((captures / f"{name}.pcap").read_bytes())
    assert "unsteady" not in said
    assert "one direction" not in said
