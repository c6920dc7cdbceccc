PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
# The page's tests and linters need Node. Without it, those tests skip.
NODE := $(if $(shell command -v npm),node_modules/.package-lock.json)

.PHONY: demo test lint generated animation benchmark

demo: $(READY)
	$(BIN)/lifequilt generate gosper-gun -o out/gun.py
	$(BIN)/lifequilt evolve out/gun.py -n 30 --check
	$(BIN)/lifequilt page gosper-gun -o out/gun.html

# An editable install is not compiled, and the tests start the command many times.
test: $(READY) $(NODE)
	$(BIN)/python -m compileall -q generator
	$(BIN)/pytest -n auto

lint: $(READY) $(NODE)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent lint

# tiles/, the score tables in the docs, and a sample program of each new tile set.
generated: $(READY)
	$(BIN)/python tools/generated.py

animation: $(READY)
	$(BIN)/lifequilt evolve glider --tiles bold --edges torus --size 5x5 -n 19 --check \
		--gif docs/glider.gif --view source --fps 3

benchmark: $(READY) $(NODE)
	$(BIN)/python benchmarks/run.py

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent
