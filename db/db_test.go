package db_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/layout/index"
	"morris/internal/storage/sectorfile"
	"morris/solver"
)

var (
	kinds   = []db.Kind{db.Exact, db.Play, db.Results}
	endgame = engine.Sector{Mover: 3, Opponent: 3}
)

// fixture returns the path of a pack of the standard game with four men a side.
func fixture(kind db.Kind) string { return filepath.Join("testdata", kind.String()+".pack") }

// ok ends the test by a panic, which shows the line, if a call that must succeed fails.
func ok[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// somePositions returns n random positions of each sector, some with a counter
// above 0, and the positions after their moves that owe a capture or end the game.
func somePositions(d *db.DB, n int) (positions []engine.Position) {
	random, rules := rand.New(rand.NewPCG(1, 1)), d.Rules()
	for _, s := range ok(d.Sectors()) {
		for range n {
			p := index.RandomPosition(random, s)
			p.Counter = uint16(random.IntN(2) * random.IntN(rules.DrawLimit+1))
			positions = append(positions, p)
			for _, m := range rules.Moves(p) {
				if m.Takes != 0 {
					positions = append(positions, ok(rules.Play(p, rules.Steps(p, m)[0])), rules.Apply(p, m))
					break
				}
			}
		}
	}
	return positions
}

func TestKnownValues(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{}, 3)
	for text, want := range map[string]string{
		".WW....B.B....B........W b 0 0":   "loss in 26", // Gasser's longest 3 against 3
		"WW.BB.........W........B w 0 0":   "win in 1",
		"WWWBB..................B w 0 0 x": "win in 1",
		"WWWBB................... b 0 0":   "loss in 0",
		"WBW......B....B......WBW w 0 0":   "loss in 0", // blocked, in a sector that is not solved
		"........................ w 3 3":   "win in 23",
		"........................ w 9 9":   "unknown",
	} {
		p := ok(d.Rules().ParsePosition(text))
		v, moves, line := ok(d.Probe(p)), ok(d.Moves(p)), ok(d.Line(p))
		if v.String() != want || len(moves) != len(d.Rules().Moves(p)) || len(moves) > 0 && moves[0].Value != v || len(line) != v.Plies {
			t.Errorf("%s: %v with the moves %v and the line %v, want %s", text, v, moves, line, want)
		}
	}
	if got := d.Start(); got != engine.Start(3) {
		t.Errorf("the start is %v", got)
	}
	impossible := engine.Position{Men: [2]engine.Set{0b111, 0b11100}}
	if _, err := d.Probe(impossible); err == nil {
		t.Error("two men on one point have a value")
	}
	if _, err := d.ProbeAll([]engine.Position{d.Start(), impossible}); err == nil || !strings.HasPrefix(err.Error(), "position 1:") {
		t.Errorf("in a batch they give %v", err)
	}
}

func TestOpenRefuses(t *testing.T) {
	dir := t.TempDir()
	for path, want := range map[string]error{dir: db.ErrNotSolved, filepath.Join(dir, "none.pack"): db.ErrNotSolved, "db_test.go": db.ErrCorrupt} {
		if _, err := db.Open(path, nil); !errors.Is(err, want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s gives %v, want %v", path, err, want)
		}
	}
	if _, err := db.Open(fixture(db.Exact), &db.Options{Parallel: -1}); !errors.Is(err, fs.ErrInvalid) {
		t.Errorf("a negative number of parallel probes gives %v", err)
	}
	if _, err := db.Open(fixture(db.Exact), &db.Options{CacheBytes: -1}); err == nil {
		t.Error("a negative cache is allowed")
	}
}

// eachStore runs a test on a folder and on a pack.
func eachStore(t *testing.T, test func(t *testing.T, path string)) {
	t.Run("folder", func(t *testing.T) { test(t, dbtest.Solved(t, engine.Rules{}, 4)) })
	t.Run("pack", func(t *testing.T) { test(t, fixture(db.Exact)) })
}

func TestConcurrentUseUntilClose(t *testing.T) {
	eachStore(t, func(t *testing.T, path string) {
		reference := dbtest.OpenPath(t, path)
		positions := somePositions(reference, 5)
		want := ok(reference.ProbeAll(positions))
		d := ok(db.Open(path, &db.Options{CacheBytes: 256 << 10}))
		var started, group sync.WaitGroup
		for first := range 4 {
			started.Add(1)
			group.Go(func() {
				ready := sync.OnceFunc(started.Done)
				defer ready()
				for i := first; ; i++ {
					if i == first+len(positions) {
						ready()
					}
					got, err := d.Probe(positions[i%len(positions)])
					if errors.Is(err, db.ErrClosed) {
						return
					}
					if err != nil || got != want[i%len(want)] {
						t.Errorf("%v: %v (%v), want %v", positions[i%len(positions)], got, err, want[i%len(want)])
						return
					}
				}
			})
		}
		started.Wait()
		if err := errors.Join(d.Close(), d.Close()); err != nil {
			t.Error(err)
		}
		group.Wait()
	})
}

func TestACachedProbeAllocatesNothing(t *testing.T) {
	eachStore(t, func(t *testing.T, path string) {
		d, random := dbtest.OpenPath(t, path), rand.New(rand.NewPCG(2, 2))
		for _, s := range ok(d.Sectors()) {
			p := index.RandomPosition(random, s)
			if allocations := testing.AllocsPerRun(3, func() { ok(d.Probe(p)) }); allocations > 0 {
				t.Errorf("%v takes %v allocations", p, allocations)
			}
		}
	})
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestTheCacheBoundsMemory(t *testing.T) {
	eachStore(t, func(t *testing.T, path string) {
		const small, slack = 256 << 10, 64 << 10
		growth := func(cacheBytes int64) int64 {
			before, random := liveBytes(), rand.New(rand.NewPCG(3, 3))
			d := ok(db.Open(path, &db.Options{CacheBytes: cacheBytes}))
			defer d.Close()
			for range 500 {
				ok(d.Probe(index.RandomPosition(random, engine.Sector{Mover: 4, Opponent: 3})))
			}
			return liveBytes() - before
		}
		growth(4 << 20) // fills the tables that all databases share
		if unbounded, bounded := growth(4<<20), growth(small); unbounded < small+slack || bounded > small+slack {
			t.Errorf("the heap grows by %d bytes with a cache of %d, and by %d with a large one", bounded, small, unbounded)
		}
	})
}

// survey reads all that a database stores, by probes where that is cheap.
func survey(d *db.DB, positions []engine.Position) ([]db.Value, error) {
	values, err := d.ProbeAll(positions)
	for _, s := range ok(d.Sectors()) {
		_, checkErr := d.Check(s)
		err = errors.Join(err, checkErr)
	}
	return values, err
}

func TestDamageGivesAnErrorAndNeverAWrongValue(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	packPath, positions := dbtest.Packed(t, dir, db.Exact), somePositions(dbtest.OpenPath(t, dir), 1)
	want := ok(dbtest.OpenPath(t, dir).ProbeAll(positions))
	for file, path := range map[string]string{sectorfile.Path(dir, endgame): dir, packPath: packPath} {
		sound := ok(os.ReadFile(file))
		harmed := [][]byte{nil, sound[:10], sound[:len(sound)-1], append(bytes.Clone(sound), 0)}
		for at := 0; at < len(sound); at += 1 + min(at, len(sound)-at)/4 {
			harmed = append(harmed, bytes.Clone(sound))
			harmed[len(harmed)-1][at] ^= 0x10
		}
		for i, data := range harmed {
			if err := os.WriteFile(file, data, 0o666); err != nil {
				t.Fatal(err)
			}
			d, err := db.Open(path, nil)
			if err == nil {
				var got []db.Value
				if got, err = survey(d, positions); got != nil && !slices.Equal(got, want) {
					t.Errorf("%s, damage %d: the values are wrong", file, i)
				}
				_ = d.Close()
			}
			if !errors.Is(err, db.ErrCorrupt) || !strings.Contains(err.Error(), file) {
				t.Errorf("%s, damage %d: the error is %v", file, i, err)
			}
		}
	}
}

func TestALostSectorIsNamed(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	if err := os.Remove(sectorfile.Path(dir, endgame)); err != nil {
		t.Fatal(err)
	}
	d := dbtest.OpenPath(t, dir)
	_, err := d.Moves(ok(d.Rules().ParsePosition("W.B.W.B..W.............. b 0 1")))
	if !errors.Is(err, db.ErrNotSolved) || !strings.Contains(err.Error(), sectorfile.Path(dir, endgame)) {
		t.Errorf("the error is %v", err)
	}
}

func TestASearchThatCannotEndIsAnError(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	file := ok(os.Create(sectorfile.Path(dir, endgame)))
	if err := errors.Join(sectorfile.NewWriter(file, engine.Rules{}, endgame).Finish(nil, nil), file.Close()); err != nil {
		t.Fatal(err)
	}
	d := dbtest.OpenPath(t, dir)
	if _, err := d.Probe(ok(d.Rules().ParsePosition(".WW....B.B....B........W b 0 0"))); !errors.Is(err, db.ErrCorrupt) {
		t.Errorf("the error is %v", err)
	}
}

// failure returns the error of a call with two results.
func failure[T any](_ T, err error) error { return err }

func TestBadArgumentsAreErrors(t *testing.T) {
	eachStore(t, func(t *testing.T, path string) {
		d, impossible := dbtest.OpenPath(t, path), engine.Sector{Mover: 30, Opponent: 3}
		table := ok(d.Table(endgame, func(db.Value) byte { return 0 }))
		for i, err := range []error{
			failure(d.Table(endgame, nil)),
			failure(d.Stats(impossible)),
			failure(d.Check(engine.Sector{Mover: -1, MoverHand: 5, Opponent: 3})),
			failure(d.Probe(engine.Position{Turn: 7, Hand: [2]uint8{3, 3}})),
			failure(d.Line(engine.Position{Hand: [2]uint8{200, 3}})),
			failure(db.OpenReader(nil, 1, nil)),
			failure(table.Value(db.Ring{}, db.Ring{}, db.Ring{})),
			table.Read(make([]byte, 1), nil, db.Ring{}, nil),
			d.Scan(endgame, nil),
		} {
			if !errors.Is(err, fs.ErrInvalid) {
				t.Errorf("case %d gives %v", i, err)
			}
		}
	})
	for _, d := range []*db.DB{nil, {}} {
		if _, err := d.Moves(d.Start()); !errors.Is(err, db.ErrClosed) || !errors.Is(failure(d.Sectors()), db.ErrClosed) || d.Close() != nil {
			t.Errorf("a DB that was never opened gives %v", err)
		}
	}
	if got := fmt.Sprint(db.Result(9), db.Distance(9), db.Kind(9), db.Value{Result: 9}.Compare(db.Value{})); got != "unknown none Kind(9) 0" {
		t.Errorf("numbers out of range print as %q", got)
	}
}

// The game of four men has no such sector, as Black has lost a man too early, but it has those that follow.
func TestAPositionOutsideGetsTheValueOfItsMoves(t *testing.T) {
	for _, rules := range []engine.Rules{{}, {DrawLimit: 6}} {
		outside, dir := engine.Sector{Mover: 2, Opponent: 1, MoverHand: 2, OpponentHand: 2}, dbtest.Solved(t, rules, 4)
		small, random := dbtest.OpenPath(t, dbtest.Packed(t, dir, db.Exact)), rand.New(rand.NewPCG(6, 6))
		if err := solver.Solve(t.Context(), dir, solver.Options{Rules: rules, Targets: []engine.Sector{outside}}); err != nil {
			t.Fatal(err)
		}
		large, known := dbtest.OpenPath(t, dir), 0
		for range 40 {
			p := index.RandomPosition(random, outside)
			want := ok(large.Probe(p))
			if known++; slices.ContainsFunc(ok(small.Moves(p)), func(m db.Move) bool { return m.Value.Result == db.Unknown }) {
				want, known = db.Value{}, known-1
			}
			if got := ok(small.Probe(p)); got != want {
				t.Errorf("%v: %v is %v, want %v", rules, p, got, want)
			}
		}
		if _, err := small.Stats(outside); !errors.Is(err, db.ErrNotSolved) || known < 20 {
			t.Errorf("%v: %d positions are known, and the sector gives %v", rules, known, err)
		}
	}
}
