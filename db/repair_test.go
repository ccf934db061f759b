package db_test

import (
	"bytes"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/storage/handle"
	"morris/internal/storage/sectorfile"
	"morris/solver"
)

// replace gives a file new contents as the solver does, by a rename.
func replace(t *testing.T, path string, data []byte) {
	t.Helper()
	dir, name := ok(os.OpenRoot(filepath.Dir(path))), filepath.Base(path)
	if err := errors.Join(dir.WriteFile("new", data, 0o666), dir.Rename("new", name), dir.Close()); err != nil {
		t.Fatal(err)
	}
}

// readers are the ways to read the endgame's first values.
var readers = map[string]func(d *db.DB) error{
	"Check": func(d *db.DB) error { return failure(d.Check(endgame)) },
	"Stats": func(d *db.DB) error { return failure(d.Stats(endgame)) },
	"Scan":  func(d *db.DB) error { return d.Scan(endgame, func(db.Entry) bool { return false }) },
	"Probe": func(d *db.DB) error { return failure(d.Probe(endgame.Position(0b111, 0b111000))) },
}

func TestAnOpenDBRecoversOnceItsFileIsRepaired(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	packPath := dbtest.Packed(t, dir, db.Exact)
	server := httptest.NewServer(http.FileServer(http.Dir(filepath.Dir(packPath))))
	defer server.Close()
	for path, file := range map[string]string{dir: sectorfile.Path(dir, endgame), packPath: packPath, server.URL + "/exact.pack": packPath} {
		sound := ok(os.ReadFile(file))
		// All but what opening reads: a pack's contents, or a sector file's header and directory.
		damaged := bytes.Clone(sound)
		if file == packPath {
			clear(damaged[72+28*7:])
		} else {
			clear(damaged[64:1000])
			damaged[len(damaged)-1]++
		}
		for name, read := range readers {
			replace(t, file, damaged)
			d := dbtest.OpenPath(t, path)
			before := read(d)
			replace(t, file, sound)
			if after := read(d); !errors.Is(before, db.ErrCorrupt) || after != nil {
				t.Errorf("%s of %s gives %v, and after the repair %v", name, path, before, after)
			}
		}
	}
}

// The DB has let go of the file by the time that it is dropped, and finds another in its place.
func TestConcurrentReadsOfASectorThatIsDropped(t *testing.T) {
	dir, s := dbtest.Solved(t, engine.Rules{}, 3), engine.Sector{Mover: 2, Opponent: 3, MoverHand: 1}
	whole, d := dbtest.Open(t, engine.Rules{}, 3), dbtest.OpenPath(t, dir)
	table := ok(d.Table(s, func(v db.Value) byte { return byte(v.Plies) }))
	if err := solver.Solve(t.Context(), dir, solver.Options{Targets: []engine.Sector{engine.Start(3).Sector()}, Drop: true}); err != nil {
		t.Fatal(err)
	}
	for range handle.Limit {
		defer ok(handle.Open(fixture(db.Results))).Close()
	}
	var group sync.WaitGroup
	for range 3 {
		group.Go(func() {
			left := 200
			if err := d.Scan(s, func(e db.Entry) bool {
				left--
				return e.Value == ok(whole.Probe(e.Position)) && left > 0
			}); err != nil || left > 0 {
				t.Errorf("a scan stops %d short (%v)", left, err)
			}
		})
	}
	var got [1]byte
	err := table.Read(got[:], []db.Ring{{Mover: 0b101}}, db.Ring{Opponent: 0b101}, []db.Ring{{Opponent: 1}})
	if want := ok(whole.Probe(s.Position(0b101, 0b1_00000101_00000000))); err != nil || int(got[0]) != want.Plies {
		t.Errorf("a table gives %d (%v), want %v", got[0], err, want)
	}
	if group.Wait(); !ok(d.Derived(s)) {
		t.Error("the sector was not dropped")
	}
}
