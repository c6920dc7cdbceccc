PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: demo test lint generated animation benchmark

demo: $(READY)
	$(BIN)/lifequilt generate gosper-gun -o out/gun.py
	$(BIN)/lifequilt evolve out/gun.py -n 30 --check

test: $(READY)
	$(BIN)/pytest -n auto

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# tiles/, the score tables in the docs, and a sample program of each new tile set.
generated: $(READY)
	$(BIN)/python tools/generated.py

animation: $(READY)
	$(BIN)/lifequilt evolve glider --tiles visible --edges torus --size 6x6 -n 23 --check \
		--gif docs/glider.gif --view source --width 846 --fps 3

benchmark: $(READY)
	$(BIN)/python benchmarks/run.py

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
