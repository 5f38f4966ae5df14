# Every target sets up what it needs. The compilers and Node come from environment.yml, into .toolchain/.
SHELL := bash
.SHELLFLAGS := -eo pipefail -c
.DELETE_ON_ERROR:

TOOLCHAIN := $(or $(realpath .toolchain),$(CURDIR)/.toolchain)
SYSTEM_PATH := $(PATH)
export PATH := $(TOOLCHAIN)/bin:$(CURDIR)/node_modules/.bin:$(PATH)
export TOPOPRINT_SHARED ?= ../shared
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
NATIVE_OPTIONS := -G Ninja -DCMAKE_CXX_COMPILER="$(TOOLCHAIN)/bin/clang++" -DCMAKE_PREFIX_PATH="$(TOOLCHAIN)" \
	-DTOPOPRINT_TOOLCHAIN="$(TOOLCHAIN)"
PYTHON := $(TOOLCHAIN)/bin/python3.12
PYTHON_OPTIONS := -DTOPOPRINT_BUILD_PYTHON=ON -DPython_EXECUTABLE="$(PYTHON)"

CPP_FILES = $(shell find core wasm/bindings python/bindings tests -name '*.cpp' -o -name '*.hpp')
FINGERPRINT_SETS := fvc2000_db1_b fvc2000_db3_b fvc2002_db1_b fvc2002_db3_b fvc2002_db4_b fvc2004_db1_b neurotech_uareu

.PHONY: build native wasm python site demo browsers test test-sanitize test-packaging lint format bench fuzz archive models robustness samples clean

build: native site

native: build/native/build.ninja
	@echo "Compiling the tool: about 3 minutes on two cores the first time."
	cmake --build build/native -j $(JOBS) --target topoprint_cli

wasm: build/wasm/build.ninja node_modules/.package-lock.json
	@echo "Compiling the library to WebAssembly: about 3 minutes on two cores the first time."
	cmake --build build/wasm -j $(JOBS) --target topoprint_wasm topoprint_matching_wasm
	rm -rf wasm/dist
	tsc -p wasm
	rolldown -c wasm/rolldown.config.ts
	cp wasm/generated/*.wasm wasm/dist/

python: build/native/build.ninja
	cmake -B build/native $(PYTHON_OPTIONS) -DTOPOPRINT_PYTHON_DIR="$(CURDIR)/build/python"
	cmake --build build/native -j $(JOBS) --target topoprint_python_stub

site: wasm
	@echo "Bundling the site: a few seconds."
	vite build web

demo: site
	@echo "Serving the site. Open the address below, and press Ctrl-C to stop."
	vite preview web

browsers: node_modules/.package-lock.json
	@scripts/fetch-browsers "$(TOOLCHAIN)"

test: browsers build python .torch/.ready
	cmake --build build/native -j $(JOBS)
	ctest --test-dir build/native -j $(JOBS) --output-on-failure
	@awk '/^\[  SKIPPED \] [0-9]+ test/ { n += $$4 } END { print n + 0, "C++ tests were skipped for lack of data." }' \
		build/native/Testing/Temporary/LastTest.log
	"$(PYTHON)" -m pytest -q
	vitest run --exclude 'tests/packaging/**'

# With the system's own compiler and libraries, which .ci/run lists.
test-sanitize: export PATH := $(SYSTEM_PATH)
test-sanitize:
	cmake -S . -B build/sanitize -G Ninja -DCMAKE_CXX_COMPILER=g++ -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="-Og -g1" \
		-DTOPOPRINT_SANITIZE=ON -DTOPOPRINT_BUILD_TESTS=ON
	cmake --build build/sanitize -j $(JOBS)
	ctest --test-dir build/sanitize -j $(JOBS) --output-on-failure

test-packaging: browsers archive wasm
	vitest run --no-file-parallelism tests/packaging

# clang-tidy reads each file's flags from the build that compiles it.
lint: wasm python
	@clang-format --dry-run --Werror $(CPP_FILES)
	biome ci
	tsc -p web
	ruff check
	ruff format --check
	mypy
	cmake -S . -B build/lint $(NATIVE_OPTIONS) -DTOPOPRINT_BUILD_TESTS=ON -DTOPOPRINT_BUILD_BENCHMARKS=ON \
		-DTOPOPRINT_BUILD_FUZZERS=ON $(PYTHON_OPTIONS)
	run-clang-tidy -quiet -j $(JOBS) -p build/lint '$(CURDIR)/(core|python|tests)/'
	run-clang-tidy -quiet -j $(JOBS) -p build/wasm '$(CURDIR)/wasm/' \
		$$(printf ' -extra-arg=%s' $$(em++ --cflags -fwasm-exceptions -msimd128))

format: node_modules/.package-lock.json
	@clang-format -i $(CPP_FILES)
	biome check --write
	ruff format

bench: build python .peers/.ready
	cmake -B build/native -DTOPOPRINT_BUILD_BENCHMARKS=ON
	cmake --build build/native -j $(JOBS) --target topoprint_bench
	PYTHONPATH="$(CURDIR)/build/python" .peers/bin/python tests/bench/run.py $(BENCH)

archive: native
	cpack --config build/native/CPackConfig.cmake -B build

models: native
	build/native/topoprint train $(addprefix $(TOPOPRINT_SHARED)/data/,$(FINGERPRINT_SETS)) \
		--iris $(TOPOPRINT_SHARED)/data/iitd_normalized --iris-identities 1-112 -o datasets/models/default.json

# PICTURES names more folders of images that show no finger.
robustness: build/native/build.ninja
	cmake --build build/native -j $(JOBS) --target robustness_rates
	build/native/tests/robustness_rates $(addprefix $(TOPOPRINT_SHARED)/data/,$(FINGERPRINT_SETS)) \
		--not-fingers $(TOPOPRINT_SHARED)/data/iitd_eyes $(PICTURES)

samples: native
	rm -rf datasets/samples/*/
	build/native/topoprint synth datasets/samples/prints --identities 10 --impressions 3
	build/native/topoprint synth datasets/samples/photos --photos --identities 1 --impressions 2 --skin 0.3 --quality 0.9 \
		--width 540 --height 720
	build/native/topoprint synth datasets/samples/irises --identities 4 --impressions 3 --iris
	build/native/topoprint synth datasets/samples/eyes --identities 3 --impressions 2 --eyes

clean:
	rm -rf build wasm/dist wasm/generated web/dist

# Set-up

build/native/build.ninja: | .toolchain/.ready
	cmake -S . -B build/native $(NATIVE_OPTIONS) -DTOPOPRINT_BUILD_TESTS=ON

build/wasm/build.ninja: | .toolchain/.ready
	emcmake cmake -S . -B build/wasm -G Ninja -DTOPOPRINT_TOOLCHAIN="$(TOOLCHAIN)"

node_modules/.package-lock.json: package-lock.json | .toolchain/.ready
	@echo "Installing the JavaScript tools into node_modules/: a few seconds."
	npm ci --ignore-scripts

# After a change to environment.yml, delete .toolchain and build.
.toolchain/.ready:
	@echo "Installing the compilers and Node into .toolchain/: a download of about 650 MB, once."
	scripts/create-environment environment.yml "$(TOOLCHAIN)"
	touch $@

# Only one example's test needs PyTorch.
.torch/.ready:
	scripts/create-environment tests/python/torch.yml "$(CURDIR)/.torch"
	touch $@

.peers/.ready:
	scripts/create-environment tests/bench/peers.yml "$(CURDIR)/.peers"
	touch $@

# Fuzzing

FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?= decode npy wsq model folds persistence lists template volume diagram

fuzz: | .toolchain/.ready
	cmake -S . -B build/fuzz $(NATIVE_OPTIONS) -DCMAKE_CXX_FLAGS_RELEASE="-O1 -gline-tables-only" \
		-DTOPOPRINT_SANITIZE=ON -DTOPOPRINT_BUILD_FUZZERS=ON -DTOPOPRINT_BUILD_CLI=OFF
	cmake --build build/fuzz -j $(JOBS)
	build/fuzz/tests/fuzz/write_seeds build/fuzz/corpus
	for target in $(FUZZ_TARGETS); do \
		build/fuzz/tests/fuzz/$${target}_fuzz build/fuzz/corpus/$$target -artifact_prefix=build/fuzz/$$target- \
			-max_total_time=$(FUZZ_SECONDS) -max_len=8192 -timeout=120 -rss_limit_mb=3072 \
			-entropic_scale_per_exec_time=1 -print_final_stats=1; \
	done
