ifeq ($(OS),Windows_NT)
PYTHON ?= py
BIN := .venv/Scripts
else
# The system's own, if it will do. One built without optimisations, as by pyenv, is far slower.
WILL_DO = import ensurepip, sys; assert sys.version_info >= (3, 11); print(sys.executable)
PYTHON ?= $(shell /usr/bin/python3 -c '$(WILL_DO)' 2>/dev/null || echo python3)
BIN := .venv/bin
endif
INSTALL := $(BIN)/python -m pip install --quiet --constraint requirements.lock --editable
SCRIPTS = $(shell find emperor_site accounts games -name '*.ts' -o -name '*.tsx')
SCRIPT_TESTS = $(wildcard tests/scripts/*.ts)
STYLES = $(shell find emperor_site accounts games -name '*.css' -not -path '*/built/*')
DENO_RUN = $(BIN)/deno run --quiet --allow-all --frozen -c .deno.json
BUILD_PAGES = $(DENO_RUN) .pages/build.ts
LOCALE = emperor_site/locale
OWN_OR_NO_DATABASE = tests/engine tests/solver tests/services tests/release/test_first_backup.py \
	tests/release/test_upgrade.py \
	$(patsubst %,tests/site/test_%.py,checkpoints commands demo example fuzz install maintenance)
# More processes than two cores have, since some tests only wait. With more cores, raise them.
WORKERS ?= 4
BROWSERS ?= 3
# At the lowest priority, or the servers' side processes would get no CPU.
PYTEST = nice -n 19 $(BIN)/pytest --dist loadgroup $(LEAVE_OUT)
LEAVE_OUT = -m "not slow" --ignore=tests/services
# Each test process would compile all the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run dev test test-all test-python test-browser test-scripts test-postgresql test-engines bench check pages messages format lock

run: .venv/has-emperor  ## Serve the site. For options: make run ARGS="--host 0.0.0.0"
	$(BIN)/emperor serve $(ARGS)

dev .dev/demo.txt: export EMPEROR_DATA_DIR = .dev
# A reload would wait for the search that fills the pool of deals.
dev: export EMPEROR_POOL = 0
dev: .venv/has-test .dev/demo.txt  ## Serve a demo site that reloads when a file is saved.
	@$(BIN)/emperor migrate --verbosity 0
	@grep -E 'Username|Password' .dev/demo.txt
	@$(DENO_RUN) .pages/watch.ts .dev/dev-static/built & trap "kill $$! 2>/dev/null" EXIT INT TERM; \
	$(BIN)/python manage.py runserver $(ARGS)

.dev/demo.txt: | .venv/has-test
	@echo "Making a demo site in .dev. This is done once."
	@demo=$$($(BIN)/emperor demo) && echo "$$demo" > $@

# Side by side, so that each suite has the cores while the other waits.
test: WORKERS = 2
test: BROWSERS = 2
test: .venv/has-test  ## Run all but the slow tests.
	export TEST_RUN_FOLDER=$$(mktemp -d); trap 'rm -rf "$$TEST_RUN_FOLDER"' EXIT; \
	$(MAKE) --jobs --no-print-directory WORKERS=$(WORKERS) BROWSERS=$(BROWSERS) \
		test-scripts test-python test-browser

test-all:  ## Run every test: the slow ones too, in three browsers, and on both databases.
	$(MAKE) --no-print-directory test LEAVE_OUT=
	$(MAKE) --no-print-directory test-engines test-postgresql LEAVE_OUT=

test-python: .venv/has-test  ## Test the engine, the solver and the server.
	$(PYTEST) -n $(WORKERS)

test-browser: .venv/has-test  ## Test the pages in Chromium, against a real server.
	$(PYTEST) -n $(BROWSERS) tests/browser

test-engines: .venv/has-engines  ## Play a short race in Firefox and in WebKit.
	xvfb-run --auto-servernum $(BIN)/pytest tests/engines

test-scripts: .venv/has-test  ## Test the page's logic that needs no page.
	$(BIN)/deno test --quiet --no-check --allow-read --allow-run -c .deno.json tests/scripts

test-postgresql: .venv/has-test  ## Run the tests that share a database again, on PostgreSQL and Redis.
	$(BIN)/python -m tests.services.run $(PYTEST) -n $(WORKERS) \
		$(addprefix --ignore=,$(OWN_OR_NO_DATABASE))

check: .venv/has-check  ## Lint, and check types, imports, formatting and browsers' support.
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tests.api_types > .api-types.d.ts
	$(BIN)/deno check --quiet -c .deno.json .api-types.d.ts $(SCRIPTS)
	$(BIN)/deno lint -c .deno.json $(SCRIPTS) $(SCRIPT_TESTS) .pages/*.ts
	$(BIN)/deno fmt --check -c .deno.json $(SCRIPTS) $(SCRIPT_TESTS) $(STYLES) .pages/*.ts
	$(BUILD_PAGES) --check
	@kept=$$(mktemp -d); cp -R $(LOCALE)/. $$kept; trap 'cp -R $$kept/. $(LOCALE); rm -r $$kept' EXIT; \
	$(MAKE) --silent messages || exit; \
	diff -rq -x '*.mo' $(LOCALE) $$kept || { echo '$(LOCALE) is stale. Run `make messages`.'; exit 1; }

pages: .venv/has-test  ## Build the pages' scripts and styles again, after a change to their sources.
	$(BUILD_PAGES)

# Without line numbers or a date, a catalogue changes only when a message does.
messages: .venv/has-emperor  ## Bring the catalogues up to date, and compile them. Needs gettext.
	$(BIN)/python -m django makemessages --settings tests.settings --all --keep-pot --no-wrap \
		--no-obsolete --add-location file --extension py,html,txt,svg \
		$(addprefix --ignore ,tests migrations frontend static docs dist test-results)
	for file in $(LOCALE)/*/LC_MESSAGES/djangojs.po; do \
		msgmerge --quiet $$file $(LOCALE)/djangojs.pot | msgattrib --no-obsolete --no-wrap -o $$file; \
	done
	for file in $(LOCALE)/*.pot $(LOCALE)/*/LC_MESSAGES/*.po; do \
		sed -i.dated '/^"POT-Creation-Date:/d' $$file && rm $$file.dated; \
	done
	for file in $(LOCALE)/*/LC_MESSAGES/*.po; do msgfmt --check-format $$file -o $${file%.po}.mo || exit; done

bench: .venv/has-bench  ## Measure the server beside the textbook design. For a part: ARGS=latency
	$(BIN)/emperor bench $(ARGS)

format: .venv/has-check  ## Format the Python, JavaScript and CSS, and update the bundles and catalogues.
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(BIN)/deno fmt -c .deno.json $(SCRIPTS) $(SCRIPT_TESTS) $(STYLES) .pages/*.ts
	$(MAKE) --silent pages messages

lock: .venv/has-check  ## Pin the dependencies again. For newer ones: make lock ARGS=--upgrade
	$(BIN)/uv pip compile pyproject.toml --quiet --all-extras --universal --python-version 3.11 \
		--no-annotate --custom-compile-command "make lock" --output-file requirements.lock $(ARGS)

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/has-emperor: pyproject.toml requirements.lock | .venv/pyvenv.cfg
	$(INSTALL) .
	@touch $@

.venv/has-%: pyproject.toml requirements.lock | .venv/pyvenv.cfg
	$(INSTALL) ".[$*]"
	@touch $@
