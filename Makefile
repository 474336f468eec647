PYTHON ?= python3
BIN = .venv/bin
# The two processes are the parallelism, so the libraries in each keep to one thread.
ONE_THREAD = OPENCV_FOR_THREADS_NUM=1 OPENBLAS_NUM_THREADS=1
IN_PARALLEL = --numprocesses 2 --dist loadgroup --no-loadscope-reorder

.PHONY: demo app assets test test-long test-browsers test-lowest test-accuracy test-wheel lint lint-page

demo: .venv/.product
	$(BIN)/akari solve samples/book.jpg

# The page as a static app that needs no server, in build/app. It needs Node.
app: .venv/.app
	$(BIN)/python -m tools.app

test: .venv/.test
	$(ONE_THREAD) $(BIN)/pytest $(IN_PARALLEL) -m "not browser and not long"

# Many spoiled pictures and typed texts, the training run, and workers and a server under strain.
test-long: .venv/.test
	$(ONE_THREAD) $(BIN)/pytest $(IN_PARALLEL) -m long

# The page, the viewfinder and the app. They need Node and Chromium, and some need Firefox and WebKit.
test-browsers: .venv/.test assets node_modules/.installed
	$(BIN)/pytest $(IN_PARALLEL) -m browser

# All that need no browser, on the lowest version of each dependency that pyproject.toml allows.
test-lowest: .venv/.product
	$(BIN)/pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv venv --quiet --allow-existing --python $(BIN)/python build/lowest
	$(BIN)/uv pip install --quiet --python build/lowest --resolution lowest-direct --editable ".[test]"
	$(ONE_THREAD) build/lowest/bin/pytest $(IN_PARALLEL) -m "not browser"

# A floor on reading: six boards in seven need no question, though some of these pictures have a spoiled clue.
# It needs Node, and the Debian packages in tools/generator/packages.txt.
test-accuracy: .venv/.test assets
	$(BIN)/python -m tools.accuracy --pictures 60 --seed 1 --least 0.85

# The wheel, installed by itself and run away from this folder.
test-wheel: .venv/.test
	$(BIN)/python -m tools.wheel

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-page: node_modules/.installed
	npm run --silent lint

# The icons and type faces that the generator draws with.
assets: tools/generator/node_modules/.installed

node_modules/.installed: package.json
tools/generator/node_modules/.installed: tools/generator/package.json
node_modules/.installed tools/generator/node_modules/.installed:
	cd $(@D)/.. && npm install --no-package-lock --no-audit --no-fund
	touch $@

.venv/.product: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/.app .venv/.test .venv/.dev: .venv/.%: .venv/.product
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[$*]"
	touch $@
