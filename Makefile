PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test bench docs format pins

demo: .venv/ready
	$(BIN)/heropoint demo

test: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python tests/chromium.py
	$(BIN)/pytest -q -n auto

bench: .venv/ready
	$(BIN)/python -m bench $(ONLY)

docs: .venv/ready
	$(BIN)/python tests/command_reference.py

format: .venv/ready
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

pins: .venv/ready
	$(BIN)/pip install -q uv
	$(BIN)/uv pip compile -q pyproject.toml --all-extras --group dev --group bench --universal \
		--python-version 3.11 --no-header --no-annotate -o requirements-dev.txt

.venv/ready: pyproject.toml requirements-dev.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q -r requirements-dev.txt
	$(BIN)/python -m pip install -q --no-deps -e .
	$(BIN)/python -m compileall -q src
	touch $@
