PYTHON ?= python3
BIN := .venv/bin

.PHONY: run setup test lint bench pictures

run: .venv/runtime.stamp
	@exec $(BIN)/python -m bot run

setup: .venv/dev.stamp

test: setup
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 8 --dist worksteal

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: setup
	$(BIN)/python -m benchmarks

pictures: setup
	$(BIN)/python art/render.py

.venv/runtime.stamp: requirements.txt pyproject.toml
	$(PYTHON) -c 'import sys; sys.exit("Dicedon needs Python 3.11 or later." if sys.version_info < (3, 11) else 0)'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --requirement requirements.txt --editable .
	touch $@

.venv/dev.stamp: requirements-dev.txt .venv/runtime.stamp
	$(BIN)/pip install --quiet --disable-pip-version-check --requirement requirements-dev.txt
	touch $@
