import re

from acmotion.core.content.setup import HUMAN_MOTION_TABLE, HUMAN_SETUP
from acmotion.core.content.source import Content
from acmotion.gamedata.dat.container import DataSet, DatFile
from acmotion.gamedata.find import CELL_NAME, PORTAL_NAME, proving_ground
from acmotion.gamedata.nominal import content as nominal
from acmotion.inspection.known_figures import known_figures
from tests.kit.cli import run_cli
from tests.kit.dat_files import container, content_of, proving_file


def test_whole_files_pass():
    done = run_cli("check", "--dats", "proving-ground")
    assert done.returncode == 0 and done.stdout.endswith("Every record was read.\n")
    assert re.search(r"\nanimation +41\n", done.stdout)
    assert re.search(r"\nparts +6 +34 +differs\nheight, m +1.835 +1.835\n", done.stdout)


def test_odd_records_are_named_and_their_folder_is_not(tmp_path):
    room = proving_file(CELL_NAME).record(0x01F00101)
    content_of(tmp_path, {0x03000002: b"junk", 0x04000001: b"\1\0\0\4"}, {0x01F00101: room[:-1]})
    done = run_cli("check", "--dats", tmp_path)
    assert (done.returncode, tmp_path.name in done.stdout + done.stderr) == (1, False)
    assert re.findall(r"\n(\S+): record (\w+)", done.stdout) == [
        (PORTAL_NAME, "0x03000002"),
        (PORTAL_NAME, "0x04000001"),
        (CELL_NAME, "0x01F00101"),
    ]


def test_a_file_that_is_cut_off_fails(tmp_path):
    content_of(tmp_path)
    (tmp_path / CELL_NAME).write_bytes((tmp_path / CELL_NAME).read_bytes()[:-3000])
    done = run_cli("check", "--dats", tmp_path)
    assert done.returncode == 1 and "cut off" in done.stdout and tmp_path.name not in done.stdout


def test_there_must_be_files():
    done = run_cli("check", "--dats", "none")
    assert done.returncode == 2 and "no game files" in done.stderr


def test_the_directory_lists_every_record_or_a_range(tmp_path):
    ids = list(range(5, 1000, 3))
    (tmp_path / "my.dat").write_bytes(container(dict.fromkeys(ids, b"x")))
    file = DatFile(tmp_path / "my.dat", DataSet.PORTAL)
    assert sorted(file.ids()) == ids
    assert sorted(file.ids(ids[61], ids[200])) == ids[61:201]


def test_the_nominal_human_which_was_made_from_the_known_figures_agrees_with_them():
    class AsRetail(Content):
        animation = nominal.nominal_content().animation

        def motion_table(self, id):
            tables = {HUMAN_MOTION_TABLE: nominal.HUMANOID_TABLE, 0x09000062: nominal.RABBIT_TABLE}
            return nominal.nominal_content().motion_table(tables[id])

        def setup(self, id):
            return nominal.nominal_content().setup({HUMAN_SETUP: nominal.HUMANOID_SETUP}[id])

    def disagreeing(content):
        return [figure.what for figure in known_figures(content) if not figure.agrees]

    assert disagreeing(AsRetail()) == ["parts", "dying, s"]  # Its links have a spare frame.
    assert "walk, m/s" in disagreeing(proving_ground().files)
