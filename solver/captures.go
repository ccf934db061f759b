package solver

import (
	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/layout/ring"
	"morris/solver/internal/kernel"
)

// captureTable makes closing a mill a single look-up, like a quiet move. For each
// position in which the mover has landed and owes a capture, it holds the
// greatest cell of taken that the capture leads to. Where no man may be taken it
// holds the cell of spared, or no move if that has no table.
func (j job) captureTable(landed, opponents int, taken, spared source) source {
	out := j.NewTable(engine.Sector{Mover: landed, Opponent: opponents})
	j.eachMatrix(out, moverSide, func(w *worker, m index.Matrix) {
		if !w.mayHoldAMill(frameOf(m)) {
			return // no move that closes a mill leads here
		}
		best := w.bestLooseCaptures(taken, frameOf(m))
		if j.rules.DrawLimit > 0 {
			restarted := kernel.Matrix{Cells: w.across, Stride: best.Stride}
			w.kernels.Recode(restarted, best, noMoves, w.rows[0][m.RowShape].every, &restartCounter)
			best = restarted
		}
		if j.rules.Protects() {
			setRare(m, best, w.protected, func(mover, opponent engine.Set) byte { return w.bestProtectedCapture(taken, spared, mover, opponent) })
		}
		w.store(out, m, best, &unchanged)
	})
	return source{Table: out}
}

// mayHoldAMill reports whether the mover has enough men in the right places of a frame for a mill.
func (w *worker) mayHoldAMill(f frame) bool {
	onRows, _ := f.rows.Men()
	onColumns, _ := f.columns.Men()
	middle := f.middle.Mover()
	return max(onRows, onColumns) >= 3 || looseOnRing(middle) != middle || min(onRows, onColumns) > 0 && middle&w.spokes != 0
}

// bestLooseCaptures covers taking each man that no mill protects.
func (w *worker) bestLooseCaptures(taken source, f frame) kernel.Matrix {
	onMiddle, halfSpokes, kinds := f.middle.Opponent(), uint8(0), 2
	if w.rules.Protects() {
		onMiddle, halfSpokes, kinds = looseOnRing(onMiddle), w.spokes&onMiddle, 1
	}
	best := w.bothRings(f, func(best kernel.Matrix, f frame) {
		if child := f.plus(0, -1); child.rows != ring.NoShape {
			view := w.look(taken, child)
			for _, takes := range w.rowsOf(f).takes[:kinds] {
				w.kernels.Raise(best, view, takes, &w.columns[f.columns].without[opponentSide][halfSpokes])
			}
		}
	})
	for p := range pointsOf(onMiddle) {
		view := w.look(taken, f.withMiddle(toggleOpponent(f.middle, p)))
		w.kernels.Raise(best, view, w.rowsOf(f).marked[opponentSide][p], &w.columns[f.columns].without[opponentSide][halfSpokes])
	}
	return best
}

// bestProtectedCapture is the capture table's cell where all of the opponent's men are in mills.
func (w *worker) bestProtectedCapture(taken, spared source, mover, opponent engine.Set) byte {
	best := cell.NoMove
	if !w.rules.AlwaysTakes() {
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
