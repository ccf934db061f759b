# "make solve" solves the whole game, "make proof" proves it a draw too, and "make test" runs the tests. They need only Go.

VERSION := $(shell sed -n 's/^const version = "\(.*\)"/\1/p' cmd/morris/version.go)
GO_VERSION := $(shell sed -n 's/^go \([0-9]*\.[0-9]*\).*/\1/p' go.mod)
PREFIX ?= $(HOME)/.local
# MORRIS_DB is the folder of the whole standard game, for "make test-full". It is not exported,
# as morris would take it for the default database under every rule set.
MORRIS_DB ?= $(or $(MORRIS_HOME),$(HOME)/.morris)/standard
export CGO_ENABLED = 0

BUILD = go build -trimpath -ldflags '-s -w'
WASM = sh cmd/internal/wasm/compile.sh
SITE = cmd/internal/site
# The browser tests are a module of their own, which "./..." does not reach.
BROWSER_TESTS = cmd/internal/web/browser
PLATFORMS = linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64

# Debian's packages of NumPy and the build tools serve this Python. A wheel suits any other.
PYTHON ?= /usr/bin/python3

.PHONY: need-go worker build solve proof lean theorem install lib wheel npm test test-site test-lib test-npm test-lean test-full test-race test-arm64 test-slurm bench bench-site dist $(PLATFORMS) clean

build: worker
	$(BUILD) -tags site -o bin/ ./cmd/morris

# A Go that is too old for go.mod, and cannot fetch a newer one, fails to list the module.
need-go:
	@go list -m >/dev/null 2>&1 || { echo "Morris needs Go $(GO_VERSION) or later, from https://go.dev/dl. The path has: $$(GOTOOLCHAIN=local go version 2>/dev/null || echo no Go)" >&2; exit 1; }
worker lib wheel npm test test-race test-arm64 bench bench-site: need-go

# Morris in WebAssembly, which the tag "site" embeds for "morris site".
worker:
	$(WASM) ./$(SITE)/worker $(SITE)/compiled

solve: build
	bin/morris solve $(FLAGS)

# Solves the game, extracts a certificate of its value, and checks that from the rules alone. FLAGS, such as --men 5, go to the first two.
PROOF ?= build/game.proof
proof: solve
	mkdir -p '$(dir $(PROOF))'
	bin/morris prove $(FLAGS) --force --out '$(PROOF)'
	bin/morris prove --check '$(PROOF)'

# The proofs in Lean, and the checker that they are about.
lean:
	@command -v lake >/dev/null || { echo 'This needs Lean 4.33 on the PATH. Install it with elan (https://lean-lang.org/install), or with:' && \
		echo '    micromamba create -p ~/lean -c conda-forge lean4=4.33.0 && export PATH=~/lean/bin:$$PATH' && exit 1; } >&2
	cd lean && lake build

# "make proof" with the verified checker. Naming the rules makes morris refuse a database of others.
FOR_LEAN = go run -trimpath ./db/proof/internal/lean
theorem: GAME = $(if $(findstring --rules,$(FLAGS)),,--rules standard) $(FLAGS)
theorem: need-go
	@game=$$($(FOR_LEAN) game $(FLAGS)) && printf 'The game: men = %s, safe-mills = %s, double-capture = %s\n' $$game
	$(MAKE) lean build
	bin/morris solve $(GAME)
	mkdir -p '$(dir $(PROOF))'
	bin/morris prove $(GAME) --force --out '$(PROOF)'
	$(FOR_LEAN) tables '$(PROOF)' '$(PROOF).tables'
	cd lean && lake env lean Summary.lean
	lean/.lake/build/bin/check $$($(FOR_LEAN) game $(FLAGS)) '$(PROOF).tables'
	@rm '$(PROOF).tables'

install: worker
	$(BUILD) -tags site -o '$(PREFIX)/bin/' ./cmd/morris

# The C library, and its example. They need a C compiler. Our header replaces the one that cgo writes.
lib:
	CGO_ENABLED=1 $(BUILD) -buildmode=c-shared -o build/c/libmorris.so ./lib
	rm -f build/c/libmorris.h
	cp lib/morris.h build/c/
	$(CC) -std=c99 -Wall -Wextra -pedantic -Werror -o build/c/probe lib/example/probe.c -Ibuild/c -Lbuild/c -lmorris '-Wl,-rpath,$(CURDIR)/build/c'

# The Python package, with the program in it. Setuptools would add whatever an earlier build left in build/lib.
wheel:
	rm -rf build/lib build/lib.* dist/morris_solver-*.whl
	$(PYTHON) -m pip wheel --quiet --no-deps --no-build-isolation --wheel-dir dist .

# The JavaScript package. It needs npm, which fetches nothing.
npm:
	rm -rf build/npm dist/morris-solver-*.tgz
	mkdir -p dist
	$(WASM) ./cmd/internal/wasm/library build/npm
	cp js/package.json js/index.js js/index.d.ts LICENSE build/npm/
	cp docs/guide/javascript.md build/npm/README.md
	cd build/npm && npm pkg set version=$(VERSION) && npm pkg delete private devDependencies && npm pack --silent --pack-destination ../../dist

# Only with -v does Go say that it has skipped a test.
test:
	{ go test -v ./... || echo FAIL; go -C $(BROWSER_TESTS) test -v ./... || echo FAIL; } | awk -f .ci/report

# The verified checker and its statement. Go's cache of results would not see a change in them.
test-lean: lean
	MORRIS_LEAN='$(CURDIR)/lean/.lake/build/bin' go test -count=1 ./db/proof/internal/lean
	$(MAKE) theorem FLAGS='--men 4 --db build/four' PROOF=build/four.proof

# The binary holds what "morris site" needs. The browser tests run the site.
test-site: build
	rm -rf build/static
	bin/morris site --db db/testdata/play.pack --out build/static
	cmp build/static/morris-*/morris.bin $(SITE)/compiled/morris.bin

# The C library and the Python package, as installed from its wheel. It needs NumPy too.
test-lib: build lib wheel
	CGO_ENABLED=1 go test ./lib
	rm -rf build/site
	$(PYTHON) -m pip install --quiet --root-user-action ignore --no-deps --no-index --target build/site dist/morris_solver-*.whl
	PYTHONPATH='$(CURDIR)/build/site' $(PYTHON) -m unittest discover -s python/tests

# The JavaScript package, as installed from its archive. The browser tests try it in Chromium.
test-npm: build npm
	rm -rf build/app
	mkdir -p build/app
	cp js/test/*.js build/app/
	echo '{"type": "module"}' > build/app/package.json
	cd build/app && npm install --silent --offline --no-audit ../../dist/morris-solver-$(VERSION).tgz && node --test

# The cases that need the whole game, and the long comparisons with the slow solver.
test-full: build
	bin/morris solve --db '$(MORRIS_DB)'
	MORRIS_DB='$(MORRIS_DB)' go test -tags full -timeout 2h ./...

# The tests that use the cache, the server, the packer, the checkers and the solver from many goroutines. It needs a C compiler.
RACING = TestConcurrent|TestManyThreads
test-race:
	CGO_ENABLED=1 go test -race -run '$(RACING)' $(sort $(dir $(shell grep -rlE --include='*_test.go' 'func ($(RACING))' .)))

# The NEON kernels, and the files that they lead to, under qemu-user.
test-arm64:
	GOARCH=arm64 go test -exec qemu-aarch64 ./solver/internal/kernel
	GOARCH=arm64 go test -exec qemu-aarch64 -run TestFilesAreAsReleased ./solver

# A game through a real Slurm on loopback, with one job killed. MEN chooses the game.
MEN ?= 5
test-slurm: build
	.ci/slurm .ci/slurm-test bin/morris --men $(MEN)

# The figures of docs/reference/performance.md. BENCH narrows them, as in "make bench BENCH=Solve/men=6".
BENCH ?= .
bench:
	go test -run '^$$' -bench '$(BENCH)' -timeout 2h ./solver

# The static site in a throttled browser. PACK is a pack of the whole game.
GAMES ?= 20
bench-site:
	MORRIS_PACK='$(abspath $(PACK))' go -C $(BROWSER_TESTS) test -run '^$$' -bench Site -benchtime $(GAMES)x -timeout 2h

# All that a release hands out. The wheel suits this system and processor alone.
dist: $(PLATFORMS) wheel npm
	cd dist && shasum -a 256 $(PLATFORMS:%=morris-$(VERSION)-%.tar.gz) morris_solver-$(VERSION)-*.whl morris-solver-$(VERSION).tgz > SHA256SUMS

$(PLATFORMS): NAME = morris-$(VERSION)-$@
$(PLATFORMS): worker
	rm -rf dist/$(NAME)*
	GOOS=$(word 1,$(subst -, ,$@)) GOARCH=$(word 2,$(subst -, ,$@)) $(BUILD) -tags site -o dist/$(NAME)/ ./cmd/morris
	cp -R README.md CHANGELOG.md CITATION.cff LICENSE docs dist/$(NAME)/
	tar -C dist -czf dist/$(NAME).tar.gz $(NAME)
	rm -r dist/$(NAME)

clean:
	rm -rf bin build dist lean/.lake $(SITE)/compiled python/*.egg-info
