package prover

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"morris/db"
	"morris/db/proof/internal/certificate"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/storage/sectorfile"
	"morris/solver"
)

// extract returns a certificate's bytes, and keeps its work in a file that may hold some already.
func extract(ctx context.Context, d *db.DB, root engine.Position, path string, o Options) ([]byte, int64, error) {
	work, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, 0, err
	}
	defer work.Close()
	proof, err := Extract(ctx, d, root, work, o)
	if err != nil {
		return nil, 0, err
	}
	var file bytes.Buffer
	err = proof.Write(ctx, &file)
	return file.Bytes(), proof.Len(), err
}

func newWork(t *testing.T) string { return filepath.Join(t.TempDir(), "work") }

// prove returns the certificate of a position, once the checker has confirmed the database's value with it.
func prove(t *testing.T, d *db.DB, root engine.Position) []byte {
	t.Helper()
	file, positions, err := extract(t.Context(), d, root, newWork(t), Options{Threads: 2})
	if err != nil {
		t.Fatalf("%v: %v", root, err)
	}
	c, err := certificate.Read(bytes.NewReader(file), int64(len(file)))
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
	if claim := c.Claim(); !strings.Contains(claim, want) || !strings.Contains(claim, root.String()) || c.Len() != positions {
		t.Fatalf("%v is a %v with %d positions, but %d positions prove\n%s", root, v, positions, c.Len(), claim)
	}
	return file
}

func solve(t *testing.T, rules engine.Rules, targets ...engine.Sector) *db.DB {
	t.Helper()
	dir := t.TempDir()
	if err := solver.Solve(t.Context(), dir, solver.Options{Rules: rules, Targets: targets}); err != nil {
		t.Fatal(err)
	}
	return dbtest.OpenPath(t, dir)
}

// Each game is played at random from the empty board, so the roots have every
// result, every phase, captures owed and a running counter.
func TestProofsCheckUnderEveryRuleSet(t *testing.T) {
	for name, hands := range map[string][2]uint8{
		"standard": {3, 3}, "morabaraba+no-flying": {3, 3}, "morabaraba+limit-2": {3, 3}, "standard+limit-1": {4, 4},
		"standard+no-flying+safe-mills": {3, 3}, "wmd+no-flying+limit-2": {4, 4}, "tournament+no-flying": {3, 3},
		"standard+no-flying": {3, 4}, "standard+limit-2": {4, 3},
		"lasker": {3, 3}, "lasker+no-flying": {4, 3}, "lasker+wmd+limit-2": {3, 3},
		"no-protection+fly-at-4+limit-2": {4, 3},
	} {
		t.Run(name, func(t *testing.T) {
			rules, start := dbtest.Rules(t, name), engine.Position{Hand: hands}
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
	d := solve(t, dbtest.Rules(t, "wmd+no-flying+limit-6"), engine.Sector{Mover: 3, Opponent: 4, MoverHand: 1, OpponentHand: 1})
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
	d := solve(t, dbtest.Rules(t, "lasker+wmd+no-flying+limit-3"), engine.Sector{Mover: 4, Opponent: 2, MoverHand: 1, OpponentHand: 2})
	proveAll(t, d, map[string]db.Result{
		// Black's a7 closes two mills from the hand.
		"white b6 d2 black d7 g7 a4 a1 b 2 1":       db.Win,
		"white b6 d2 black a7 d7 g7 a4 a1 b 2 0 xx": db.Win,
	})
}

// The sectors near a full board are too large to solve in a test, but a full board needs none.
func TestFullBoardIsADraw(t *testing.T) {
	proveAll(t, dbtest.Open(t, dbtest.Rules(t, "morabaraba"), 3), map[string]db.Result{"WBWBWBWBWBWBWBWBWBWBWBWB w 0 0": db.Draw})
}

func TestPacksGiveTheSameProofOrSayWhyNot(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{NoFlying: true}, 3)
	folder := dbtest.OpenPath(t, dir)
	won, err := folder.Rules().ParsePosition("white a7 d7 g4 black b2 d2 c5 w")
	if err != nil {
		t.Fatal(err)
	}
	for _, kind := range []db.Kind{db.Exact, db.Results} {
		pack := dbtest.OpenPath(t, dbtest.Packed(t, dir, kind))
		if !bytes.Equal(prove(t, pack, engine.Start(3)), prove(t, folder, engine.Start(3))) {
			t.Errorf("a pack of the kind %v gives another proof of the draw", kind)
		}
		if _, _, err := extract(t.Context(), pack, won, newWork(t), Options{Threads: 1}); errors.Is(err, db.ErrNoDistances) != (kind == db.Results) {
			t.Errorf("a win from a pack of the kind %v: %v", kind, err)
		}
	}
}

func TestExtractionStops(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{NoFlying: true}, 3)
	if _, _, err := extract(t.Context(), dbtest.OpenPath(t, dir), engine.Start(3), newWork(t), Options{Threads: 1, Memory: 1 << 20}); !errors.Is(err, ErrMemory) {
		t.Errorf("with 1 MiB: %v", err)
	}
	if err := os.Remove(sectorfile.Path(dir, engine.Sector{Mover: 3, Opponent: 3})); err != nil {
		t.Fatal(err)
	}
	if _, _, err := extract(t.Context(), dbtest.OpenPath(t, dir), engine.Start(3), newWork(t), Options{Threads: 1}); !errors.Is(err, db.ErrNotSolved) {
		t.Errorf("without a sector: %v", err)
	}
}

func TestManyThreadsGiveTheSameBytes(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{NoFlying: true}, 3)
	for _, root := range []engine.Position{engine.Start(3), {Men: [2]engine.Set{0x000203, 0x051000}}} {
		want := prove(t, d, root)
		for _, threads := range []int{1, 7} {
			if got, _, err := extract(t.Context(), d, root, newWork(t), Options{Threads: threads}); err != nil || !bytes.Equal(got, want) {
				t.Errorf("%v: %d threads give other bytes (%v)", root, threads, err)
			}
		}
	}
}

func TestExtractionGoesOnFromWhateverIsLeft(t *testing.T) {
	d, root, path := dbtest.Open(t, engine.Rules{NoFlying: true}, 3), engine.Start(3), newWork(t)
	want := prove(t, d, root)
	resume := func(after string) {
		t.Helper()
		if got, _, err := extract(t.Context(), d, root, path, Options{Threads: 2}); err != nil || !bytes.Equal(got, want) {
			t.Fatalf("after %s there are other bytes (%v)", after, err)
		}
	}

	var size int64
	for _, stop := range []float64{0, 0.001, 0.01} {
		ctx, cancel := context.WithCancel(t.Context())
		_, _, err := extract(ctx, d, root, path, Options{Threads: 2, Progress: func(done float64, _ string) {
			if done > stop {
				cancel()
			}
		}})
		cancel()
		info, _ := os.Stat(path)
		if !errors.Is(err, context.Canceled) || info.Size() <= size {
			t.Fatalf("an interruption at %v gives %v, and %d bytes of work after %d", stop, err, info.Size(), size)
		}
		size = info.Size()
	}
	resume("interruptions")

	work, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for at := 5; at < len(work); at *= 4 {
		flipped := bytes.Clone(work)
		flipped[at] ^= 1
		for _, spoilt := range [][]byte{work[:at], flipped} {
			if err := os.WriteFile(path, spoilt, 0o600); err != nil {
				t.Fatal(err)
			}
			resume(fmt.Sprint("damage at byte ", at))
		}
	}

	if _, _, err := extract(t.Context(), d, engine.Position{Hand: [2]uint8{2, 3}, Men: [2]engine.Set{1}, Turn: engine.Black}, path, Options{Threads: 1}); err != nil {
		t.Fatal(err)
	}
	resume("work on another claim")
}

// Random games seldom come to a blockade, so these roots begin at one, or just before it.
func TestProofsCheckWhereASideCannotMove(t *testing.T) {
	roots := []string{
		"white g7 d6 b4 a1 black a7 d7 a4 b", "white g7 d6 b4 d1 black a7 d7 a4 w", "white g7 d6 b4 d1 black a7 d7 a4 b",
		"white a7 d7 g7 black a4 d6 g4 w", "white a4 d7 g4 d1 black a7 g7 g1 b",
	}
	for _, name := range []string{"no-flying+blocked-passes", "no-flying+blocked-draws", "no-flying+blocked-passes+limit-5", "no-flying+blocked-draws+limit-5"} {
		t.Run(name, func(t *testing.T) {
			rules := dbtest.Rules(t, name)
			d := solve(t, rules, engine.Sector{Mover: 4, Opponent: 3})
			for _, text := range roots {
				p, err := rules.ParsePosition(text)
				if err != nil {
					t.Fatal(err)
				}
				if file := prove(t, d, p); !bytes.HasPrefix(file, []byte("morris certificate 3\n")) {
					t.Errorf("the header is %.200q", file)
				}
			}
		})
	}
}
