PYTHON ?= python3
WORKERS ?= 2
BIN := .venv/bin
# A file's tests stay in one process, so that its fixtures are made once. One thread each keeps the cores from thrashing.
PYTEST := PYTHONDONTWRITEBYTECODE= OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses $(WORKERS) --dist loadfile

.PHONY: install demo lint test test-all test-fast

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --constraint constraints.txt --editable '.[dev]'
	touch $@

demo: install
	$(BIN)/ivqa eval --model HuggingFaceTB/SmolVLM-256M-Instruct --limit 12 --out runs/demo

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

test-fast: lint
	$(PYTEST) tests -m "not slow"

test: lint
	$(BIN)/mypy
	$(PYTEST) -m "not exhaustive"

test-all: lint
	$(BIN)/mypy
	$(PYTEST)
