package solver

import (
	"morris/engine"
	"morris/internal/layout/index"
	"morris/internal/solving/table"
)

// solvePlacing settles a sector in one pass, as no position repeats while men are placed.
func (j job) solvePlacing(s engine.Sector) *table.Table {
	edges := j.rules.Edges(s) // to the sectors after taking no man, one, and perhaps two
	quiet := afterMove(j.Load(edges[0].To))
	next := children{quiet}
	if landed := s.Mover + 1; len(edges) > 1 {
		one, two := afterMove(j.Load(edges[1].To)), source{}
		if len(edges) > 2 {
			both := afterMove(j.Load(edges[2].To))
			second := j.captureTable(landed, s.Opponent-1, both, one)
			j.Release(both.Table)
			two = j.captureTable(landed, s.Opponent, second, quiet)
			j.Release(second.Table)
		}
		next = children{quiet, j.captureTable(landed, s.Opponent, one, quiet), two}[:len(edges)]
		j.Release(one.Table)
	}
	own, recoding := j.NewTable(s), backUp(j.rules)
	j.eachMatrix(own, func(w *worker, m index.Matrix) {
		eachRow(m, w.bestPlacements(next, frameOf(m)), func(at int, best []byte) {
			w.kernels.Recode(own.Cells[at:][:len(best)], best, best, &recoding)
		})
	})
	for _, src := range next {
		j.Release(src.Table)
	}
	return own
}
