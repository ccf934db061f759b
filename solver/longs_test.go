package solver

import (
	"slices"
	"testing"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/solver/internal/schedule"
	"morris/solver/internal/table"
)

// Real long distances need seven men, so this erases the distances of a small endgame from 10 plies up.
func TestLongDistancesAreRecovered(t *testing.T) {
	options := Options{Rules: engine.Rules{NoFlying: true}}
	steps, err := Plan(options.Rules, []engine.Sector{{Mover: 4, Opponent: 3}})
	if err != nil {
		t.Fatal(err)
	}
	run, checked := newRun(t.TempDir(), options), false
	solve := run.Solve
	run.Solve = func(j *schedule.Job) []*table.Table {
		tables := solve(j)
		if len(tables) == 2 {
			checked = true
			eraseAndRecover(t, cell.ScaleOf(options.Rules), tables, func() { run.FindLongs(j, tables) })
		}
		return tables
	}
	if err := run.Do(t.Context(), withCosts(options.Rules, steps)); err != nil || !checked {
		t.Fatalf("the endgame was not checked (%v)", err)
	}
}

func eraseAndRecover(t *testing.T, scale cell.Scale, tables []*table.Table, findLongs func()) {
	var want [][]byte
	for _, table := range tables {
		want = append(want, slices.Clone(table.Cells))
		for at, c := range table.Cells {
			if score := scale.Score(c); score.Plies() >= 10 {
				table.Cells[at] = scale.Cell(score / max(score, -score))
			}
		}
	}
	findLongs()
	for i, table := range tables {
		if len(table.Longs) < 1000 {
			t.Errorf("%v has only %d long cells", table.Sector, len(table.Longs))
		}
		for at, c := range want[i] {
			if got := table.Score(scale, at); got != scale.Score(c) {
				t.Errorf("%v, cell %d: score %d, want %d", table.Sector, at, got, scale.Score(c))
				break
			}
		}
		copy(table.Cells, want[i])
		table.Longs = nil
	}
}
