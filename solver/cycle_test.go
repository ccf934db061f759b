package solver

import (
	"bytes"
	"os"
	"testing"

	"morris/engine"
	"morris/internal/storage/sectorfile"
)

func TestSweepsTakeOverWhenTheListsOverflow(t *testing.T) {
	defer func(usual float64) { mostSweeps = usual }(mostSweeps)
	rules, target := engine.Rules{NoFlying: true}, engine.Sector{Mover: 4, Opponent: 4}
	var want []byte
	for _, mostSweeps = range []float64{1000, 0.7, 0.2} {
		dir := t.TempDir()
		if err := Solve(t.Context(), dir, Options{Rules: rules, Targets: []engine.Sector{target}}); err != nil {
			t.Fatal(err)
		}
		got, err := os.ReadFile(sectorfile.Path(dir, target))
		if want == nil {
			want = got
		}
		if err != nil || !bytes.Equal(got, want) {
			t.Errorf("with lists for %v sweeps the file differs (%v)", mostSweeps, err)
		}
	}
}
