PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test lint

demo: .venv/.product
	$(BIN)/akari solve samples/book.jpg

test: .venv/.test
	$(BIN)/pytest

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
