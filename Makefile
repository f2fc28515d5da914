PYTHON ?= python3
BIN := .venv/bin
BUILT_FROM := pyproject.toml setup.py tools/compiler_advice.py package.json \
	$(shell find src/acmotion/core -name '*.py') $(shell find src/acmotion/viewer/page -type f)

.PHONY: demo test lint bench clean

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

bench: .venv/installed .venv/tools
	$(BIN)/python -m benchmarks.run

clean:
	rm -rf .venv build dist node_modules src/acmotion/viewer/bundle src/acmotion/core/.built
	find src -name '*.so' -delete

$(BIN)/pip:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --upgrade 'pip>=25.1'

.venv/installed: $(BUILT_FROM) | $(BIN)/pip
	@echo "Compiling the engine; this takes a few minutes."
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/tools: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --group dev
	touch $@
