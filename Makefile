# Compiling dominates the checks, so they all share one form of each package.
export GOFLAGS += -trimpath

# The simulation, for coverage and other platforms.
SIMULATION := ./geom ./ecs ./events ./nav ./systems ./behaviors/... ./scene ./physics ./tuning ./engine/... \
	./internal/plain ./internal/untyped ./internal/rows ./internal/core ./internal/bus ./internal/timers ./internal/runner ./internal/check/exactness
# The packages with goroutines, or with tests that run worlds side by side.
CONCURRENT := ./ecs ./engine/enginetest ./audio ./netplay/... ./relay/... ./internal/net/cluster ./cmd/relay ./examples/server
# The tests that pin bits or hashes, and the packages that have one.
PINNED_TESTS := Golden|EveryPlatform|SameBits
PINNED = $(sort $(dir $(shell grep -rlE --include '*_test.go' '^func Test\w*($(PINNED_TESTS))' .)))

GOLANGCI_LINT ?= go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
ROUNDS ?= 5
BENCHTIME ?= 150ms
FUZZTIME ?= 30s

.PHONY: dev-film pictures test-dev dev-time donburi cluster load faults cluster-bench released release-check help run test test-full race cover platforms fuzz soak e2e lint bench web screenshot dist check-install
.DEFAULT_GOAL := help

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "%-14s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

run: ## Play the demo; ARGS gives its flags
	go run ./cmd/demo $(ARGS)

web: ## Build the demo for the browser and serve it on loopback
	go run ./cmd/tickwork dev -web ./cmd/demo

test: ## Run the tests, with no display
	go test ./...
	$(MAKE) test-dev

test-dev: ## Run those of the code that only "tickwork dev" builds
	go test -tags tickwork_dev -run '^TestDev' ./engine ./slots ./host ./host/embedded

test-full: ## Run them at full size, with all public test data that is present
	TICKWORK_FULL=1 go test -timeout 30m ./...

race: ## Run those of the CONCURRENT packages under the race detector
	CGO_ENABLED=1 go test -vet=off -race -timeout 30m $(CONCURRENT)
	CGO_ENABLED=1 go test -vet=off -race -run NumberOfCores ./systems

cover: ## Require 90% statement coverage of each simulation package
	scripts/cover $(SIMULATION)

platforms: ## Check hashes and saves on amd64, amd64 v3, 386, arm64 and wasm
	scripts/platforms '$(PINNED_TESTS)' $(PINNED)

donburi: ## Run the tests of ecs with the next donburi, and with a patched copy of it
	scripts/donburi v1.15.8

fuzz: ## Run each fuzzer for FUZZTIME
	scripts/fuzz $(FUZZTIME)

soak: ## Run a long village, 100,000 short ones, and a long match with collision and scenes
	TICKWORK_SOAK=1 go test -count 1 -timeout 0 -v -run Soak ./cmd/demo/internal/village ./internal/check/exactness

e2e: ## Drive the demo in a real window and in Chromium
	go test -tags e2e -count 1 -timeout 50m ./e2e
	xvfb-run -a go test -tags window -count 1 -bench . -benchtime 1x ./host
	xvfb-run -a go test -tags window -run '^$$' -bench . -benchtime 20x ./examples/skirmish

dev-time: ## Measure the time from an edit to its picture under "tickwork dev"
	TICKWORK_DEV_TIME=1 go test -tags e2e -count 1 -timeout 50m -v -run DevTime ./e2e

pictures: ## Compare each example's main screens with the kept ones; TICKWORK_ACCEPT=1 keeps them anew
	xvfb-run -a go test -tags window -count 1 -run Picture ./host/hosttest $(sort $(dir $(shell find ./cmd ./examples -name picture_test.go)))

dev-film: ## Film docs/dev.gif again
	TICKWORK_DEV_FILM=$(CURDIR)/docs/dev.gif go test -tags e2e -count 1 -timeout 50m -run DevFilm ./e2e

cluster: ## Run three NATS servers and two relays on loopback, and print how to join
	@scripts/cluster

load: ## Start that cluster, play matches of bots on it, and stop; ARGS gives flags
	@PORT=8901 scripts/cluster go run ./cmd/relayload $(ARGS) ws://127.0.0.1:8901 ws://127.0.0.1:8902

faults: ## Kill, freeze and cut off relays and NATS under 20 matches; needs nats-server
	go test -tags nats -count 1 -parallel 16 -timeout 10m ./internal/net/cluster

cluster-bench: ## Measure stalls, delay and the cost of a match on NATS
	go test -tags nats -run '^$$' -bench . -benchtime 2x -timeout 30m ./internal/net/cluster

# golangci-lint caches findings by absolute path, and -trimpath gives every checkout the
# same keys. In a shared cache it would look for //nolint in another checkout's files.
lint: export GOLANGCI_LINT_CACHE = $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/tickwork/findings$(CURDIR)
lint: ## Run gofmt, go vet, tickvet and golangci-lint on all code
	@unformatted=$$(gofmt -l .) && test -z "$$unformatted" || { echo "not formatted: $$unformatted"; exit 1; }
	go vet ./...
	go vet -tags nats,releases ./internal/net/cluster ./internal/check/upgrade
	go vet -tags tickwork_dev ./engine ./slots ./audio ./internal/dev ./host/...
	go vet -tags e2e,window ./e2e ./host/... ./examples/... ./cmd/demo/...
	go build -tags tickwork_release ./host/...
	GOOS=js GOARCH=wasm go vet ./cmd/... ./cmd/demo/internal/view
	go run ./cmd/tickvet -test=false ./...
	$(GOLANGCI_LINT) run ./...
	cd bench && go vet ./... && $(GOLANGCI_LINT) run ./...
	cd art && go vet ./... && $(GOLANGCI_LINT) run ./...

released: ## Run each release's examples and manual against this engine, and check the changelog
	xvfb-run -a go test -tags releases -count 1 -timeout 30m ./internal/check/upgrade

release-check: ## Run at full size all that CI samples, and the soak
	$(MAKE) test-full released check-install
	$(MAKE) -j2 fuzz soak
	TICKWORK_FULL=1 $(MAKE) faults
	$(MAKE) race CONCURRENT=./...
	$(MAKE) platforms PINNED='$(SIMULATION)' PINNED_TESTS=.

DETOUR ?= $(wildcard /usr/include/recastnavigation/DetourCrowd.h)

PAGE ?= docs/performance.md

bench: ## Run the benchmarks ROUNDS times, and write the table of ratios into PAGE
	cd bench && rows=$$(go run ./table -pattern) && for round in $$(seq $(ROUNDS)); do echo "round $$round of $(ROUNDS)" >&2; \
		$(if $(DETOUR),CGO_ENABLED=1) go test $(if $(DETOUR),-tags detour) -run '^$$' -bench "$$rows" -benchtime $(BENCHTIME) -timeout 30m && \
		go -C .. test -run '^$$' -bench "$$rows" -benchtime $(BENCHTIME) -timeout 30m ./cmd/demo/internal/village ./relay || exit 1; done >results.txt || { tail results.txt; exit 1; }
	@cd bench && go run ./table $(abspath $(PAGE)) <results.txt

screenshot: ## Take the README's picture again
	xvfb-run -a -s "-screen 0 1280x800x24" go run ./cmd/demo -villagers 12 -script docs/demo.script -ticks 190 -screenshot docs/demo.png

dist: ## Build the demo and the tools for Linux, macOS and Windows, and the web demo, into dist/
	scripts/dist dist

check-install: ## Try the archives, go install and go get outside the checkout
	scripts/check-install
