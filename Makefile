PYTHON ?= python3

BIN := .venv/bin
INSTALLED := .venv/.installed
LOCALRUN := exec $(BIN)/python -m localrun

# Without bytecode, each of Airflow's tasks would compile its libraries again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: wordnet wikipedia up demo colleague cluster on-cluster test pytest lint chromium benchmark requirements

# Paths reach the shell through the environment, so spaces and quotes in them are safe.
REFRESH_OPTIONS = $(if $(WORDS),--words "$$WORDS") $(if $(RECIPE),--recipe "$$RECIPE")

wordnet: $(INSTALLED)
	@$(LOCALRUN) wordnet $(if $(CORPUS),--corpus "$$CORPUS") $(REFRESH_OPTIONS)

wikipedia: $(INSTALLED)
	@$(LOCALRUN) wikipedia $(REFRESH_OPTIONS)

up: $(INSTALLED)
	@$(LOCALRUN) up --port "$(or $(PORT),8080)" --editors "$$EDITORS" --viewers "$$VIEWERS"

demo: $(INSTALLED)
	@$(LOCALRUN) demo --port "$(or $(PORT),8081)"

colleague: $(INSTALLED)
	@$(LOCALRUN) colleague "$$LOGIN" "$$ROLE"

cluster: .venv/.cluster
	@$(LOCALRUN) cluster --port "$(or $(PORT),8080)"

# As it was typed: make would expand a dollar sign.
on-cluster: export TYPED := $(value COMMAND)
on-cluster: .venv/.cluster
	@$(LOCALRUN) on-cluster "$$TYPED"

test:
	@$(MAKE) --no-print-directory --jobs 2 lint pytest

# One worker more than two cores, since the Airflow tests often wait.
pytest: $(INSTALLED) chromium
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses $(or $(WORKERS),3) \
		--dist loadgroup --no-loadscope-reorder --durations 10

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# The tests of the crawler's scrolling and of the pages drive a real browser.
chromium:
	@if ! command -v "$${FILWORDNET_CHROMEDRIVER:-chromedriver}" >/dev/null; then \
		if [ "$$(id -u)" != 0 ]; then sudo="sudo -n"; fi; \
		$$sudo apt-get update -qq && $$sudo env DEBIAN_FRONTEND=noninteractive \
			apt-get install -qq --no-install-recommends chromium chromium-driver >/dev/null \
		|| echo "The browser tests will fail: install chromium and chromium-driver," \
			"or set FILWORDNET_CHROMIUM and FILWORDNET_CHROMEDRIVER."; \
	fi

benchmark: $(INSTALLED)
	$(BIN)/python -m benchmarks.speed --shared "$${SHARED:-../shared}" $(if $(ONLY),--only "$$ONLY")

requirements: | $(BIN)/uv
	@echo torch==2.13.0 | $(call pin,requirements.txt,--extra airflow --extra dev)
	@cat requirements.txt | $(call pin,deploy/requirements.txt,--extra cluster)

# Pins some extras into a file, within the constraints on standard input.
# torch pins its own CUDA libraries, and a CPU build needs none, so they are left out.
pin = $(BIN)/uv pip compile pyproject.toml $(2) --constraints - \
		--universal --python-version 3.11 --no-header --no-annotate --quiet -o $(1) \
	&& { echo '\# Made from pyproject.toml by `make requirements`.'; \
		grep -Ev '^(cuda-|nvidia-|triton=)' $(1); } > $(1).tmp \
	&& mv $(1).tmp $(1)

.venv/.cluster: deploy/requirements.txt $(INSTALLED)
	grep -v '^torch==' $< | $(BIN)/uv pip install --quiet --python $(BIN)/python --no-deps -r -
	touch $@

# uv is quicker, but pip installs torch: it honours a machine's own choice of CPU or CUDA build.
$(INSTALLED): requirements.txt pyproject.toml | $(BIN)/uv
	grep -v '^torch==' requirements.txt \
		| $(BIN)/uv pip install --quiet --python $(BIN)/python --no-deps -r - -e .
	$(BIN)/python -m pip install --quiet --no-compile $$(grep '^torch==' requirements.txt)
	touch $@

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' \
		|| { echo "FilWordNet needs Python 3.11 to 3.13. Name one: make PYTHON=python3.11"; exit 1; }
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv
