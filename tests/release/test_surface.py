import acmotion
from tests.release.surface import describe, recorded, still_holds


def test_the_public_surface_is_as_recorded():
    present = set(describe())
    lost = [line for line in sorted(recorded() - present) if not still_holds(line, present)]
    assert lost == [], "programs written for a release may rely on these"
    assert sorted(present - recorded()) == [], "run `python -m tests.release.surface` to keep these"


def test_a_signature_may_gain_only_optional_parameters():
    assert still_holds("f(a, *, b=1)", {"f(a, *, b=1, c=None)"})
    assert still_holds("f(a)", {"f(a, *, b=1)"})
    for changed in ("f(a, b)", "f(a, *, b)", "f(b=1, a=1)", "f(ab=1)", "g(a)"):
        assert not still_holds("f(a)", {changed})


def test_every_lazy_name_is_exported():
    assert {*acmotion._MODULES, "errors", "messages", "__version__"} == set(acmotion.__all__)
