package verify

import (
	"math/rand/v2"
	"testing"

	"morris/engine"
	"morris/internal/dbtest"
)

func TestBlocksCoverEveryArrangementOnce(t *testing.T) {
	a := ringNumbering()
	for mover := range 13 {
		for opponent := range 13 {
			var covered int64
			for _, m := range a.middles {
				for b := range a.blocks(m, mover, opponent) {
					covered += int64(b.size()) * b.weight()
				}
			}
			if want := arrangements(sector(mover, opponent, 0, 0)); covered != want {
				t.Errorf("the blocks for %d and %d men stand for %d arrangements, want %d", mover, opponent, covered, want)
			}
		}
	}
}

// The referee would silently make up for a fast path that is wrong, so this compares the two directly.
func TestBulkMatchesReferee(t *testing.T) {
	for _, test := range []struct {
		rules  string
		sector engine.Sector
	}{
		{"standard", sector(0, 0, 9, 9)},
		{"standard", sector(2, 0, 3, 3)}, // a mill with nobody to take
		{"standard", sector(2, 4, 2, 1)},
		{"standard", sector(3, 3, 0, 0)},
		{"no-flying+limit-9", sector(3, 4, 0, 0)},
		{"safe-mills", sector(2, 4, 1, 1)},
		{"double-capture", sector(4, 1, 4, 4)},
		{"double-capture", sector(4, 3, 2, 2)},
		{"tournament", sector(4, 3, 3, 2)},
		{"morabaraba", sector(6, 1, 2, 2)}, // three mills at once
		{"morabaraba", sector(4, 3, 0, 0)},
		{"morabaraba", sector(11, 12, 1, 0)}, // the board fills up
		{"standard", sector(3, 2, 0, 3)},     // one side flies while the other places
		{"lasker", sector(0, 2, 4, 3)},       // no man to shift
		{"lasker", sector(2, 3, 1, 1)},       // three men fly, though one is in hand
		{"lasker", sector(3, 2, 1, 2)},       // three on the board do not, with a fourth in hand
		{"lasker+wmd+limit-9", sector(4, 2, 1, 3)},
		{"no-protection", sector(2, 4, 1, 1)},
		{"double-capture+fly-at-5", sector(5, 2, 0, 3)}, // a flight closes two mills
		{"twelve", sector(11, 12, 1, 0)},
		{"no-flying+blocked-passes", sector(3, 3, 0, 1)},
		{"no-flying+blocked-draws+limit-9", sector(3, 3, 0, 0)},
	} {
		t.Run(test.rules+"/"+test.sector.String(), func(t *testing.T) {
			s, rules := test.sector, rulesNamed(t, test.rules)
			needed := newGame(rules).needs(s)
			r, err := newReferee(dbtest.OpenPath(t, inventSuccessors(t, rules, s)), needed, false)
			must(t, err)
			k := newBulk(r, []engine.Sector{s}, Options{Threads: 2})
			played, _, err := k.play(t.Context(), s)
			must(t, err)
			stride := 1 + k.cells(s.Mover, s.Opponent)/15000
			must(t, k.eachBlock(t.Context(), s.Mover, s.Opponent, func(w *worker, b block) error {
				best := w.best[:b.size()]
				err := played(w, b, best)
				first := rand.New(rand.NewPCG(uint64(b.middle.number), 0)).IntN(stride)
				for cell := 0; cell < len(best) && err == nil && !t.Failed(); cell++ {
					if cell%stride != first && (rules.Blocked == 0 || (engine.Rules{NoFlying: true}).Status(b.position(s, cell)) != engine.Blocked) {
						continue // blocked positions are too rare to leave to chance
					}
					var want value
					if want, err = r.bestMove(b.position(s, cell)); best[cell] != r.grade(want) {
						t.Errorf("%v: in bulk the best move gives %v, want %v", b.position(s, cell), r.value(best[cell]), want)
					}
				}
				return err
			}))
		})
	}
}

func TestRaiseRunMatchesMax(t *testing.T) {
	best, from := make([]grade, 1<<16+3), make([]grade, 1<<16+3)
	for i := range best {
		best[i], from[i] = grade(i), grade(i>>8)
	}
	raiseRun(best, from)
	for i := range best {
		if best[i] != max(grade(i), grade(i>>8)) {
			t.Fatalf("%d and %d give %d", grade(i), grade(i>>8), best[i])
		}
	}
}
