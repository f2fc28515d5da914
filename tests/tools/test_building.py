"""The build's choices. `.ci/run` runs the builds themselves."""

import pytest

from tests.tools.test_compiler_advice import GLUE
from tools.building import compilers, core
from tools.building.units import joined_shims, regroup

INCLUDE = '#include "native.h"\n'
DOT = "double CPyDef_vector___dot(double cpy_r_x) {\n    return cpy_r_x;\n}\n"


def test_each_module_goes_to_one_unit_and_the_arithmetic_to_all():
    modules = {
        "acmotion.core.space.vector": INCLUDE + GLUE + DOT,
        "acmotion.core.traffic.pcap": INCLUDE + "int pcap;\n",
        "acmotion.core.measure.trace": INCLUDE + "int trace;\n",
        "acmotion.core.brand_new.thing": INCLUDE + "int thing;\n",
    }
    units, missing = regroup("int runtime;\n", modules)
    names = ["runtime", "pcap", "trace", "thing"]
    held = {unit.name: [name for name in names if f"int {name};" in unit.code] for unit in units}
    assert held == {"physics": ["runtime", "thing"], "protocol": ["pcap"], "replay": ["trace"]}
    assert [unit.code.count(f"gnu_inline, always_inline)) {DOT}") for unit in units] == [0, 1, 1]
    assert "vector.cross" in missing


def test_joined_shims_define_each_entry_once():
    shim = "PyInit_{0}(void) {{}}\nPyMODINIT_FUNC PyInit___init__(void) {{ PyInit_{0}(); }}\n"
    assert joined_shims("p", [shim.format(name) for name in "ab"]).code.count("PyInit_") == 2


@pytest.mark.parametrize("has_compiler", [True, False])
@pytest.mark.parametrize("is_published", [True, False])
def test_zig_is_asked_for_only_if_needed_and_to_be_had(monkeypatch, has_compiler, is_published):
    monkeypatch.delenv("ACMOTION_ZIG_TARGET", raising=False)
    monkeypatch.setattr(compilers, "_system_has_compiler", lambda: has_compiler)
    monkeypatch.setattr(compilers, "_zig_is_published", lambda: is_published)
    assert bool(compilers.requirements()) == (is_published and not has_compiler)


def test_a_failure_of_mypyc_leaves_the_core_interpreted(tmp_path, monkeypatch, capsys):
    (tmp_path / core.CORE).mkdir(parents=True)
    (tmp_path / core.CORE / "wrong.py").write_text("def (")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ACMOTION_STRICT_BUILD", raising=False)
    assert core.translate() == []
    assert "the core stays interpreted" in capsys.readouterr().err
    monkeypatch.setenv("ACMOTION_STRICT_BUILD", "1")
    with pytest.raises(SystemExit):
        core.translate()
