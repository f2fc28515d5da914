"""A document is read however an editor saved it."""

import pytest

from acmotion.scenario.format.reading import read_document


@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["bare", "marked"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_each_encoding_gives_the_same_document(tmp_path, encoding, mark):
    path = tmp_path / "scenario.json"
    path.write_bytes(f'{mark}{{"name": "Åre"}}'.encode(encoding))
    assert read_document(path) == {"name": "Åre"}
