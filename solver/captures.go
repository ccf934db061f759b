package solver

import (
	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/layout/ring"
	"morris/internal/solving/kernel"
)

// captureTable makes closing a mill a single look-up, like a quiet move. For each
// position in which the mover has landed and owes a capture, it holds the
// greatest cell of taken that the capture leads to. Where no man may be taken it
// holds the cell of spared, or no move if that has no table.
func (j job) captureTable(landed, opponents int, taken, spared source) source {
	out := j.NewTable(engine.Sector{Mover: landed, Opponent: opponents})
	j.eachOf(inCacheOrder(out.Layout, moverSide), func(w *worker, m index.Matrix) {
		cells := pack(out.Cells[m.Start:], w.bestLooseCaptures(taken, frameOf(m)), m)
		if j.rules.DrawLimit > 0 {
			w.kernels.Recode(cells, cells, cells, restartCounter)
		}
		w.eachProtected(m, func(offset int, mover, opponent engine.Set) {
			cells[offset] = w.bestProtectedCapture(taken, spared, mover, opponent)
		})
	})
	return source{Table: out}
}

// bestLooseCaptures covers taking each man that is in no mill.
func (w *worker) bestLooseCaptures(taken source, f frame) kernel.Matrix {
	best := w.bothRings(f, func(best kernel.Matrix, f frame) {
		child := f.plus(0, -1)
		if child.rows == ring.NoShape {
			return
		}
		view := w.look(taken, child)
		for p, takes := range w.shapes[f.rows].takes {
			mask := &w.allColumns
			if (w.spokes&f.middle.Opponent())>>p&1 != 0 {
				mask = &w.shapes[f.columns].masks[opponentSide][p][0]
			}
			w.kernels.MaxRows(best, view, takes, mask)
		}
	})
	rows, columns := &w.shapes[f.rows], &w.shapes[f.columns]
	for p := range pointsOf(looseOnRing(f.middle.Opponent())) {
		view := w.look(taken, f.withMiddle(withoutOpponent(f.middle, p)))
		if w.spokes>>p&1 == 0 {
			w.kernels.MaxRows(best, view, rows.every, &w.allColumns)
			continue
		}
		w.kernels.MaxRows(best, view, rows.byHolding[opponentSide][p][0], &w.allColumns)
		w.kernels.MaxRows(best, view, rows.byHolding[opponentSide][p][1], &columns.masks[opponentSide][p][0])
	}
	return best
}

// bestProtectedCapture is the capture table's cell where all of the opponent's men are in mills.
func (w *worker) bestProtectedCapture(taken, spared source, mover, opponent engine.Set) byte {
	best := cell.NoMove
	if w.rules.SafeMills {
		if spared.Table != nil {
			best = spared.at(mover, opponent)
		}
		return best
	}
	for man := range opponent.All() {
		best = max(best, taken.at(mover, opponent&^man.Set()))
	}
	if w.rules.DrawLimit > 0 {
		return restartCounter.Apply(best)
	}
	return best
}
