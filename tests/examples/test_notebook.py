import nbformat
from nbclient import NotebookClient

from tests.kit.paths import NOTEBOOK


def test_the_notebook_runs(tmp_path, monkeypatch):
    for variable in ("ACMOTION_CAPTURES", "MPLBACKEND"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    notebook = nbformat.read(NOTEBOOK, as_version=4)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [out.get("data", {}) for cell in notebook.cells for out in cell.get("outputs", ())]
    pages = [each["text/html"] for each in shown if "text/html" in each]
    assert sum("image/png" in each for each in shown) == 2
    assert any("<th>mps</th>" in page and "<td>" in page for page in pages)
    assert any("<th>largest_m</th>" in page and "forced_position" in page for page in pages)
    assert pages[-1].startswith("<iframe")
