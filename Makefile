PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The release that the figures in docs/ were measured with. Any from 2.9 serves.
TORCH ?= torch==2.13.0

.PHONY: install demo templates test lint lint-js types layers benchmark

demo: $(VENV)/.base
	$(BIN)/gtl demo --out demo

install: $(VENV)/.dev

# After a change to a node's inputs or outputs, give COMFYUI, the address of a ComfyUI that runs this checkout.
templates: $(VENV)/.base
	$(BIN)/python -m template_source $(COMFYUI)

test: $(VENV)/.dev
	$(BIN)/python -m pytest --numprocesses 2 --dist loadgroup

benchmark: $(VENV)/.dev
	$(BIN)/python -m pip install --quiet numba
	PYTHONPATH=tests:tests/comfyui $(BIN)/python tests/benchmarks $(ONLY)

lint: types layers lint-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

# The linter finds a package by its folder's name, so it is given links under the names that the contracts use.
layers: $(VENV)/.dev
	mkdir -p $(VENV)/layers && ln -sfn "$(CURDIR)/training" $(VENV)/layers/gtl_training
	ln -sfn "$(CURDIR)/nodes" $(VENV)/layers/gtl_nodes
	PYTHONPATH=$(VENV)/layers $(BIN)/lint-imports --no-cache

lint-js: .js/node_modules/.package-lock.json
	cd .js && npm run --silent lint

.js/node_modules/.package-lock.json: .js/package-lock.json
	cd .js && npm ci --ignore-scripts --no-audit --no-fund

# ComfyUI imports the checkout as a package, so mypy must see it as one, under a name that is an identifier.
# The two runs share a cache, since most of their time goes to the same libraries.
types: export MYPY_CACHE_DIR := $(CURDIR)/.mypy_cache
types: $(VENV)/.dev
	mkdir -p $(VENV)/pack && ln -sfn "$(CURDIR)" $(VENV)/pack/gtl_pack
	cd $(VENV)/pack && ../bin/mypy --config-file gtl_pack/pyproject.toml -p gtl_pack.nodes -p gtl_pack.gtl_core
	$(BIN)/mypy --explicit-package-bases training template_source install.py docs/gallery.py

$(VENV)/.torch:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet "$(TORCH)"
	touch $@

$(VENV)/.base: pyproject.toml | $(VENV)/.torch
	$(BIN)/python -m pip install --quiet -e .
	touch $@

$(VENV)/.dev: pyproject.toml | $(VENV)/.torch
	$(BIN)/python -m pip install --quiet -e ".[dev,gl,usd,fbx,exr]"
	touch $@
