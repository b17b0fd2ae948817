# A target that needs them makes .venv and compiles the core first, if they are missing or stale.
#
#   make view [PATTERN=acorn]   open a pattern in a window
#   make test [ARGS="-k rle"]   run the tests
#   make test-windows           build for Windows, and run the tests under Wine (Debian, micromamba)
#   make test-arm               build for Arm Linux, and test the core and the formats under qemu (Debian)
#   make docs                   build the manual as a site, in build/site; a broken link fails it
#   make lint                   check style, types and the direction of imports
#   make lint-ci                check the GitHub workflow and the scripts in .ci (micromamba)
#   make bench [ARGS=...]       run the benchmarks against their targets; a whole run writes docs/performance.md
#   make bench FOLDER=large     the same, with Gemini and the 0hd Demonoid from that folder
#   make sanitize               run the tests of the core under ThreadSanitizer and AddressSanitizer (GCC, Linux)
#   make fuzz [SECONDS=60]      fuzz each parser against an AddressSanitizer build (Clang, Linux)
#   make build                  only get ready

PYTHON ?= python3
PATTERN := patterns/gosper.rle
ARGS :=
FOLDER :=
SECONDS := 60

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
INSTALLED := .venv/.installed
COMPILED := .venv/.compiled

# Left alone, pip compiles in a temporary folder with a temporary Cython, and the first edit to the core would
# then compile all of it again.
SETUPTOOLS_CONFIG := .venv/setuptools.cfg
SHARE_BUILD := DIST_EXTRA_CONFIG=$(SETUPTOOLS_CONFIG)

# Python on one of those copies. -P keeps the checkout off the path, and the sanitizers need fixed addresses.
SANITIZED = PYTHONPATH=$(CURDIR)/build/sanitized-$(1) OPENBLAS_NUM_THREADS=1 setarch -R \
    env LD_PRELOAD=$$(gcc -print-file-name=lib$(2).so) $(BIN)/python -P
THREAD_TESTS := tests/core/recursion/test_threads.py \
    tests/engine/streams/test_exactness.py::test_callers_helpers_cancels_and_collections_all_at_once \
    tests/engine/tiles/test_against_the_oracle.py::test_threads_give_the_cells_that_the_tree_gives \
    tests/engine/tiles/test_against_the_oracle.py::test_callers_helpers_cancels_and_collections_all_at_once
# A sanitizer's own memory would spoil the counts and limits in test_system_memory.py.
CORE_TESTS := tests/core tests/engine tests/algebra tests/soups/test_quick_census.py \
    tests/analysis/identify/test_traits.py tests/analysis/find/test_find.py tests/building/test_gliders.py \
    --ignore tests/core/store/test_system_memory.py

.PHONY: build view test test-windows test-arm lint lint-ci docs bench sanitize fuzz

# The shell compares the times, because make reads them before the install has had its turn. A folder's own
# time counts too: it changes when a compiled module is deleted.
build: $(INSTALLED)
	@if [ ! -e $(COMPILED) ] || \
	    [ -n "$$(find setup.py hashlife/core -name __pycache__ -prune -o -newer $(COMPILED) -print)" ]; then \
	    echo "Compiling what has changed in the core."; \
	    $(SHARE_BUILD) $(BIN)/python setup.py --quiet build_ext --inplace && touch $(COMPILED); \
	fi
	@$(BIN)/python -m compileall -q hashlife frontends # as pip does for any install but an editable one

view: build
	$(BIN)/hashlife-view "$(PATTERN)"

test: build
	$(BIN)/pytest --numprocesses auto --maxprocesses 8 --dist worksteal $(ARGS)

test-windows test-arm:
	.ci/$@ $(ARGS)

lint: build
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

docs: build
	$(BIN)/zensical build --strict --clean

lint-ci: build/linters
	PATH="$(CURDIR)/$</bin:$$PATH" actionlint
	$</bin/shellcheck --severity warning .ci/*

build/linters:
	micromamba create --quiet --yes --prefix "$(CURDIR)/$@" --channel conda-forge actionlint shellcheck

bench: build
	$(BIN)/pytest -s benchmarks $(if $(FOLDER),--folder="$(FOLDER)") $(ARGS)

sanitize: build/sanitized-thread build/sanitized-address
	TSAN_OPTIONS=halt_on_error=1 $(call SANITIZED,thread,tsan) -m pytest -s $(THREAD_TESTS) $(ARGS)
	ASAN_OPTIONS=detect_leaks=0 $(call SANITIZED,address,asan) -m pytest -s $(CORE_TESTS) $(ARGS)

fuzz: build/sanitized-fuzzer
	$(INSTALL) atheris
	for parser in pattern rule rule_file count; do \
	    mkdir -p build/corpus/$$parser && \
	    PYTHONPATH=$(CURDIR)/$<:tests/fuzz:tests ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=64 setarch -R \
	    env LD_PRELOAD=$$($(BIN)/python -c 'import atheris; print(atheris.path())')/asan_with_fuzzer.so \
	    $(BIN)/python -P tests/fuzz/run.py $$parser -max_total_time=$(SECONDS) -max_len=1024 -timeout=30 \
	        -rss_limit_mb=3000 -dict=tests/fuzz/words.dict -artifact_prefix=build/$$parser- build/corpus/$$parser \
	        $$([ $$parser = pattern ] && echo tests/cases) \
	        $$([ $$parser = rule_file ] && echo tests/cases/rules) || exit; \
	done

# A copy of the package, compiled with that sanitizer.
build/sanitized-thread: COMPILER := HASHLIFE_SANITIZER=thread
build/sanitized-address: COMPILER := HASHLIFE_SANITIZER=address
build/sanitized-fuzzer: COMPILER := HASHLIFE_SANITIZER=address,fuzzer-no-link CC=clang
build/sanitized-thread build/sanitized-address build/sanitized-fuzzer: build FORCE
	mkdir -p $@
	tar --create --exclude '*.so' hashlife frontends patterns setup.py pyproject.toml README.md LICENSE | tar --extract -C $@
	cd $@ && $(COMPILER) $(CURDIR)/$(BIN)/python setup.py --quiet build_ext --inplace
	PYTHONPATH=$(CURDIR)/$@ $(BIN)/python -P -c "import importlib.util as u; assert '$@' in u.find_spec('hashlife').origin"

FORCE:

# An editable install compiles the core in place, so it brings both stamps up to date.
$(INSTALLED): pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@echo "Installing the dependencies and compiling the core. This takes a minute or two."
	@printf '[build_ext]\nbuild_lib = build/compiled\n' > $(SETUPTOOLS_CONFIG)
	$(INSTALL) --upgrade pip setuptools Cython
	PYTHONWARNINGS=ignore:Editable $(SHARE_BUILD) $(INSTALL) --no-build-isolation --editable ".[dev]"
	@$(BIN)/python -m compileall -q hashlife/core  # or the first import would make its folders look changed
	@touch $@ $(COMPILED)
