PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
# One thread a worker: the test models are too small to gain from more.
PYTEST = OMP_NUM_THREADS=1 $(1)/bin/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(PYTEST_OPTIONS)

.PHONY: install demo test test-oldest encoders lint check-install

install: .venv/installed

.venv/installed: setup.cfg constraints.txt
	$(PYTHON) -m venv .venv
	@echo "Installing into .venv. The first time, this takes a few minutes."
	$(INSTALL) --editable '.[dev]'
	$(INSTALL) --editable '.[paths]' || echo "The paths extra did not build, so raw text cannot be parsed or aligned."
	touch $@

demo: install
	@$(BIN)/python examples/demo.py

test: install
	$(call PYTEST,.venv)

# Tests download nothing, and skip the shipped models' answers until this has fetched their encoders (2.4 GB).
encoders: install
	$(BIN)/lexrel classify dog perro
	$(BIN)/lexrel classify dog perro --model small

.venv-oldest/installed: setup.cfg
	$(PYTHON) -m venv --clear .venv-oldest
	sed -nE 's/^ +([a-z0-9-]+)>=([0-9.]+).*/\1==\2.*/p' setup.cfg > .venv-oldest/constraints.txt
	.venv-oldest/bin/python -m pip install --quiet --constraint .venv-oldest/constraints.txt --editable '.[test,paths]'
	touch $@

test-oldest: .venv-oldest/installed
	$(call PYTEST,.venv-oldest)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy

check-install: install
	bash .ci/check-install wheel
	bash .ci/check-install git
