PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: install demo test lint check-install

install: .venv/installed

.venv/installed: setup.cfg constraints.txt
	$(PYTHON) -m venv .venv
	@echo "Installing into .venv. The first time, this takes a few minutes."
	$(INSTALL) --editable '.[dev]'
	$(INSTALL) --editable '.[paths]' || echo "The paths extra did not build, so raw text cannot be parsed or aligned."
	touch $@

demo: install
	@$(BIN)/python examples/demo.py

# One thread a worker: the test models are too small to gain from more.
test: install
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy

check-install: install
	bash .ci/check-install wheel
	bash .ci/check-install git
