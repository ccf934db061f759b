package solver

import (
	"slices"
	"testing"

	"morris/engine"
	"morris/internal/layout/cell"
)

// Real long distances need seven men, so this erases the distances of a small endgame from 10 plies up.
func TestLongDistancesAreRecovered(t *testing.T) {
	r := &run{dir: t.TempDir(), rules: engine.Rules{NoFlying: true}}
	s := engine.Sector{Mover: 4, Opponent: 3}
	if err := Solve(t.Context(), r.dir, Options{Rules: r.rules, Targets: []engine.Sector{s}}); err != nil {
		t.Fatal(err)
	}
	dismiss, err := r.hireCrew()
	if err != nil {
		t.Fatal(err)
	}
	defer dismiss()
	defer r.pool.close()
	r.pool.free = 1 << 30
	j := &task{run: r, ctx: t.Context(), job: &job{Step: Step{Sectors: stepSectors(s)}}}
	defer j.releaseAll()

	scale, tables := cell.ScaleOf(r.rules), []*table{j.load(s), j.load(s.After(0))}
	var want [][]byte
	for _, table := range tables {
		want = append(want, slices.Clone(table.cells))
		for at, c := range table.cells {
			if score := scale.Score(c); score.Plies() >= 10 {
				table.cells[at] = scale.Cell(score / max(score, -score))
			}
		}
	}
	if j.resolveLongs(tables); j.err != nil {
		t.Fatal(j.err)
	}
	for i, table := range tables {
		if len(table.longs) < 1000 {
			t.Errorf("%v has only %d long cells", table.sector, len(table.longs))
		}
		for at, c := range want[i] {
			if got := table.score(scale, at); got != scale.Score(c) {
				t.Fatalf("%v, cell %d: score %d, want %d", table.sector, at, got, scale.Score(c))
			}
		}
	}
}
