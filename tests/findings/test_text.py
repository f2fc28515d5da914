import pytest

import acmotion
from acmotion.findings.text import view_command
from tests.kit.paths import DEMO


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        (r"C:\logs\play.pcap", r"C:\logs\play.pcap"),
        ("Asheron's Call (2).pcap", '"Asheron\'s Call (2).pcap"'),
        *((f"a {live} b.pcap", "PATH") for live in ("$(id)", "`id`", "%TEMP%", '"', "!!")),
    ],
)
def test_the_command_to_paste_never_runs_a_files_name(name, shown):
    command = view_command(acmotion.diagnose(DEMO)[0], [name])
    assert command.startswith(f"acmotion view {shown} --from ")
