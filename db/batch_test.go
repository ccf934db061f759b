package db_test

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/layout/index"
	"morris/solver"
)

// checkBatches compares small and large batches with single probes. The cache is so small that searches miss in it.
func checkBatches(t *testing.T, path string, perSector int) {
	t.Helper()
	twin, random := dbtest.OpenPath(t, path), rand.New(rand.NewPCG(8, 8))
	positions := somePositions(twin, perSector)
	for _, outside := range []engine.Sector{{Mover: 2, Opponent: 1, MoverHand: 2, OpponentHand: 2}, {Mover: 7, Opponent: 7}} {
		positions = append(positions, index.RandomPosition(random, outside))
	}
	positions = append(positions, positions[:10]...)
	random.Shuffle(len(positions), func(i, j int) { positions[i], positions[j] = positions[j], positions[i] })

	d, done := ok(db.Open(path, &db.Options{CacheBytes: 400 << 10})), 0.0
	defer d.Close()
	o := db.BatchOptions{Threads: 3, Progress: func(fraction float64, _ string) { done = fraction }}
	large, small := ok(d.ProbeAsMany(t.Context(), positions, o, len(positions)*2/3)), ok(twin.ProbeAll(positions))
	var known []engine.Position
	for i, p := range positions {
		if small[i].Result != db.Unknown {
			known = append(known, p)
		} else if _, err := d.Wins(t.Context(), []engine.Position{p}); !errors.Is(err, db.ErrNotSolved) {
			t.Errorf("asking whether the unknown %v is won gives %v", p, err)
		}
		if want := ok(twin.Probe(p)); large[i] != want || small[i] != want {
			t.Fatalf("%v, %v: %v is %v in a large batch and %v in a small one, want %v", d.Rules(), d.Kind(), p, large[i], small[i], want)
		}
	}
	for i, wins := range ok(d.Wins(t.Context(), known)) {
		if want := ok(twin.Probe(known[i])); wins != (want.Result == db.Win) {
			t.Fatalf("%v, %v: %v is a %v, but Wins says %v", d.Rules(), d.Kind(), known[i], want, wins)
		}
	}
	for i, moves := range ok(d.MovesAll(t.Context(), positions[:len(positions)/4], db.BatchOptions{})) {
		if want := ok(twin.Moves(positions[i])); !slices.Equal(moves, want) {
			t.Fatalf("%v, %v: in a batch %v has the moves %v, want %v", d.Rules(), d.Kind(), positions[i], moves, want)
		}
	}
	if math.Abs(done-1) > 1e-6 {
		t.Errorf("the progress ends at %v", done)
	}
}

func TestABatchAgreesWithSingleProbes(t *testing.T) {
	for _, kind := range kinds {
		checkBatches(t, fixture(kind), 40)
	}
	server := httptest.NewServer(http.FileServer(http.Dir("testdata")))
	defer server.Close()
	checkBatches(t, server.URL+"/play.pack", 5)

	for _, test := range []struct {
		rules        string
		white, black int
		drop         bool
	}{
		{"no-flying", 4, 4, true},
		{"no-flying+limit-9", 4, 4, false},
		{"limit-4", 3, 4, false},
		{"lasker", 3, 3, true},
	} {
		dir, start := t.TempDir(), engine.Sector{MoverHand: test.white, OpponentHand: test.black}
		if err := solver.Solve(t.Context(), dir, solver.Options{Rules: dbtest.Rules(t, test.rules), Targets: []engine.Sector{start}, Drop: test.drop}); err != nil {
			t.Fatal(err)
		}
		checkBatches(t, dir, 20)
		pack := dbtest.Packed(t, dir, db.Exact)
		checkBatches(t, pack, 20)
		slow := ok(db.Open(pack, &db.Options{Parallel: 64}))
		checkAgreement(t, slow, dbtest.OpenPath(t, dir), 2)
		_ = slow.Close()
	}
}

func TestABatchStops(t *testing.T) {
	d := dbtest.OpenPath(t, fixture(db.Exact))
	positions := somePositions(d, 20)
	for _, at := range []float64{0, 0.8} { // among the reads, and among the searches
		ctx, cancel := context.WithCancel(t.Context())
		_, err := d.ProbeAsMany(ctx, positions, db.BatchOptions{Threads: 1, Progress: func(fraction float64, _ string) {
			if fraction >= at {
				cancel()
			}
		}}, len(positions))
		if cancel(); !errors.Is(err, context.Canceled) {
			t.Errorf("a batch that is cancelled at %v gives %v", at, err)
		}
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := d.Wins(ended, positions); !errors.Is(err, context.Canceled) {
		t.Errorf("Wins gives %v once the context has ended", err)
	}
	var none context.Context
	if _, err := d.ProbeAllContext(none, positions, db.BatchOptions{}); !errors.Is(err, fs.ErrInvalid) {
		t.Errorf("a batch with no context gives %v", err)
	}
	if _, err := d.ProbeAllContext(t.Context(), positions, db.BatchOptions{Progress: func(float64, string) { panic("on a thread") }}); err == nil {
		t.Error("a panic is lost")
	}
	_, err := d.ProbeAsMany(t.Context(), positions, db.BatchOptions{Progress: func(float64, string) { _ = d.Close() }}, len(positions))
	if !errors.Is(err, db.ErrClosed) {
		t.Errorf("a batch whose database is closed gives %v", err)
	}
}

func TestABatchReportsDamageAndFindsTheRepair(t *testing.T) {
	sound, path := ok(os.ReadFile(fixture(db.Exact))), filepath.Join(t.TempDir(), "exact.pack")
	damaged := slices.Clone(sound)
	clear(damaged[len(damaged)/4 : len(damaged)/2])
	twin := dbtest.OpenPath(t, fixture(db.Exact))
	all := somePositions(twin, 10)
	searched := slices.DeleteFunc(slices.Clone(all), func(p engine.Position) bool { return p.Owed > 0 || p.Sector().Over() || !ok(twin.Derived(p.Sector())) })
	for _, positions := range [][]engine.Position{all, searched} {
		replace(t, path, damaged)
		d := dbtest.OpenPath(t, path)
		if _, err := d.ProbeAsMany(t.Context(), positions, db.BatchOptions{}, len(positions)); !errors.Is(err, db.ErrCorrupt) {
			t.Errorf("a damaged pack gives %v", err)
		}
		replace(t, path, sound)
		if got := ok(d.ProbeAsMany(t.Context(), positions, db.BatchOptions{}, len(positions))); !slices.Equal(got, ok(twin.ProbeAll(positions))) {
			t.Error("the values are wrong after the repair")
		}
	}
}
