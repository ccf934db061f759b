package solver

import (
	"testing"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/solver/internal/schedule"
	"morris/solver/internal/table"
)

// The last placement fills the board, or takes a man. A capture leads on to the whole game, so here it is taken to lose in two plies.
func TestTheLastPlacementHeedsTheFullBoard(t *testing.T) {
	last, scale := engine.Sector{Mover: 11, Opponent: 12, MoverHand: 1}, cell.ScaleOf(engine.Rules{})
	for name, filling := range map[string]cell.Score{"standard": cell.Win(1), "full-board-draws": 0, "morabaraba": 0, "twelve": cell.Win(1)} {
		rules, err := engine.ParseRules(name)
		if err != nil {
			t.Fatal(err)
		}
		run, seen := newRun(t.TempDir(), Options{Rules: rules}), map[cell.Score]bool{}
		solve := run.Solve
		run.Solve = func(j *schedule.Job) []*table.Table {
			if j.Sectors[0] != last {
				won := j.NewTable(j.Sectors[0])
				for i := range won.Cells {
					won.Cells[i] = scale.Cell(cell.Win(1))
				}
				return []*table.Table{won}
			}
			tables := solve(j)
			for at := 0; at < len(tables[0].Cells); at += 101 {
				p, want := last.Position(tables[0].Layout.Position(at)), filling
				if rules.Moves(p)[0].Takes != 0 {
					want = cell.Loss(2)
				}
				if seen[want] = true; tables[0].Score(scale, at) != want {
					t.Errorf("%s, %v: score %d, want %d", name, p, tables[0].Score(scale, at), want)
					break
				}
			}
			return tables
		}
		steps := []Step{{Sectors: []engine.Sector{last.After(1)}}, {Sectors: []engine.Sector{last}, Needs: []engine.Sector{last.After(1)}}}
		if err := run.Do(t.Context(), withCosts(rules, steps)); err != nil || len(seen) != 2 {
			t.Errorf("%s: saw the scores %v (%v)", name, seen, err)
		}
	}
}
