package compare_test

import (
	"errors"
	"io/fs"
	"reflect"
	"slices"
	"testing"

	"morris/db"
	"morris/db/compare"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/solver"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// slowTable probes one position of each class.
func slowTable(t *testing.T, a, b *db.DB, s engine.Sector) (table compare.Table) {
	err := a.Scan(s, func(e db.Entry) bool {
		table[e.Value.Result][must(b.Probe(e.Position)).Result]++
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func TestResultsAgreeWithProbes(t *testing.T) {
	a, b := dbtest.Open(t, engine.Rules{}, 4), dbtest.Open(t, dbtest.Rules(t, "wmd+no-flying+limit-20"), 4)
	report := must(compare.Results(t.Context(), a, b, compare.Options{Threads: 3}))
	if len(report.Sectors) != len(must(a.Sectors())) || len(report.Examples) != 6 {
		t.Fatalf("there are %d sectors and %d examples", len(report.Sectors), len(report.Examples))
	}
	var all int64
	for _, s := range report.Sectors {
		if want := slowTable(t, a, b, s.Sector); s.Classes != want {
			t.Errorf("%v has %v, want %v", s.Sector, s.Classes, want)
		}
		classes, changed := s.Classes.Count()
		for _, e := range s.Examples {
			if e.Position.Sector() != s.Sector || e.From != must(a.Probe(e.Position)) || e.To != must(b.Probe(e.Position)) || e.From.Result == e.To.Result {
				t.Errorf("%v has the example %+v", s.Sector, e)
			}
			changed -= s.Classes[e.From.Result][e.To.Result]
		}
		if all += classes; changed != 0 {
			t.Errorf("%v has not one example of each change", s.Sector)
		}
	}
	if classes, _ := report.Classes.Count(); classes != all {
		t.Errorf("the total is %d, want %d", classes, all)
	}
	if alone := must(compare.Results(t.Context(), a, b, compare.Options{Threads: 1})); !reflect.DeepEqual(alone, report) {
		t.Error("the report depends on the threads")
	}
}

func TestDroppedSectorsAndPacksGiveTheSame(t *testing.T) {
	rules, dropped := dbtest.Rules(t, "standard+no-flying"), t.TempDir()
	if err := solver.Solve(t.Context(), dropped, solver.Options{Rules: rules, Targets: []engine.Sector{engine.Start(3).Sector()}, Drop: true}); err != nil {
		t.Fatal(err)
	}
	a, dir := dbtest.Open(t, engine.Rules{}, 3), dbtest.Solved(t, rules, 3)
	want := must(compare.Results(t.Context(), a, dbtest.OpenPath(t, dir), compare.Options{}))
	for _, path := range []string{dropped, dbtest.Packed(t, dir, db.Results)} {
		b := dbtest.OpenPath(t, path)
		got := must(compare.Results(t.Context(), a, b, compare.Options{}))
		if _, changed := got.Classes.Count(); changed == 0 || !slices.EqualFunc(got.Sectors, want.Sectors, func(x, y compare.Sector) bool { return x.Classes == y.Classes }) {
			t.Errorf("%s gives %v, want %v", path, got.Classes, want.Classes)
		}
		if stored := must(compare.Results(t.Context(), a, b, compare.Options{Stored: true})); len(stored.Sectors) >= len(want.Sectors) {
			t.Errorf("%s stores all %d sectors", path, len(stored.Sectors))
		}
	}
}

// slowEarliest follows every game of so many plies that both rule sets allow.
func slowEarliest(a, b *db.DB, p engine.Position, plies int, found map[engine.Position]bool) {
	if plies == 0 && must(a.Probe(p)).Result != must(b.Probe(p)).Result {
		found[p.Canonical()] = true
	}
	for _, m := range a.Rules().Moves(p) {
		if plies > 0 && slices.Contains(b.Rules().Moves(p), m) {
			slowEarliest(a, b, b.Rules().Apply(p, m), plies-1, found)
		}
	}
}

func TestEarliest(t *testing.T) {
	a, b := dbtest.Open(t, engine.Rules{}, 3), dbtest.Open(t, dbtest.Rules(t, "standard+limit-26"), 3)
	start := must(a.Rules().ParsePosition("white d7 g7 g1 black d5 a4 g4 b")) // lost in 26, which leaves the winner no ply to spare under the limit
	got := must(compare.Earliest(t.Context(), a, b, start))
	want := map[engine.Position]bool{}
	plies := 0
	for ; len(want) == 0 && plies < 3; plies++ {
		slowEarliest(a, b, start, plies, want)
	}
	if plies--; got.Plies != plies || len(got.Differences) != len(want) || plies == 0 {
		t.Fatalf("%d differ after %d plies, want %d after %d", len(got.Differences), got.Plies, len(want), plies)
	}
	for _, d := range got.Differences {
		p := start
		for _, m := range d.Moves {
			p = must(b.Rules().Play(p, m))
		}
		if p != d.Position || !want[p.Canonical()] {
			t.Errorf("%v lead to %v, for %v", d.Moves, p, d.Position)
		}
	}
	four := dbtest.OpenPath(t, "../testdata/exact.pack")
	ending := must(a.Rules().ParsePosition("white a7 g7 a1 g1 black d7 a4 g4 d1 w")) // White is shut in
	if same := must(compare.Earliest(t.Context(), four, four, ending)); !same.Whole || same.Differences != nil {
		t.Errorf("a game differs from itself: %+v", same)
	}
	if _, err := compare.Earliest(t.Context(), a, b, engine.Start(4)); !errors.Is(err, db.ErrNotSolved) {
		t.Errorf("a game that is not solved gives %v", err)
	}
}

func TestRefusals(t *testing.T) {
	a := dbtest.Open(t, engine.Rules{}, 3)
	for _, c := range []struct {
		b       *db.DB
		sectors []engine.Sector
		want    error
	}{
		{dbtest.Open(t, dbtest.Rules(t, "morabaraba"), 3), nil, fs.ErrInvalid},
		{a, []engine.Sector{{Mover: 4, Opponent: 4}}, db.ErrNotSolved},
		{a, []engine.Sector{{Mover: -1, Opponent: 40, MoverHand: 9}}, fs.ErrInvalid},
		{nil, nil, db.ErrClosed},
	} {
		if _, err := compare.Results(t.Context(), a, c.b, compare.Options{Sectors: c.sectors}); !errors.Is(err, c.want) {
			t.Errorf("got %v, want %v", err, c.want)
		}
	}
}
