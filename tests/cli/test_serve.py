import signal
import sys

import pytest

from tests.kit.cli import port_of, run_cli, serving


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C would reach the tests too")
def test_serve_stops_cleanly_on_ctrl_c():
    with serving("--loss", 10) as server:
        port_of(server)
        assert "10% loss" in server.stdout.readline()
        server.send_signal(signal.SIGINT)
        assert server.wait(timeout=30) == 0


def test_serve_names_a_busy_port():
    with serving() as server:
        second = run_cli("serve", "--port", port_of(server))
    assert second.returncode == 2
    assert "cannot listen on 127.0.0.1" in second.stderr
