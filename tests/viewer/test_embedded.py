import pytest

import acmotion
from tests.kit.paths import DEMO


def test_the_page_works_inside_a_notebook(page, tmp_path):
    notebook = tmp_path / "notebook.html"
    shown = acmotion.replay(DEMO).show(height=520)._repr_html_()
    notebook.write_text(f"<meta charset=utf-8>{shown}", encoding="utf-8")
    page.goto(notebook.as_uri())
    inner = page.frames[1]
    inner.get_by_text("Brawler").locator("visible=true").first.click(force=True)
    inner.wait_for_url("**#t=*")


def test_the_height_is_in_pixels():
    with pytest.raises(acmotion.InputError, match=r"height must be from 1 to .*'100%'"):
        acmotion.replay(DEMO).show(height="100%")
