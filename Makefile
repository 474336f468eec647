PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test test-lowest lint

demo: .venv/.product
	$(BIN)/akari solve samples/book.jpg

test: .venv/.test
	$(BIN)/pytest

# The same tests, on the lowest version of each dependency that pyproject.toml allows.
test-lowest: .venv/.product
	$(BIN)/pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv venv --quiet --allow-existing --python $(BIN)/python build/lowest
	$(BIN)/uv pip install --quiet --python build/lowest --resolution lowest-direct --editable ".[test]"
	build/lowest/bin/pytest

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

.venv/.product: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/.test .venv/.dev: .venv/.%: .venv/.product
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[$*]"
	touch $@
