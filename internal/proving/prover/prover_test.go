package prover

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"morris/db"
	"morris/db/pack"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/proving/certificate"
	"morris/internal/storage/sectorfile"
	"morris/solver"
)

// prove returns the certificate of a position, once the checker has confirmed the database's value with it.
func prove(t *testing.T, d *db.DB, root engine.Position) []byte {
	t.Helper()
	proof, err := Extract(t.Context(), d, root, nil)
	if err != nil {
		t.Fatalf("%v: %v", root, err)
	}
	var file bytes.Buffer
	if err := proof.Write(t.Context(), &file); err != nil {
		t.Fatal(err)
	}
	c, err := certificate.Read(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err == nil {
		err = c.Check(t.Context(), 2, func(int) {})
	}
	if err != nil {
		t.Fatalf("%v: %v", root, err)
	}
	v, err := d.Probe(root)
	if err != nil {
		t.Fatal(err)
	}
	want := map[db.Result]string{db.Draw: "a draw", db.Win: root.Turn.String() + " wins", db.Loss: root.Turn.Other().String() + " wins"}[v.Result]
	if v.Distance == db.ToEnd {
		want += fmt.Sprintf(" in at most %d pl", v.Plies)
	}
	if claim := c.Claim(); !strings.Contains(claim, want) || !strings.Contains(claim, root.String()) || c.Len() != proof.Len() {
		t.Fatalf("%v is a %v with %d positions, but %d positions prove\n%s", root, v, proof.Len(), c.Len(), claim)
	}
	return file.Bytes()
}

func solve(t *testing.T, rules engine.Rules, targets ...engine.Sector) *db.DB {
	t.Helper()
	dir := t.TempDir()
	if err := solver.Solve(t.Context(), dir, solver.Options{Rules: rules, Targets: targets}); err != nil {
		t.Fatal(err)
	}
	return dbtest.OpenPath(t, dir)
}

func parseRules(t *testing.T, name string) engine.Rules {
	t.Helper()
	rules, err := engine.ParseRules(name)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// Each game is played at random from the empty board, so the roots have every
// result, every phase, captures owed and a running counter.
func TestProofsCheckUnderEveryRuleSet(t *testing.T) {
	for name, hands := range map[string][2]uint8{
		"standard": {3, 3}, "morabaraba+no-flying": {3, 3}, "morabaraba+limit-2": {3, 3}, "standard+limit-1": {4, 4},
		"standard+no-flying+safe-mills": {3, 3}, "wmd+no-flying+limit-2": {4, 4}, "tournament+no-flying": {3, 3},
		"standard+no-flying": {3, 4}, "standard+limit-2": {4, 3},
		"lasker": {3, 3}, "lasker+no-flying": {4, 3}, "lasker+wmd+limit-2": {3, 3},
	} {
		t.Run(name, func(t *testing.T) {
			rules, start := parseRules(t, name), engine.Position{Hand: hands}
			d, random := solve(t, rules, start.Sector()), rand.New(rand.NewPCG(3, 4))
			prove(t, d, start)
			seen := map[[3]int]bool{} // kinds of root
			for range 30 {
				p := start
				for ply := 0; ply < int(hands[0]+hands[1])+4 && rules.Status(p) == engine.InPlay; ply++ {
					moves, err := d.Moves(p)
					if err != nil {
						t.Fatal(err)
					}
					m := moves[random.IntN(len(moves))*random.IntN(2)].Move // the best, half of the time
					if p, err = rules.Play(p, rules.Steps(p, m)[0]); err != nil {
						t.Fatal(err)
					}
					v, err := d.Probe(p)
					if err != nil {
						t.Fatal(err)
					}
					if kind := [3]int{int(v.Result), int(p.Owed), min(p.Sector().MoverHand, 1)}; !seen[kind] {
						seen[kind] = true
						prove(t, d, p)
					}
				}
			}
		})
	}
}

func proveAll(t *testing.T, d *db.DB, results map[string]db.Result) {
	t.Helper()
	for text, want := range results {
		p, err := d.Rules().ParsePosition(text)
		if err != nil {
			t.Fatal(err)
		}
		if v, err := d.Probe(p); err != nil || v.Result != want {
			t.Errorf("%s is a %v (%v), want a %v", text, v, err, want)
		}
		prove(t, d, p)
	}
}

func TestDoubleCapturesAndTheLastPlyOfTheLimit(t *testing.T) {
	d := solve(t, parseRules(t, "wmd+no-flying+limit-6"), engine.Sector{Mover: 3, Opponent: 4, MoverHand: 1, OpponentHand: 1})
	proveAll(t, d, map[string]db.Result{
		// Black's a7 closes two mills.
		"white b6 d2 f4 e3 black d7 g7 a4 a1 b 0 1":       db.Win,
		"white b6 d2 f4 black d7 g7 a4 a1 w 1 1":          db.Loss,
		"white b6 d2 f4 e3 black a7 d7 g7 a4 a1 b 0 0 xx": db.Win,
		"white b6 d2 f4 black a7 d7 g7 a4 a1 b 0 0 x":     db.Win,
		"white b6 d6 f6 e3 black a7 d7 g7 a4 a1 b 0 0 xx": db.Win, // only one can be taken
		"white b6 d6 f6 black d7 g7 a4 a1 w 1 1 4":        db.Draw,
		// White's b4-a4 blocks.
		"white d6 g4 b4 c3 black a7 d7 g7 w 0 0 5": db.Win,
		"white d6 g4 b4 c3 black a7 d7 g7 w 0 0 6": db.Draw,
		"white d6 g4 a4 c3 black a7 d7 g7 b 0 0 6": db.Loss,
		"white d6 g4 a4 c3 black a7 d7 g7 b 0 0 7": db.Draw,
	})
}

func TestDoubleCapturesBesideSlides(t *testing.T) {
	d := solve(t, parseRules(t, "lasker+wmd+no-flying+limit-3"), engine.Sector{Mover: 4, Opponent: 2, MoverHand: 1, OpponentHand: 2})
	proveAll(t, d, map[string]db.Result{
		// Black's a7 closes two mills from the hand.
		"white b6 d2 black d7 g7 a4 a1 b 2 1":       db.Win,
		"white b6 d2 black a7 d7 g7 a4 a1 b 2 0 xx": db.Win,
	})
}

// The sectors near a full board are too large to solve in a test, but a full board needs none.
func TestFullBoardIsADraw(t *testing.T) {
	proveAll(t, dbtest.Open(t, parseRules(t, "morabaraba"), 3), map[string]db.Result{"WBWBWBWBWBWBWBWBWBWBWBWB w 0 0": db.Draw})
}

func TestPacksGiveTheSameProofOrSayWhyNot(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{NoFlying: true}, 3)
	folder := dbtest.OpenPath(t, dir)
	won, err := folder.Rules().ParsePosition("white a7 d7 g4 black b2 d2 c5 w")
	if err != nil {
		t.Fatal(err)
	}
	for _, kind := range []db.Kind{db.Exact, db.Results} {
		path := filepath.Join(t.TempDir(), "pack")
		if _, err := pack.Write(t.Context(), dir, path, kind, pack.Options{Threads: 1}); err != nil {
			t.Fatal(err)
		}
		pack := dbtest.OpenPath(t, path)
		if !bytes.Equal(prove(t, pack, engine.Start(3)), prove(t, folder, engine.Start(3))) {
			t.Errorf("a pack of the kind %v gives another proof of the draw", kind)
		}
		if _, err := Extract(t.Context(), pack, won, nil); errors.Is(err, db.ErrNoDistances) != (kind == db.Results) {
			t.Errorf("a win from a pack of the kind %v: %v", kind, err)
		}
	}
}

func TestExtractionStops(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{NoFlying: true}, 3)
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := Extract(ctx, dbtest.OpenPath(t, dir), engine.Start(3), func(float64, string) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("after an interruption: %v", err)
	}
	if err := os.Remove(sectorfile.Path(dir, engine.Sector{Mover: 3, Opponent: 3})); err != nil {
		t.Fatal(err)
	}
	if _, err := Extract(t.Context(), dbtest.OpenPath(t, dir), engine.Start(3), nil); !errors.Is(err, db.ErrNotSolved) {
		t.Errorf("without a sector: %v", err)
	}
}

func TestSlotsNumberEachWayOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, s := range []engine.Sector{{Mover: 3}, {Mover: 4, Opponent: 3}, {Mover: 7, Opponent: 9}, {Mover: 11, Opponent: 12}} {
		var v view
		for _, p := range random.Perm(engine.Points)[:s.Opponent] {
			v.ours |= 1 << p
		}
		// Slots rise with the sets themselves, so counting is the slow way to find them.
		free, want := engine.AllPoints&^v.ours, 0
		for theirs := free & -free; theirs != 0; theirs = (theirs - free) & free {
			if theirs.Len() != s.Mover {
				continue
			}
			if got := v.slot(theirs); got != want {
				t.Fatalf("%v beside %v has slot %d, want %d", theirs, v.ours, got, want)
			}
			want++
		}
		if ways := binomial[engine.Points-s.Opponent][s.Mover]; want != ways {
			t.Errorf("sector %v has %d slots, want %d", s, ways, want)
		}
	}
}

func TestLandingsAndCapturesMakeTheEnginesMoves(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, name := range []string{"standard", "wmd", "standard+double-capture+no-flying", "morabaraba", "lasker", "lasker+wmd+no-flying"} {
		rules := parseRules(t, name)
		s := &prover{Proof: &Proof{rules: rules}}
		for range 2000 {
			p, order := engine.Position{Hand: [2]uint8{uint8(random.IntN(3)), uint8(random.IntN(3))}}, random.Perm(engine.Points)
			for c := range p.Men {
				for _, point := range order[12*c:][:3+random.IntN(rules.Men()-2)-int(p.Hand[c])] {
					p.Men[c] |= 1 << point
				}
			}
			got, want := map[[2]engine.Set]bool{}, map[[2]engine.Set]bool{}
			for _, next := range s.landings(p.Sector(), p.Men[0], p.Men[1]) {
				for _, m := range s.appendCaptures(nil, p.Men[1], next.due) {
					got[[2]engine.Set{next.men, p.Men[1] &^ m.Takes}] = true
				}
			}
			for _, m := range rules.Moves(p) {
				want[rules.Apply(p, m).Men] = true
			}
			if !maps.Equal(got, want) {
				t.Fatalf("%v, %v: the moves lead to %v, want %v", rules, p, got, want)
			}
		}
	}
}
