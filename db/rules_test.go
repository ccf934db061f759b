package db_test

import (
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"morris/db"
	"morris/db/internal/packfile"
	"morris/db/pack"
	"morris/db/verify"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/storage/sectorfile"
	"morris/solver"
)

func solved(t *testing.T, o solver.Options) string {
	t.Helper()
	dir := t.TempDir()
	if err := solver.Solve(t.Context(), dir, o); err != nil {
		t.Fatal(err)
	}
	return dir
}

// stuck returns positions in which the mover has no slide, which random ones seldom are, and those that lead to them.
func stuck(d *db.DB) (positions []engine.Position) {
	rules := d.Rules()
	for _, s := range ok(d.Sectors()) {
		found := 0
		_ = d.Scan(s, func(e db.Entry) bool {
			moves := rules.Moves(e.Position)
			if len(moves) == 0 || moves[0] == engine.Pass() || slices.ContainsFunc(moves, func(m engine.Move) bool {
				next := rules.Apply(e.Position, m)
				return m.Takes == 0 && len(rules.Moves(next)) <= 1
			}) {
				positions, found = append(positions, e.Position), found+1
			}
			return found < 20 && !rules.FliesIn(s) && s.Mover+s.Opponent > 6 && s.MoverHand == 0
		})
	}
	return positions
}

// Every way of leaving values out must give those of a whole folder, also where the rules decide what a move cannot.
func TestSearchesFollowEverySwitch(t *testing.T) {
	for name, from := range map[string]engine.Sector{
		"no-flying+blocked-passes":                                             {MoverHand: 3, OpponentHand: 4},
		"no-flying+blocked-passes+limit-7":                                     {Mover: 4, Opponent: 3},
		"no-flying+blocked-draws":                                              {Mover: 2, Opponent: 3, MoverHand: 1, OpponentHand: 1},
		"fly-at-4+no-protection+double-capture+blocked-draws+full-board-draws": {Mover: 3, Opponent: 3, MoverHand: 1},
		"lasker+no-flying+blocked-passes":                                      {Mover: 3, Opponent: 3, MoverHand: 1},
	} {
		t.Run(name, func(t *testing.T) {
			o := solver.Options{Rules: dbtest.Rules(t, name), Targets: []engine.Sector{from}}
			dir := solved(t, o)
			o.Drop = true
			whole := dbtest.OpenPath(t, dir)
			rare, paths := stuck(whole), []string{solved(t, o)}
			if len(rare) == 0 && o.Rules.NoFlying {
				t.Fatal("no side is ever stuck")
			}
			for _, kind := range []db.Kind{db.Exact, db.Play, db.Compact, db.Results} {
				if kind == db.Exact || o.Rules.DrawLimit == 0 && (o.Rules.PlacesFirst() || kind == db.Results) {
					paths = append(paths, dbtest.Packed(t, dir, kind))
				}
			}
			for _, path := range paths {
				d, positions := dbtest.OpenPath(t, path), append(somePositions(whole, 10), rare...)
				many := ok(d.ProbeAsMany(t.Context(), positions, db.BatchOptions{}, len(positions)))
				for i, wins := range ok(d.Wins(t.Context(), positions)) {
					p := positions[i]
					got, want := ok(d.Probe(p)), as(d.Kind(), p, ok(whole.Probe(p)))
					if d.Kind() == db.Compact {
						want.Distance, want.Plies = got.Distance, got.Plies // which verify checks
					}
					if moves := ok(d.Moves(p)); got != want || many[i] != want || wins != (want.Result == db.Win) || len(moves) > 0 && moves[0].Value != want {
						t.Fatalf("%v: %v is %v, in a batch %v, with the moves %v; want %v", d.Kind(), p, got, many[i], moves, want)
					}
					if want.Result == db.Win && d.Kind() != db.Results && o.Rules.DrawLimit == 0 && i%4 == 0 {
						playOut(t, d, whole, p)
					}
				}
				if d.Rules() != o.Rules {
					t.Errorf("%s has the rules %v", path, d.Rules())
				}
				ok(verify.Check(t.Context(), d, verify.Options{Sample: 300}))
			}
		})
	}
}

// No test can solve a game of twelve men. But the last placement is one that folders and packs leave out, and its search needs only the rules.
func TestTheLastPlacementOfTwelveMen(t *testing.T) {
	p := ok(engine.Rules{}.ParsePosition(".WBBWBWBWWBWBWBBWBWWBBWW b 0 1")) // Black closes no mill on a7, and cannot slide there
	for name, want := range map[string]string{
		"standard": "win in 1", "lasker": "win in 1", "twelve": "win in 1", "blocked-passes": "win in 1", "blocked-draws": "win in 1",
		"morabaraba": "draw", "full-board-draws": "draw", "lasker+full-board-draws": "draw",
	} {
		rules, dir, summary := dbtest.Rules(t, name), t.TempDir(), []sectorfile.Count{{Positions: 1}}
		file, packed := ok(os.Create(sectorfile.Path(dir, p.Sector()))), ok(os.Create(filepath.Join(t.TempDir(), "a.pack")))
		w := ok(packfile.NewWriter(t.Context(), packed, rules, packfile.Exact, []packfile.Part{{Sector: p.Sector(), Holding: packfile.Nothing}}))
		if err := errors.Join(solver.Prepare(t.Context(), dir, rules), sectorfile.NewWriter(file, rules, p.Sector()).Finish(nil, summary), file.Close(),
			w.EndPart(nil, nil, summary), packed.Close()); err != nil {
			t.Fatal(err)
		}
		for _, path := range []string{dir, packed.Name()} {
			d := dbtest.OpenPath(t, path)
			if got, many := ok(d.Probe(p)), ok(d.ProbeAsMany(t.Context(), []engine.Position{p}, db.BatchOptions{}, 1)); got.String() != want || many[0] != got {
				t.Errorf("%s, from %s: %v, and in a batch %v; want %s", name, path, got, many, want)
			}
		}
	}
}

func TestOnlyNewPacksHaveVersion2(t *testing.T) {
	for name, want := range map[string][2]uint16{"wmd+no-flying": {1, 2}, "no-protection": {2, 2}} {
		dir := solved(t, solver.Options{Rules: dbtest.Rules(t, name), Targets: []engine.Sector{endgame}})
		for i, kind := range []db.Kind{db.Play, db.Compact} {
			if got := binary.LittleEndian.Uint16(ok(os.ReadFile(dbtest.Packed(t, dir, kind)))[8:]); got != want[i] {
				t.Errorf("a %v pack of %s has version %d", kind, name, got)
			}
		}
	}
}

// The file in testdata pins the kind, and version 2 of the format.
func TestACompactPackCountsToTheNextCapture(t *testing.T) {
	d, limited := dbtest.OpenPath(t, fixture(db.Compact)), dbtest.Open(t, engine.Rules{DrawLimit: engine.MaxDrawLimit}, 4)
	for _, p := range somePositions(d, 200) {
		p.Counter = 0
		if got, want := ok(d.Probe(p)), as(db.Play, p, ok(limited.Probe(p))); got != want { // with four men the limit takes no win away
			t.Fatalf("%v is %v, want %v", p, got, want)
		}
	}
	dropped := solved(t, solver.Options{Targets: []engine.Sector{{Mover: 4, Opponent: 3}}, Drop: true})
	if _, err := pack.Write(t.Context(), dropped, dropped+".pack", db.Compact, pack.Options{}); !errors.Is(err, db.ErrNotSolved) {
		t.Errorf("a folder with dropped sectors gives %v", err)
	}
}

// Six men against four have wins that no draw limit could hold.
func TestACompactPackHasCapturesBeyondAnyLimit(t *testing.T) {
	s := engine.Sector{Mover: 6, Opponent: 4}
	dir := solved(t, solver.Options{Targets: []engine.Sector{s}})
	folder, d := dbtest.OpenPath(t, dir), dbtest.OpenPath(t, dbtest.Packed(t, dir, db.Compact))
	p := ok(folder.Stats(s)).LongestWin.Position
	v := ok(d.Probe(p))
	if v.Result != db.Win || v.Distance != db.ToCapture || v.Plies <= engine.MaxDrawLimit {
		t.Fatalf("%v is %v", p, v)
	}
	for i, m := range ok(d.Line(p))[:v.Plies] {
		if m.Value.Plies != v.Plies-i || (m.Move.Takes != 0) != (i == v.Plies-1) {
			t.Fatalf("ply %d from %v is %v", i+1, p, m)
		}
	}
	playOut(t, d, folder, p)
}
