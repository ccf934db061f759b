package solver

import (
	"slices"

	"morris/engine"
	"morris/internal/layout/index"
	"morris/internal/layout/ring"
	"morris/solver/internal/kernel"
	"morris/solver/internal/table"
)

// A frame is a matrix of positions: one state of the middle ring, and a shape
// each for the rings of the rows and the columns. Unlike an [index.Matrix] it
// need not be the one that is stored for its positions.
type frame struct {
	middle        ring.State
	rows, columns ring.Shape
	// group is 0 if every row is wanted, and else the group whose stored rows are.
	group int
}

func frameOf(m index.Matrix) frame { return frame{m.Middle, m.RowShape, m.ColumnShape, m.Group.Number} }

func (f frame) transposed() frame { return frame{f.middle, f.columns, f.rows, 0} }

func (f frame) withMiddle(middle ring.State) frame { return frame{middle, f.rows, f.columns, f.group} }

// plus returns the frame with more or fewer men on the rows' ring.
func (f frame) plus(mover, opponent int) frame {
	return frame{f.middle, f.rows.Plus(mover, opponent), f.columns, 0}
}

// A source is a table as the side to move sees it.
type source struct {
	*table.Table
	// sides is SwapSides if the table has the opponent to move, and else 0.
	sides ring.Symmetry
}

// afterMove sees a table from the side that moves into it.
func afterMove(t *table.Table) source { return source{t, ring.SwapSides} }

func (s source) at(mover, opponent engine.Set) byte {
	if s.sides == ring.SwapSides {
		mover, opponent = opponent, mover
	}
	return s.Cells[s.Layout.Index(mover, opponent)]
}

func (s source) matrix(slab *index.Slab, rows, columns ring.Shape) kernel.Matrix {
	return kernel.Matrix{Cells: s.Cells[s.Layout.Start(slab, rows):], Stride: columns.Width()}
}

// in returns a matrix for the frame in some scratch memory.
func (f frame) in(scratch []byte) kernel.Matrix {
	return kernel.Matrix{Cells: scratch, Stride: kernel.Stride(f.columns.Width())}
}

// blank is like in, and no cell has a move yet.
func (f frame) blank(scratch []byte) kernel.Matrix {
	m := f.in(scratch)
	clear(scratch[:f.rows.Width()*m.Stride])
	return m
}

// look returns the source's cells for a frame. The view holds until the next call.
func (w *worker) look(src source, f frame) *kernel.View {
	slab, symmetry := index.SlabOf(f.middle.Image(src.sides))
	symmetry = src.sides.Then(symmetry)
	rows, columns := f.rows, f.columns
	if src.sides == ring.SwapSides {
		rows, columns = rows.Swapped(), columns.Swapped()
	}
	if rows <= columns {
		return w.viewOf(src.matrix(slab, rows, columns), f, slab.Group.Number, symmetry)
	}
	return w.viewOf(w.turned(src, slab, columns, rows), f, 0, symmetry)
}

// A shelf keeps the children that a worker has transposed, for the other matrices of a cluster.
type shelf struct {
	open     bool // only within a cluster, whose children are all of one table
	used     int  // of the worker's room for transposing
	matrices []shelved
}

type shelved struct {
	start int // in its table
	kernel.Matrix
}

// turned returns the transpose of a stored matrix, with all its rows.
func (w *worker) turned(src source, slab *index.Slab, rows, columns ring.Shape) kernel.Matrix {
	start := src.Layout.Start(slab, rows)
	if i := slices.IndexFunc(w.shelf.matrices, func(s shelved) bool { return s.start == start }); i >= 0 {
		return w.shelf.matrices[i].Matrix
	}
	stored, whole := src.matrix(slab, rows, columns), frame{slab.Middle, rows, columns, 0}
	if slab.Symmetric() {
		expanded := whole.blank(w.expanded)
		w.raiseAll(expanded, w.viewOf(stored, whole, slab.Group.Number, 0), whole)
		stored = expanded
	}
	out := w.transpose(w.transposed[w.shelf.used:], stored, whole)
	if used := w.shelf.used + kernel.Stride(columns.Width()*out.Stride); w.shelf.open && used+scratchSize <= len(w.transposed) {
		w.shelf.used, w.shelf.matrices = used, append(w.shelf.matrices, shelved{start, out})
	}
	return out
}

func (w *worker) viewOf(m kernel.Matrix, f frame, group int, symmetry ring.Symmetry) *kernel.View {
	w.view = kernel.View{Matrix: m, Places: w.places[group][symmetry][f.rows.First():]}
	return &w.view
}

// raiseAll raises each cell of a frame to the same cell of a view.
func (w *worker) raiseAll(best kernel.Matrix, view *kernel.View, f frame) {
	w.kernels.Raise(best, view, w.rowsOf(f).every, w.columns[f.columns].all())
}

// transpose returns the matrix of the transposed frame.
func (w *worker) transpose(scratch []byte, m kernel.Matrix, f frame) kernel.Matrix {
	out := f.transposed().in(scratch)
	w.kernels.Transpose(out, m, f.rows.Width(), f.columns.Width())
	return out
}

// bothRings returns the maximum of what onRows does for the outer ring and for
// the inner. The two are alike, so the kernels need only work on rows: the moves
// of the columns' ring are those of the rows' ring in the transposed frame.
func (w *worker) bothRings(f frame, onRows func(best kernel.Matrix, f frame)) kernel.Matrix {
	across := f.transposed().blank(w.across)
	onRows(across, f.transposed())
	best := w.transpose(w.best, across, f.transposed())
	if f.rows == f.columns {
		w.raiseAll(best, w.viewOf(across, f, 0, 0), f)
	} else {
		onRows(best, f)
	}
	return best
}

// storedIn returns a matrix of a table.
func storedIn(t *table.Table, m index.Matrix) kernel.Matrix {
	return kernel.Matrix{Cells: t.Cells[m.Start:m.End()], Stride: m.ColumnShape.Width()}
}

// noMoves has any number of rows, in which no cell has a move.
var noMoves = kernel.Matrix{Cells: make([]byte, kernel.MaxStride)}

// store recodes the rows of best that a table stores into it.
func (w *worker) store(t *table.Table, m index.Matrix, best kernel.Matrix, r *kernel.Recoding) {
	w.kernels.Recode(storedIn(t, m), best, noMoves, w.rowsOf(frameOf(m)).every, r)
}

// setRare sets the cells of best whose positions pass a test, and are too few to be worth a kernel. They are among the crossings
// of a few rows and columns, provided that a position still passes when the opponent's men fill its outer or its inner ring.
func setRare(m index.Matrix, best kernel.Matrix, test func(mover, opponent engine.Set) bool, cellOf func(mover, opponent engine.Set) byte) {
	wall := ring.Of(0, 0xFF)
	passes := func(side ring.State) bool { return test(index.Join(side, m.Middle, wall)) }
	if !passes(wall) {
		return
	}
	columns := make([]ring.State, 0, ring.MaxWidth)
	for rank := range m.ColumnShape.Width() {
		if column := m.ColumnShape.State(rank); passes(column) {
			columns = append(columns, column)
		}
	}
	for _, row := range m.Rows() {
		if len(columns) > 0 && passes(row) {
			for _, column := range columns {
				if mover, opponent := index.Join(row, m.Middle, column); test(mover, opponent) {
					best.Row(row.Rank())[column.Rank()] = cellOf(mover, opponent)
				}
			}
		}
	}
}

// protected reports whether every man of the opponent stands in a mill.
func (w *worker) protected(_, opponent engine.Set) bool {
	return w.rules.Board.InMills(opponent) == opponent
}

// blocked reports whether the mover has no slide.
func (w *worker) blocked(mover, opponent engine.Set) bool {
	quiet, closing := w.generator.Slides(mover, opponent)
	return quiet|closing == 0
}

// ifBlocked returns the fate of a sector's mover where it has no slide, or 0 if it then has another move.
func ifBlocked(rules engine.Rules, s engine.Sector) engine.Fate {
	if rules.Places(s) || rules.FliesIn(s) {
		return 0
	}
	return rules.IfBlocked()
}
