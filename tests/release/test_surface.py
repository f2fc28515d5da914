import acmotion
from tests.release.surface import SNAPSHOT, describe


def test_the_public_surface_is_as_recorded():
    recorded = set(SNAPSHOT.read_text(encoding="utf-8").splitlines())
    present = set(describe())
    assert sorted(recorded - present) == [], "programs written for a release may rely on these"
    assert sorted(present - recorded) == [], "run `python -m tests.release.surface` to keep these"


def test_every_lazy_name_is_exported():
    assert {*acmotion._MODULES, "errors", "__version__"} == set(acmotion.__all__)
