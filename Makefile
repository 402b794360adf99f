# Needs only Python 3.11+ and make. Choose the interpreter with PYTHON=/path/to/python.
CANDIDATES := $(or $(PYTHON),python3 python3.15 python3.14 python3.13 python3.12 python3.11 python)

# The project's conda environment is the active one that has halving installed.
ifneq ($(shell test -n "$$CONDA_PREFIX" && test -x "$$CONDA_PREFIX/bin/halving" && echo yes),)
PY := "$(CONDA_PREFIX)/bin/python"
READY :=
else
PY := .venv/bin/python
READY := .venv/ready
endif

.PHONY: help lab figures site test lint pytest nbval bench notebooks animation

help:
	@echo "make lab        open the tutorial in JupyterLab"
	@echo "make figures    run the notebooks and write figures/"
	@echo "make site       write the static site to site/. To publish it, add URL=https://... REPO=owner/name"
	@echo "make test       lint, type-check, test, and rerun the notebooks under nbval"
	@echo "make nbval      only rerun the notebooks, and compare their outputs"
	@echo "make bench      time the algorithms against plain baselines"
	@echo "make notebooks  refresh the outputs stored in the notebooks"
	@echo "make animation  redraw the README's GIF"

lab: $(READY)
	$(PY) -m halving lab notebooks

figures: $(READY)
	$(PY) -m halving figures --out figures

site: $(READY)
	@$(PY) -c "from importlib.metadata import version as v; [v(n) for n in 'furo hatchling myst-nb sphinx-mathjax-offline'.split()]" 2>/dev/null \
	    || $(PY) -m pip install --quiet --editable ".[site]"
	$(PY) docs/website/build.py $(if $(URL),--url "$(URL)") $(if $(REPO),--repo "$(REPO)")

test: $(READY)
	@$(MAKE) --no-print-directory --jobs 2 lint pytest

lint: $(READY)
	$(PY) -m ruff check src tests tools notebooks docs
	$(PY) -m ruff format --check src tests tools notebooks docs
	$(PY) -m mypy

pytest: $(READY)
	$(PY) -m pytest -n auto --maxprocesses 4 --nbval --nbval-current-env tests notebooks

nbval: $(READY)
	$(PY) -m pytest -n auto --maxprocesses 4 --dist loadfile --nbval --nbval-current-env notebooks

bench: $(READY)
	$(PY) tools/benchmarks/run.py
	$(PY) tools/benchmarks/wordle.py --only search

notebooks: $(READY)
	$(PY) tools/refresh_notebooks.py

animation: $(READY)
	$(PY) -c "import halving; halving.plots.use_style(); \
	    game = halving.plots.game(halving.classic_board(), 'Richard', animate=True); \
	    halving.save_figure(game, 'docs/faces.gif', dpi=150)"

.venv/ready: pyproject.toml
	@for python in $(CANDIDATES); do \
	    if "$$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then \
	        echo "Building .venv with $$("$$python" --version)"; \
	        "$$python" -m venv --clear .venv && exit 0; \
	        echo "Could not create .venv. On Debian or Ubuntu, install the python3-venv package." >&2; exit 1; \
	    fi; \
	done; \
	echo "Halving needs Python 3.11 or newer, and found none among: $(CANDIDATES)." >&2; \
	echo "Install it from python.org, or name yours: make PYTHON=/path/to/python" >&2; exit 1
	$(PY) -m pip install --quiet --editable ".[test]"
	@touch $@
