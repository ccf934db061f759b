package solver

import (
	"morris/internal/layout/ring"
	"morris/solver/internal/kernel"
)

// This file finds the best move of every position in a frame at once.
//
// The plain way is a loop over the positions, then over the moves of each, with
// the child's index worked out and its cell fetched from somewhere in memory:
//
//	for each row, for each column, for each move:
//		best[row][column] = max(best[row][column], cell of the child)
//
// But a position is three rings: the row's, the middle and the column's. A move
// such as a7-d7 touches only the row's ring, so it is legal in every column of a
// row or in none, and the children again make up one row, in the same order. The
// loop over the columns can go innermost, where it is a maximum of two runs of bytes:
//
//	for each row, for each move that leaves the column's ring alone:
//		best[row][:] = max(best[row][:], the children's row[:])
//
// Three things remain.
//
//   - The children may be stored as a mirror image or a rotation. That only changes
//     which row to read, and shuffles the columns within groups of 16: see [worker.look].
//   - Whether a move closes a mill along a spoke depends on the column. The row is then
//     read twice, each time for some columns: once for the quiet move and once for the capture.
//   - The moves of the column's ring are those of the row's ring once the frame is
//     transposed: see [worker.bothRings].

// children are the tables that a sector's moves lead to, by the number of men
// that the move takes. A move that closes more mills counts as the last kind.
// Moves of a kind with no table are left out.
type children []source

func (c children) taken(mills int) int { return min(mills, len(c)-1) }

// A moveKind raises best to the children of one kind of move. Its first part covers the
// moves that touch the rows' ring, and its second those that touch the middle ring alone.
type moveKind struct {
	onRows, onMiddle func(w *worker, best kernel.Matrix, next children, f frame)
}

var (
	placing = moveKind{(*worker).placeOnRows, (*worker).placeOnMiddle}
	sliding = moveKind{(*worker).slideOnRows, (*worker).slideOnMiddle}
	flying  = moveKind{(*worker).flyOnRows, (*worker).flyOnMiddle}
)

func shifting(flies bool) moveKind {
	if flies {
		return flying
	}
	return sliding
}

// moves are those of one kind that lead to some tables.
type moves struct {
	moveKind
	next children
}

// bestMoves returns the greatest child of each position of a frame.
func (w *worker) bestMoves(f frame, all ...moves) kernel.Matrix {
	best := w.bothRings(f, func(best kernel.Matrix, f frame) {
		for _, m := range all {
			m.onRows(w, best, m.next, f)
		}
	})
	for _, m := range all {
		m.onMiddle(w, best, m.next, f)
	}
	return best
}

func (w *worker) placeOnRows(best kernel.Matrix, next children, f frame) {
	w.putOnRows(best, next, f, 0xFF)
}

func (w *worker) placeOnMiddle(best kernel.Matrix, next children, f frame) {
	w.putOnMiddle(best, next, f, f.middle.Empty())
}

func (w *worker) slideOnRows(best kernel.Matrix, next children, f frame) {
	w.landOnRows(best, next, f, &w.rowsOf(f).slides, 0xFF)
	for p := range pointsOf(w.spokes & f.middle.Mover()) {
		w.putOnRows(best, next, f.withMiddle(toggleMover(f.middle, p)), 1<<p)
	}
	for p := range pointsOf(w.spokes & f.middle.Empty()) {
		// The man leaves its spoke short, so only a mill of the middle ring can close.
		child := f.withMiddle(toggleMover(f.middle, p)).plus(-1, 0)
		if src := next[next.taken(ringMills(child.middle, p))]; src.Table != nil && child.rows != ring.NoShape {
			w.kernels.Raise(best, w.look(src, child), w.rowsOf(f).lifts.byPoint[p], w.columns[f.columns].all())
		}
	}
}

func (w *worker) slideOnMiddle(best kernel.Matrix, next children, f frame) {
	for from := range pointsOf(f.middle.Mover()) {
		w.putOnMiddle(best, next, f.withMiddle(toggleMover(f.middle, from)), f.middle.Empty()&beside(from))
	}
}

// flyOnRows treats a flight as lifting a man and placing it on another point.
func (w *worker) flyOnRows(best kernel.Matrix, next children, f frame) {
	w.landOnRows(best, next, f, &w.rowsOf(f).flights, 0xFF)
	for from := range pointsOf(f.middle.Mover()) {
		w.putOnRows(best, next, f.withMiddle(toggleMover(f.middle, from)), 0xFF)
	}
	w.flyOffRows(best, next, f)
}

func (w *worker) flyOnMiddle(best kernel.Matrix, next children, f frame) {
	for from := range pointsOf(f.middle.Mover()) {
		w.putOnMiddle(best, next, f.withMiddle(toggleMover(f.middle, from)), f.middle.Empty())
	}
}

// flyOffRows covers the flights from the rows' ring to the other two.
func (w *worker) flyOffRows(best kernel.Matrix, next children, f frame) {
	lifted := f.plus(-1, 0)
	if lifted.rows == ring.NoShape {
		return
	}
	across := lifted.transposed().blank(w.liftedAcross)
	w.putOnRows(across, next, lifted.transposed(), 0xFF)
	landed := w.transpose(w.lifted, across, lifted.transposed())
	w.putOnMiddle(landed, next, lifted, f.middle.Empty())
	w.kernels.Raise(best, w.viewOf(landed, lifted, 0, 0), w.rowsOf(f).lifts.all, w.columns[f.columns].all())
}

// putOnRows covers adding a man to one of some points of the rows' ring.
func (w *worker) putOnRows(best kernel.Matrix, next children, f frame, points uint8) {
	if child := f.plus(1, 0); child.rows != ring.NoShape {
		w.landOnRows(best, next, child, &w.rowsOf(f).puts, points)
	}
}

// landOnRows covers those of the moves that end on one of some points of the rows' ring, in the child frame.
func (w *worker) landOnRows(best kernel.Matrix, next children, child frame, moves *landings, points uint8) {
	// With a man on the middle of a spoke, a landing closes it in the columns that hold the far end.
	halfSpokes, columns := w.spokes&child.middle.Mover(), &w.columns[child.columns]
	for taken, src := range next {
		if src.Table == nil {
			continue
		}
		var view *kernel.View // looked up only if needed, since that may mean transposing
		raise := func(moves *ringMoves, points uint8, columns *kernel.Columns) {
			for pairs := range moves.on(points) {
				if view == nil {
					view = w.look(src, child)
				}
				w.kernels.Raise(best, view, pairs, columns)
			}
		}
		for mills := range moves {
			switch open, closed := next.taken(mills) == taken, next.taken(mills+1) == taken; {
			case open && closed:
				raise(&moves[mills], points, columns.all())
			case open:
				raise(&moves[mills], points, &columns.without[moverSide][halfSpokes])
			case closed:
				raise(&moves[mills], points&halfSpokes, &columns.with)
			}
		}
	}
}

// putOnMiddle covers adding a man to one of some empty points of the middle ring.
func (w *worker) putOnMiddle(best kernel.Matrix, next children, f frame, points uint8) {
	rows, columns := w.rowsOf(f), &w.columns[f.columns]
	for p := range pointsOf(points) {
		child := f.withMiddle(toggleMover(f.middle, p))
		mills := ringMills(child.middle, p)
		open, closed := next[next.taken(mills)], next[next.taken(mills+int(w.spokes>>p&1))]
		switch {
		case open.Table == nil:
		case open == closed:
			w.raiseAll(best, w.look(open, child), f)
		default:
			w.kernels.Raise(best, w.look(open, child), rows.marked[moverSide][p], &columns.without[moverSide][1<<p])
		}
		if open != closed && closed.Table != nil {
			w.kernels.Raise(best, w.look(closed, child), rows.holding[moverSide][p], &columns.with)
		}
	}
}
