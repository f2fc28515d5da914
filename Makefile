PYTHON ?= python3
BIN := .venv/bin
RELEASE := .venv/release
BUILT_FROM := pyproject.toml setup.py tools/compiler_advice.py $(wildcard tools/building/*.py) package.json \
	$(shell find src/acmotion/core -name '*.py') $(shell find src/acmotion/viewer/page -type f)
WINDOWS := $(CURDIR)/build/windows
BUILD_WHEEL := ACMOTION_STRICT_BUILD=1 ZIG_GLOBAL_CACHE_DIR="$(CURDIR)/build/zig" \
	$(BIN)/python -m build --quiet

.PHONY: demo test lint bench wheels test-wine clean

demo: .venv/installed
	$(BIN)/acmotion demo

test: .venv/installed .venv/tools
	$(BIN)/pytest -n auto --dist loadfile
	ACMOTION_PURE=1 $(BIN)/pytest -n auto tests/scenario/test_conformance.py

lint: .venv/installed .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm run --silent check

bench: .venv/installed .venv/tools $(RELEASE)/installed
	$(BIN)/python -m compileall -q src  # as pip has done for the release
	$(BIN)/python -m benchmarks.run
	$(BIN)/python -m benchmarks.against_release $(RELEASE)/venv/bin/python
	$(BIN)/python -m benchmarks.tables $(RELEASE)/venv/bin/python

wheels: .venv/installed .venv/tools build/windows/python
	rm -rf dist
	$(BIN)/python -m tools.count_branches
	ACMOTION_ZIG_TARGET=$$(uname -m)-linux-gnu.2.17 $(BUILD_WHEEL)
	ACMOTION_ZIG_TARGET=x86_64-windows-gnu ACMOTION_WINDOWS_PYTHON="$(WINDOWS)/python" $(BUILD_WHEEL)

test-wine: .venv/installed .venv/tools build/windows/python
	tools/wine_tests.sh "$(WINDOWS)" dist/*-win_amd64.whl

clean:
	rm -rf .venv build dist node_modules src/acmotion/viewer/bundle src/acmotion/core/.built
	rm -f tools/building/branches.profdata
	find src -name '*.so' -delete

$(BIN)/pip:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --upgrade 'pip>=25.1'

.venv/installed: $(BUILT_FROM) | $(BIN)/pip
	@echo "Compiling the engine; this takes a minute or two."
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/tools: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --group dev
	touch $@

# Release 1.0.0, which the benchmarks are run against.
$(RELEASE)/installed: | $(BIN)/pip
	mkdir -p $(RELEASE)/source
	git archive 527b9f5 | tar -x -C $(RELEASE)/source
	$(PYTHON) -m venv $(RELEASE)/venv
	$(RELEASE)/venv/bin/pip install --quiet '$(RELEASE)/source[parquet]'
	touch $@

# The Windows wheel is built against this Python, and tested in it.
build/windows/python: | $(BIN)/pip
	micromamba create --quiet --yes --root-prefix "$(WINDOWS)/mamba" --prefix "$(WINDOWS)/python" \
		--platform win-64 --channel conda-forge \
		python=$$($(BIN)/python -c 'import sysconfig; print(sysconfig.get_python_version())') \
		|| { rm -rf $@; exit 1; }
