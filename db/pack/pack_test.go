package pack_test

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"morris/db"
	"morris/db/pack"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/storage/sectorfile"
	"morris/internal/system/safefile"
	"morris/solver"
)

var (
	twoThreads = pack.Options{Threads: 2}
	endgame    = engine.Sector{Mover: 3, Opponent: 3}
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

// interrupt leaves a draft that ends within the third stored sector, and returns the pack's path.
func interrupt(t *testing.T, dir string, kind db.Kind) string {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	path, seen := filepath.Join(t.TempDir(), "a.pack"), map[string]bool{}
	_, err := pack.Write(ctx, dir, path, kind, pack.Options{Threads: 1, Progress: func(_ float64, doing string) {
		if seen[doing] = true; len(seen) == 4 {
			cancel()
		}
	}})
	if _, missing := os.Stat(path); !errors.Is(err, context.Canceled) || !errors.Is(missing, fs.ErrNotExist) {
		t.Fatalf("an interrupted run gives %v, and its pack %v", err, missing)
	}
	return path
}

func TestAnInterruptedPackResumesToTheSameBytes(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	want := read(t, dbtest.Packed(t, dir, db.Exact))
	for name, test := range map[string]struct {
		kind    db.Kind
		harm    func([]byte) []byte
		resumes bool
	}{
		"as it was left":    {db.Exact, slices.Clone[[]byte], true},
		"with a long tail":  {db.Exact, func(b []byte) []byte { return append(b, want...) }, true},
		"cut short":         {db.Exact, func(b []byte) []byte { return b[:len(b)-1] }, true},
		"damaged early":     {db.Exact, func(b []byte) []byte { b[500]++; return b }, false},
		"with half a start": {db.Exact, func(b []byte) []byte { return b[:4] }, false},
		"of another kind":   {db.Results, slices.Clone[[]byte], false},
	} {
		path := interrupt(t, dir, test.kind)
		draft := path + safefile.DraftSuffix
		if _, err := db.Open(draft, nil); !errors.Is(err, db.ErrCorrupt) || !strings.Contains(err.Error(), "packing stopped") {
			t.Errorf("opening a draft gives %v", err)
		}
		must(t, os.WriteFile(draft, test.harm(read(t, draft)), 0o666))
		outcome, err := pack.Write(t.Context(), dir, path, db.Exact, pack.Options{Threads: 5})
		must(t, err)
		left, _ := filepath.Glob(path + "?*")
		if !bytes.Equal(read(t, path), want) || outcome.Resumed > 0 != test.resumes || outcome.Bytes != int64(len(want)) || len(left) > 0 {
			t.Errorf("a draft %s: the pack differs, or %+v is wrong, or %v is left", name, outcome, left)
		}
	}
}

func TestPackRefuses(t *testing.T) {
	for want, prepare := range map[string]func(dir, path string) error{
		"no unfinished pack": func(_, path string) error { return os.WriteFile(path+safefile.DraftSuffix, []byte("notes"), 0o666) },
		"cannot write":       func(_, path string) error { return os.Remove(filepath.Dir(path)) },
		"3-3-0-0.sector, w":  func(dir, _ string) error { return os.Remove(sectorfile.Path(dir, endgame)) },
		"no database":        func(dir, _ string) error { return os.RemoveAll(dir) },
		"fails its checksum": func(dir, _ string) error {
			data := read(t, sectorfile.Path(dir, endgame))
			data[len(data)/2]++
			return os.WriteFile(sectorfile.Path(dir, endgame), data, 0o666)
		},
	} {
		dir, path := dbtest.Solved(t, engine.Rules{}, 3), filepath.Join(t.TempDir(), "a.pack")
		must(t, prepare(dir, path))
		if _, err := pack.Write(t.Context(), dir, path, db.Exact, twoThreads); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want one with %q", err, want)
		}
	}
}

func TestOnlyOnePackerWritesAFile(t *testing.T) {
	dir, path := dbtest.Solved(t, engine.Rules{}, 3), filepath.Join(t.TempDir(), "a.pack")
	var second error
	_, err := pack.Write(t.Context(), dir, path, db.Exact, pack.Options{Threads: 1, Progress: func(float64, string) {
		_, second = pack.Write(t.Context(), dir, path, db.Play, twoThreads)
	}})
	if err != nil || !errors.Is(second, pack.ErrBusy) {
		t.Errorf("the first gives %v and the second %v", err, second)
	}
}

// inventLosses returns a folder whose one sector has 400 different losses, most of them too long for a cell.
func inventLosses(t *testing.T, shift int) string {
	t.Helper()
	dir, layout, scale := t.TempDir(), index.For(endgame), cell.ScaleOf(engine.Rules{})
	must(t, os.WriteFile(filepath.Join(dir, sectorfile.LabelName), sectorfile.Label(engine.Rules{}), 0o666))
	var (
		cells   = make([]byte, layout.Size)
		longs   []cell.Long
		summary []sectorfile.Count
	)
	for i := range cells {
		mover, opponent := layout.Position(i)
		plies := 2 * ((slices.Min(layout.AppendCopies(nil, mover, opponent)) + shift) % 400)
		if cells[i] = scale.Cell(cell.Loss(plies)); scale.IsLong(cells[i]) {
			longs = append(longs, cell.Long{Index: uint32(i), Plies: uint16(plies)})
		}
	}
	for i := range 400 {
		summary = append(summary, sectorfile.Count{Score: cell.Loss(798 - 2*i), Positions: 1, Classes: 1})
	}
	file, err := os.Create(sectorfile.Path(dir, endgame))
	must(t, err)
	w := sectorfile.NewWriter(file, engine.Rules{}, endgame)
	must(t, errors.Join(w.WriteRun(0, cells), w.Finish(longs, summary), file.Close()))
	return dir
}

func TestLongDistancesSurviveAndDifferencesAreFound(t *testing.T) {
	dir := inventLosses(t, 0)
	path := dbtest.Packed(t, dir, db.Exact)
	packed := dbtest.OpenPath(t, path)
	for reference, want := range map[string]error{dir: nil, inventLosses(t, 1): pack.ErrDifferent} {
		if cells, err := pack.Compare(t.Context(), path, reference, twoThreads); !errors.Is(err, want) || err == nil && cells != int64(index.For(endgame).Size) {
			t.Errorf("comparing gives %d cells and %v, want %v", cells, err, want)
		}
		if err := pack.CompareSample(t.Context(), packed, dbtest.OpenPath(t, reference), 2000, 1, twoThreads); !errors.Is(err, want) {
			t.Errorf("comparing a sample gives %v, want %v", err, want)
		}
	}
	for _, rules := range []engine.Rules{{}, {NoFlying: true}} {
		if err := pack.CompareSample(t.Context(), packed, dbtest.Open(t, rules, 3), 0, 1, twoThreads); !errors.Is(err, pack.ErrDifferent) {
			t.Errorf("comparing the counts with those of %v gives %v", rules, err)
		}
	}
}

// The race detector runs this, so it keeps to the smallest game that has several batches.
func TestConcurrentPackingGivesTheSameBytes(t *testing.T) {
	dir := t.TempDir()
	must(t, solver.Solve(t.Context(), dir, solver.Options{Targets: []engine.Sector{{Mover: 4, Opponent: 3}}}))
	var packs [][]byte
	for _, threads := range []int{1, 4} {
		path, options := filepath.Join(t.TempDir(), "a.pack"), pack.Options{Threads: threads, Progress: func(float64, string) {}}
		_, err := pack.Write(t.Context(), dir, path, db.Exact, options)
		must(t, err)
		if packs = append(packs, read(t, path)); threads > 1 {
			_, err = pack.Compare(t.Context(), path, dir, options)
			must(t, err)
		}
	}
	if !bytes.Equal(packs[0], packs[1]) {
		t.Error("the bytes depend on the number of threads")
	}
}

func TestBadArgumentsAreErrors(t *testing.T) {
	ctx, dir, path := t.Context(), t.TempDir(), "../testdata/exact.pack"
	failure := func(_ pack.Outcome, err error) error { return err }
	for i, test := range [][2]error{
		{fs.ErrInvalid, failure(pack.Write(ctx, dir, "a.pack", 9, twoThreads))},
		{fs.ErrInvalid, failure(pack.Write(ctx, dir, "", db.Exact, twoThreads))},
		{fs.ErrInvalid, failure(pack.Write(ctx, dir, dir, db.Exact, twoThreads))},
		{fs.ErrExist, failure(pack.Write(ctx, dir, path, db.Exact, twoThreads))},
		{errors.ErrUnsupported, failure(pack.Write(ctx, path, "a.pack", db.Exact, twoThreads))},
		{db.ErrClosed, pack.CompareSample(ctx, nil, nil, 1, 1, twoThreads)},
		{db.ErrClosed, pack.CompareSample(ctx, dbtest.OpenPath(t, path), nil, 1, 1, twoThreads)},
		{fs.ErrInvalid, pack.CompareSample(ctx, nil, nil, -1, 1, twoThreads)},
	} {
		if !errors.Is(test[1], test[0]) {
			t.Errorf("case %d gives %v, want %v", i, test[1], test[0])
		}
	}
}

// meanwhile returns options that call a function once, when packing has begun.
func meanwhile(f func()) pack.Options {
	once := sync.OnceFunc(f)
	return pack.Options{Progress: func(float64, string) { once() }}
}

func TestAFileThatAppearsMeanwhileIsKept(t *testing.T) {
	dir, path := dbtest.Solved(t, engine.Rules{}, 3), filepath.Join(t.TempDir(), "a.pack")
	_, err := pack.Write(t.Context(), dir, path, db.Exact, meanwhile(func() { must(t, os.WriteFile(path, []byte("notes"), 0o666)) }))
	if !errors.Is(err, fs.ErrExist) || string(read(t, path)) != "notes" {
		t.Fatalf("the error is %v, and the file has %d bytes", err, len(read(t, path)))
	}
	if made, err := pack.Write(t.Context(), dir, path, db.Exact, pack.Options{Replace: true}); err != nil || made.Resumed != made.Sectors {
		t.Errorf("the work was not kept: %+v, %v", made, err)
	}
}

func TestPackingBesideASolverThatDrops(t *testing.T) {
	dropIn := func(dir string) pack.Options {
		return meanwhile(func() {
			must(t, solver.Solve(t.Context(), dir, solver.Options{Targets: []engine.Sector{engine.Start(4).Sector()}, Drop: true}))
		})
	}
	dir, path := dbtest.Solved(t, engine.Rules{}, 4), filepath.Join(t.TempDir(), "a.pack")
	_, err := pack.Write(t.Context(), dir, path, db.Results, dropIn(dir))
	must(t, err)
	if !bytes.Equal(read(t, path), read(t, dbtest.Packed(t, dir, db.Results))) {
		t.Error("the pack is not that of the folder as the solver left it")
	}
	dir = dbtest.Solved(t, engine.Rules{}, 4)
	if cells, err := pack.Compare(t.Context(), "../testdata/results.pack", dir, dropIn(dir)); err != nil || cells == 0 {
		t.Errorf("a comparison gives %d cells and %v", cells, err)
	}
}

func TestAnEndgameThatIsHalfWrittenIsLeftOut(t *testing.T) {
	dir, half := t.TempDir(), engine.Sector{Mover: 4, Opponent: 3}
	must(t, solver.Solve(t.Context(), dir, solver.Options{Targets: []engine.Sector{half}}))
	must(t, os.Rename(sectorfile.Path(dir, half), sectorfile.Path(dir, half)+safefile.DraftSuffix))
	if sectors, err := dbtest.OpenPath(t, dbtest.Packed(t, dir, db.Results)).Sectors(); err != nil || !slices.Equal(sectors, []engine.Sector{endgame}) {
		t.Errorf("the pack has %v (%v)", sectors, err)
	}
}

// A packer that unlocked before it unlinked could remove the file that the next one has locked, and let in a third.
func TestConcurrentPackersExcludeEachOther(t *testing.T) {
	dir, path := dbtest.Solved(t, engine.Rules{}, 3), filepath.Join(t.TempDir(), "a.pack")
	var (
		inside, runs atomic.Int64
		group        sync.WaitGroup
	)
	for range 4 {
		group.Go(func() {
			for runs.Load() < 200 && !t.Failed() {
				ctx, cancel := context.WithCancel(t.Context())
				_, err := pack.Write(ctx, dir, path, db.Exact, meanwhile(func() {
					defer inside.Add(-1)
					inside.Add(1)
					runtime.Gosched()
					if _, err := os.Stat(path + safefile.LockSuffix); err != nil || inside.Load() > 1 {
						t.Errorf("%d packers hold the lock, whose file gives %v", inside.Load(), err)
					}
					runs.Add(1)
					cancel()
				}))
				if cancel(); !errors.Is(err, context.Canceled) && !errors.Is(err, pack.ErrBusy) {
					t.Errorf("a packer gives %v", err)
				}
			}
		})
	}
	group.Wait()
}
