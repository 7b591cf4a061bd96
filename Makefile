# Needs Python 3.11 or later. `make demo PYTHON=python3.12` chooses another interpreter.
PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
export PATH := $(BIN):$(PATH)

.PHONY: demo install test lint models accuracy

demo: install
	$(BIN)/akn-annotator convert examples/pdfs -o out/demo/converted
	$(BIN)/akn-annotator annotate out/demo/converted -o out/demo/annotated
	$(BIN)/akn-annotator report out/demo/annotated -o out/demo/site
	$(BIN)/akn-annotator index out/demo/annotated -o out/demo/corpus.duckdb
	$(BIN)/akn-annotator awards out/demo/corpus.duckdb --limit 2
	@echo "Open out/demo/site/index.html, then follow docs/tutorial.md."

install: $(VENV)/.installed

test: $(VENV)/.installed-dev
	$(BIN)/pytest --numprocesses auto --dist loadfile

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# Rebuilds every shipped model from ../shared/data, or from the folder in DATA. Later models read the earlier ones.
models: install
	$(BIN)/python -m akn_taxonomies
	for models in roles amounts outcomes awards findings; do sh data/train-$$models.sh || exit 1; done

# Measures on ../shared, and rewrites the figures in docs/accuracy.md and the README. ARGS=--help lists the options.
accuracy: $(VENV)/.installed-dev
	$(BIN)/python -m benchmarks.accuracy $(ARGS)

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	$(BIN)/python -m compileall -q akn_annotator plugins schemas taxonomies
	touch $@

$(VENV)/.installed-dev: $(VENV)/.installed
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
