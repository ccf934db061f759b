package solver

import (
	"slices"
	"testing"

	"morris/engine"
	"morris/internal/layout/cell"
)

// Under a short limit most distances are found by the engine's own moves, and not by the kernels.
func TestDistancesToACaptureDoNotDependOnWhichAreLong(t *testing.T) {
	defer func(usual int) { shortPlies = usual }(shortPlies)
	s := engine.Sector{Mover: 4, Opponent: 3}
	for _, rules := range []engine.Rules{{NoFlying: true}, {NoFlying: true, SafeMills: true, Blocked: engine.Passes}} {
		dir, o := t.TempDir(), Options{Rules: rules, Targets: []engine.Sector{s}}
		if err := Solve(t.Context(), dir, o); err != nil {
			t.Fatal(err)
		}
		var scores [2][]cell.Score
		for i, plies := range []int{engine.MaxDrawLimit - 1, 9} {
			shortPlies = plies
			err := ToCapture(t.Context(), dir, s, o, func(cells []byte, longs []cell.Long) error {
				for _, c := range cells {
					scores[i] = append(scores[i], cell.ToCapture.Score(c))
				}
				for _, l := range longs {
					scores[i][l.Index] = l.Score(cells[l.Index])
				}
				if (len(longs) > 0) != (i == 1) {
					t.Errorf("%v: %d cells are long beyond %d plies", rules, len(longs), plies)
				}
				return nil
			})
			if err != nil {
				t.Fatal(err)
			}
		}
		if !slices.Equal(scores[0], scores[1]) {
			t.Errorf("%v: the distances differ", rules)
		}
	}
}
