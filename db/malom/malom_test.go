package malom

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/system/lists"
	"morris/internal/system/safefile"
	"morris/solver"
)

var (
	standard = games[0]
	endgame  = engine.Sector{Mover: 3, Opponent: 3}
	opening  = engine.Sector{Mover: 2, Opponent: 2, MoverHand: 1, OpponentHand: 1}
)

func only(sectors ...engine.Sector) Options { return Options{Sectors: sectors} }

func save(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// gradedFolder returns a folder with made-up sector values of Malom's kind.
func gradedFolder(t *testing.T) string {
	text, dir := "virt_loss_val: -350\r\nvirt_win_val: 350\r\n498\r\n", t.TempDir()
	for i, s := range standard.sectors() {
		text += fmt.Sprintf("%s  %d\r\n", strings.ReplaceAll(s.String(), "-", " "), (20+i/2)*(1-i%2*2))
	}
	save(t, dir, "std.secval", text)
	return dir
}

func TestTheSectorsAreMalomsOwn(t *testing.T) {
	for i, want := range [][2]int64{{498, 27_860_688_626}, {1216, 116_034_726_289}, {3070, 139_305_793_295}} {
		g := games[i]
		if got := [2]int64{int64(len(g.sectors())), int64(lists.Sum(g.sectors(), slotsIn))}; got != want {
			t.Errorf("%v has %v sectors and slots, want %v", g.rules, got, want)
		}
		for _, s := range g.rules.Reachable(g.rules.Start().Sector()) {
			if !g.has(s) {
				t.Errorf("%v lacks sector %v", g.rules, s)
			}
		}
	}
}

func TestEverySlotIsRight(t *testing.T) {
	for i, prefix := range []string{"std", "mora", "lask"} {
		d, dir := dbtest.Open(t, games[i].rules, 3), t.TempDir()
		made, sectors := ok(Write(t.Context(), d, dir, Options{})), ok(d.Sectors())
		if made.Written != len(sectors)-1 || made.Skipped != 1 || made.Graded || len(dbtest.Contents(t, dir)) != made.Written+1 {
			t.Errorf("%s: %+v", prefix, made)
		}
		for _, s := range sectors[:len(sectors)-1] { // the last is the empty board
			checkSlowly(t, d, dir, prefix, s, 1)
		}
		if f := openSlowly(t, dir, prefix, endgame); f.lowBits != []int{12, 14, 14}[i] || f.win != []int{299, 704, 1715}[i] || f.offset != 0 {
			t.Errorf("%s has %d bits, the win %d and the offset %d", prefix, f.lowBits, f.win, f.offset)
		}
	}
}

// Some readers want a file for every sector that the .secval file declares. The solver is the twin of the export's own valuing.
func TestAWholeGameHasEverySectorThatItDeclares(t *testing.T) {
	for _, g := range []game{games[0], games[2]} {
		g.men = 4
		solved, dir := dbtest.Solved(t, g.rules, g.men), t.TempDir()
		d := dbtest.OpenPath(t, solved)
		unreached := ok(g.unreached(d, g.sectors()))
		if g.rules.Lasker { // its whole game is slow to write, and only its cycles are new
			unreached = slices.DeleteFunc(unreached, func(s engine.Sector) bool { return g.rules.Cycle(s) == nil })[:2]
			ok(g.write(t.Context(), d, dir, only(unreached...)))
		} else if made := ok(g.write(t.Context(), d, dir, Options{})); made.Written != len(g.sectors()) || made.Missing != 0 || len(unreached) == 0 {
			t.Errorf("%+v, of %d sectors", made, len(g.sectors()))
		}
		if err := solver.Solve(t.Context(), solved, solver.Options{Rules: g.rules, Targets: unreached}); err != nil {
			t.Fatal(err)
		}
		for _, s := range unreached {
			checkSlowly(t, d, dir, g.prefix, s, 1)
		}
	}
}

func TestTheFullBoardIsDrawn(t *testing.T) {
	d, dir, full := dbtest.Open(t, games[1].rules, 3), t.TempDir(), engine.Sector{Mover: 12, Opponent: 12}
	ok(Write(t.Context(), d, dir, only(full)))
	const leaders = 170_854 // each with one slot, which no symmetry can change
	if f := openSlowly(t, dir, "mora", full); !slices.Equal(f.data[64:], make([]byte, 3*leaders+4)) {
		t.Errorf("the file has %d bytes, or not only draws", len(f.data))
	}
}

// No small game has a distance too long for a real slot, so this narrows the field.
func TestLongDistancesGoIntoTheList(t *testing.T) {
	d, dir, narrow := dbtest.Open(t, engine.Rules{}, 3), t.TempDir(), standard
	narrow.lowBits = 19
	ok(narrow.write(t.Context(), d, dir, only(endgame)))
	if longs := checkSlowly(t, d, dir, "std", endgame, 1); longs == 0 {
		t.Error("no distance is long")
	}
	if made := ok(narrow.write(t.Context(), d, dir, only(endgame))); made.Kept != 1 {
		t.Errorf("a second export gives %+v", made)
	}
}

func TestConcurrentExportsFromAnyDatabaseGiveTheSameFiles(t *testing.T) {
	solved, dropped := dbtest.Solved(t, engine.Rules{}, 3), t.TempDir()
	if err := solver.Solve(t.Context(), dropped, solver.Options{Targets: []engine.Sector{engine.Start(3).Sector()}, Drop: true}); err != nil {
		t.Fatal(err)
	}
	second := engine.Start(3).Sector().After(0).After(0)
	sectors := []engine.Sector{second, second.After(0), second} // a pack leaves out the one, and a small folder the other
	if !ok(dbtest.OpenPath(t, dropped).Derived(sectors[1])) {
		t.Fatal("the sector is not dropped")
	}
	want := t.TempDir()
	ok(Write(t.Context(), dbtest.OpenPath(t, solved), want, Options{Sectors: sectors, Threads: 1}))
	for _, path := range []string{solved, dropped, dbtest.Packed(t, solved, db.Exact)} {
		dir := t.TempDir()
		made := ok(Write(t.Context(), dbtest.OpenPath(t, path), dir, Options{Sectors: sectors, Threads: 4}))
		if made.Written != 2 || !maps.Equal(dbtest.Contents(t, dir), dbtest.Contents(t, want)) {
			t.Errorf("%s gives other files: %+v", path, made)
		}
	}
}

func TestAnInterruptedExportResumes(t *testing.T) {
	d, want, dir := dbtest.Open(t, engine.Rules{}, 3), t.TempDir(), t.TempDir()
	ok(Write(t.Context(), d, want, Options{}))
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	_, err := Write(ctx, d, dir, Options{Progress: func(fraction float64, _ string) {
		if fraction > 0.5 {
			stop()
		}
	}})
	whole, left := dbtest.Contents(t, want), dbtest.Contents(t, dir)
	if !errors.Is(err, context.Canceled) || len(left) < 2 || len(left) == len(whole) {
		t.Fatalf("%v leaves %d files", err, len(left))
	}
	for name, hash := range left {
		if hash != whole[name] {
			t.Errorf("%s is not whole", name)
		}
	}
	save(t, dir, "std_3_3_0_0.sec2"+safefile.DraftSuffix, strings.Repeat("killed", 200_000))
	last := 0.0
	made := ok(Write(t.Context(), d, dir, Options{Progress: func(fraction float64, _ string) { last = fraction }}))
	if made.Kept != len(left)-1 || last != 1 || !maps.Equal(dbtest.Contents(t, dir), whole) {
		t.Errorf("resuming gives other files: %+v, with progress %v", made, last)
	}
}

func TestFilesSuitTheFoldersOwnSectorValues(t *testing.T) {
	d, dir := dbtest.Open(t, engine.Rules{}, 3), gradedFolder(t)
	ok(Write(t.Context(), d, dir, only(endgame)))
	before := dbtest.Contents(t, dir)
	made := ok(Write(t.Context(), d, dir, only(endgame, opening)))
	if after := dbtest.Contents(t, dir); !made.Graded || made.Kept != 1 || after["std.secval"] != before["std.secval"] {
		t.Errorf("%+v", made)
	}
	for _, s := range []engine.Sector{endgame, opening} {
		if checkSlowly(t, d, dir, "std", s, 1); openSlowly(t, dir, "std", s).offset == 0 {
			t.Errorf("sector %v has lost its offset", s)
		}
	}
}

func TestAFolderThatWouldBeMisreadIsLeftAlone(t *testing.T) {
	d, plain, graded := dbtest.Open(t, engine.Rules{}, 3), t.TempDir(), gradedFolder(t)
	read := func(dir, name string) string { return string(ok(os.ReadFile(filepath.Join(dir, name)))) }
	const file, unheld = "std_3_3_0_0.sec2", "std_3_3_1_1.sec2" // which has as many slots
	ok(Write(t.Context(), d, plain, only(endgame)))
	ok(Write(t.Context(), d, graded, only(endgame)))
	values, slots := read(plain, "std.secval"), read(plain, file)
	for i, test := range []struct{ secval, name, slots, want string }{
		{"", file, slots, "without the std.secval"},
		{values, file, read(graded, file), "wrong values"},
		{values, unheld, read(graded, file), "wrong values"},
		{read(graded, "std.secval"), file, slots, "wrong values"},
		{read(graded, "std.secval"), unheld, slots, "wrong values"},
		{values, file, slots[:64] + strings.Repeat("\x00", len(slots)-64), "wrong values"},
		{values, file, slots[:len(slots)-1], "cut short"},
		{values, file, slots + "x", "too long"},
		{values, file, slots[:12] + "\x01" + slots[13:], "header"},
		{values[:len(values)-11], file, slots, "the 498 sectors"},
		{strings.Replace(values, "2 2 1 1  0", "2 2 1 9  0", 1), file, slots, "lacks sector 2-2-1-1"},
		{strings.Replace(values, "2 2 1 1  0", "3 3 0 0  0", 1), file, slots, "repeated"},
		{strings.Replace(values, "2 2 1 1  0", "2 2 1 1  299", 1), file, slots, "out of range"},
		{strings.Replace(values, "-299", "-300", 1), file, slots, "cannot stand for"},
		{strings.ReplaceAll(values, "299", "1022"), file, slots, "cannot stand for"},
		{strings.Replace(values, "498", "many", 1), file, slots, "no number"},
		{"<html>", file, slots, "does not begin"},
		{values + strings.Repeat(" ", maxSecvalBytes), file, slots, "1 MiB"},
	} {
		dir := t.TempDir()
		if save(t, dir, test.name, test.slots); test.secval != "" {
			save(t, dir, "std.secval", test.secval)
		}
		before := dbtest.Contents(t, dir)
		_, err := Write(t.Context(), d, dir, only(opening))
		if !errors.Is(err, fs.ErrExist) || !strings.Contains(err.Error(), test.want) || !maps.Equal(dbtest.Contents(t, dir), before) {
			t.Errorf("case %d gives %v, want %q and no change", i, err, test.want)
		}
	}
}

func TestWhatCannotBeWrittenIsRefusedAtOnce(t *testing.T) {
	d, dir := dbtest.Open(t, engine.Rules{}, 3), t.TempDir()
	refused := func(d *db.DB, o Options, want error, words string) {
		t.Helper()
		_, err := Write(t.Context(), d, dir, o)
		if err == nil || want != nil && !errors.Is(err, want) || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %v and %q", err, want, words)
		}
		if names := ok(fs.Glob(os.DirFS(dir), "*.sec*")); slices.ContainsFunc(names, func(name string) bool { return filepath.Ext(name) != safefile.LockSuffix }) {
			t.Errorf("%v leaves %v", err, names)
		}
	}
	for _, name := range []string{"wmd", "standard+limit-20", "lasker+no-flying", "twelve", "no-protection", "standard+fly-at-4", "blocked-passes"} {
		refused(dbtest.Open(t, dbtest.Rules(t, name), 3), Options{}, errors.ErrUnsupported, name)
	}
	refused(nil, Options{}, db.ErrClosed, "")
	refused(d, only(endgame, engine.Sector{Mover: 9, Opponent: 9}), db.ErrNotSolved, "9-9-0-0")
	refused(d, only(engine.Sector{Mover: 3, Opponent: 3, OpponentHand: 2}), fs.ErrInvalid, "3-3-0-2")
	refused(d, only(engine.Sector{Mover: -1, Opponent: 99}), fs.ErrInvalid, "")
	refused(dbtest.OpenPath(t, "../testdata/results.pack"), only(endgame), db.ErrNoDistances, "exact pack")

	lock := ok(safefile.TryLock(filepath.Join(dir, "std.secval")))
	refused(d, Options{}, nil, "another process")
	lock.Release()

	defer func(usual func(string) (uint64, bool)) { freeDisk = usual }(freeDisk)
	freeDisk = func(string) (uint64, bool) { return 600_000, true }
	refused(d, only(endgame), nil, "needs 0.00063 GB")
}

func FuzzSecval(f *testing.F) {
	f.Add("\uFEFFvirt_loss_val: -9\r\nvirt_win_val: 9\r\n1\r\n3 3 0 0  -8\r\n\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		v, _ := standard.readSecval(strings.NewReader(text))
		for s, offset := range v.offsets {
			c := coding{standard.lowBits, v.win, offset}
			if c.value(db.Value{Result: db.Win}) == c.value(db.Value{Result: db.Loss}) || max(offset, -offset) >= v.win {
				t.Errorf("sector %v has the offset %d, with the win %d", s, offset, v.win)
			}
		}
	})
}
