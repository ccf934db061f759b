package solver

import (
	"morris/engine"
	"morris/internal/layout/index"
)

// solvePlacing settles a sector in one pass, as no position repeats while men are placed.
func (j *task) solvePlacing(s engine.Sector) *table {
	quiet := afterTurn(j.load(s.After(0)))
	next := children{quiet}
	if most, landed := j.rules.MostTaken(s), s.Mover+1; most > 0 {
		one, two := afterTurn(j.load(s.After(1))), source{}
		if most > 1 {
			both := afterTurn(j.load(s.After(2)))
			second := j.captureTable(landed, s.Opponent-1, both, one)
			j.release(both)
			two = j.captureTable(landed, s.Opponent, second, quiet)
			j.release(second)
		}
		next = children{quiet, j.captureTable(landed, s.Opponent, one, quiet), two}[:1+most]
		j.release(one)
	}
	own, step := j.newTable(s), onePlyEarlier(j.rules)
	j.eachMatrix(own, func(w *worker, m index.Matrix) {
		best := pack(w.packed, w.bestPlacements(next, frameOf(m)), m)
		w.kernels.Recode(own.cells[m.Start:m.End()], best, best, step)
	})
	j.release(next...)
	return own
}
