# With the conda environment of environment.yml active, its Python is used. Otherwise .venv/ is built on first use.
ifneq ($(wildcard $(CONDA_PREFIX)/bin/evalkit),)
BIN := $(CONDA_PREFIX)/bin
else
BIN := .venv/bin
INSTALLED := .venv/.installed
endif

PYTHON ?= $(firstword $(shell command -v python3.11) python3)
FROM_MIRROR = $(if $(MIRROR),--mirror '$(MIRROR)')

.PHONY: reproduce test lint paper ablation bench lock

reproduce: $(INSTALLED)
	$(BIN)/evalkit reproduce

test: $(INSTALLED)
	$(BIN)/python -m pytest -n auto --maxprocesses 4

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# An incomplete download (status 3) still gives the tables of what arrived, and then fails.
paper: $(INSTALLED)
	$(BIN)/evalkit fetch msqa $(FROM_MIRROR)
	$(BIN)/evalkit fetch msqa-runs $(FROM_MIRROR); status=$$?; \
	[ $$status = 0 ] || [ $$status = 3 ] || exit $$status; \
	$(BIN)/evalkit reproduce && exit $$status

ablation: $(INSTALLED)
	$(if $(MODEL),,$(error Name the model: make ablation MODEL=gpt-4o))
	$(BIN)/evalkit sweep notebooks/grids/chemo_ablation.yaml --model '$(MODEL)' $(ARGS)
	$(BIN)/evalkit reproduce

bench: $(INSTALLED)
	$(BIN)/python -m benchmarks.peers $(ARGS)

lock: $(INSTALLED)
	{ echo '# The exact versions behind the committed results, on Python 3.11. Written by `make lock`.'; \
	  $(BIN)/python -m pip freeze --exclude-editable; } > requirements.lock

.venv/.installed: pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --constraint requirements.lock --editable '.[dev]'
	touch $@
