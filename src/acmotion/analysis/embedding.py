"""The 3D page inside a notebook."""

import tempfile
import warnings
from dataclasses import dataclass
from html import escape
from pathlib import Path

from acmotion.viewer.saved_page import SavedPage

HEIGHT_PIXELS = (1, 100_000)


@dataclass(frozen=True, repr=False)
class EmbeddedPage:
    html: str
    height: int

    def _repr_html_(self) -> str:
        """The sandbox keeps the page apart from the notebook, which can run code."""
        return (
            f'<iframe title="3D replay" sandbox="allow-scripts" allow="clipboard-write" '
            f'style="width:100%;height:{self.height}px;border:0" '
            f'srcdoc="{escape(self.html)}"></iframe>'
        )

    def __repr__(self) -> str:
        return "<The 3D page. A notebook shows it; elsewhere, use acmotion.save_page()>"


def embedded(page: SavedPage, height: int) -> EmbeddedPage:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "page.html")
        for warning in page.save(path):
            warnings.warn(warning, stacklevel=3)
        return EmbeddedPage(path.read_text(encoding="utf-8"), height)
