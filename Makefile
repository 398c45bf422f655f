PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: demo quick test lint mutants reference performance leapers

demo: $(VENV)/.base
	$(BIN)/crossleap check

quick: $(VENV)/.test
	$(BIN)/python -m pytest --numprocesses 2 --dist worksteal --quiet -m 'not slow'

test: $(VENV)/.test
	$(BIN)/python -m pytest --numprocesses 2 --dist worksteal

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict crossleap backends verifier cli.py benchmarks docs
	$(BIN)/lint-imports

# The solvers' worker processes must import the changed copy too.
mutants: $(VENV)/.mutants
	mkdir -p mutants
	PYTHONPATH=$(CURDIR)/mutants $(BIN)/mutmut run
	$(BIN)/mutmut results

reference: $(VENV)/.base
	$(BIN)/python docs/make_reference.py >docs/reference.md

performance: $(VENV)/.peers
	$(BIN)/python benchmarks/performance.py --write

leapers: $(VENV)/.base
	$(BIN)/python benchmarks/leapers.py

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

$(VENV)/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable ".[$*]"
	touch $@
