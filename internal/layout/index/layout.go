// Package index gives each position of a sector its place in a table of cells.
//
// Ranking all arrangements would store most positions 16 times. Instead a
// position is mapped to the image in which its middle ring is least, which
// picks a slab. Within the slab, the states of the other two rings are the row
// and the column of a matrix; the ring of the lesser shape is the row, which
// accounts for the symmetry that exchanges them. A few positions still have
// several cells, called copies, and these always hold the same value.
//
// docs/reference/format.md specifies the order in full.
package index

import (
	"iter"
	"math/bits"
	"slices"
	"sort"
	"sync"
	"sync/atomic"

	"morris/engine"
	"morris/internal/layout/ring"
)

// A Layout is the order of the cells for given numbers of men on the board.
type Layout struct {
	// Size is the number of cells.
	Size int
	// Matrices returns the matrices in order. The caller must not change them.
	Matrices func() []Matrix

	mover, opponent int
	// A matrix's start is that of its slab plus an offset. Two small tables stay in the processor's cache where one large would not.
	starts  [Slabs]slabStart
	offsets [256][shapes]uint32 // by the slab's kind and the shape of the rows
}

type slabStart struct {
	start       uint32
	kind, group uint8
}

// A Matrix is the part of a slab with one shape for the rows and one for the columns.
type Matrix struct {
	*Slab
	RowShape, ColumnShape ring.Shape
	// Start is the index of the first cell. The cells follow row by row.
	Start int
}

var layouts [engine.MaxMen + 1][engine.MaxMen + 1]atomic.Pointer[Layout]

// For returns the layout of a sector.
func For(s engine.Sector) *Layout {
	slot := &layouts[s.Mover][s.Opponent]
	if l := slot.Load(); l != nil {
		return l
	}
	l := &Layout{mover: s.Mover, opponent: s.Opponent}
	var slab *Slab
	for m := range l.all() {
		if m.Slab != slab {
			slab, l.starts[m.Number] = m.Slab, slabStart{uint32(m.Start), m.kind, uint8(m.Group.Number)}
		}
		l.offsets[m.kind][m.RowShape], l.Size = uint32(m.Start)-l.starts[m.Number].start, m.End()
	}
	l.Matrices = sync.OnceValue(func() []Matrix { return slices.Collect(l.all()) })
	slot.CompareAndSwap(nil, l)
	return slot.Load()
}

func (l *Layout) all() iter.Seq[Matrix] {
	return func(yield func(Matrix) bool) {
		start := 0
		for i := range slabs {
			middleMover, middleOpponent := slabs[i].Middle.Shape().Men()
			for rows := range ring.Shape(ring.Shapes) {
				mover, opponent := rows.Men()
				columns := ring.ShapeOf(l.mover-middleMover-mover, l.opponent-middleOpponent-opponent)
				if columns == ring.NoShape || columns < rows {
					continue
				}
				m := Matrix{&slabs[i], rows, columns, start}
				if !yield(m) {
					return
				}
				start = m.End()
			}
		}
	}
}

// Start returns the index at which a slab's matrix with rows of this shape begins.
func (l *Layout) Start(slab *Slab, rows ring.Shape) int {
	return int(l.starts[slab.Number].start + l.offsets[slab.kind][rows])
}

// Index returns the index of a cell of the position. The counts of men must be the layout's.
func (l *Layout) Index(mover, opponent engine.Set) int {
	row, middle, column := split(mover, opponent)
	slab, symmetry := SlabOf(middle)
	return l.Cell(slab, row.Image(symmetry), column.Image(symmetry))
}

// split returns the three rings, the one of the lesser shape first.
func split(mover, opponent engine.Set) (row, middle, column ring.State) {
	row, column = ring.Of(uint8(mover), uint8(opponent)), ring.Of(uint8(mover>>16), uint8(opponent>>16))
	return min(row, column), ring.Of(uint8(mover>>8), uint8(opponent>>8)), max(row, column)
}

// Cell returns the index for two rings that have been mapped into a slab, the one of the lesser shape first.
func (l *Layout) Cell(slab *Slab, row, column ring.State) int {
	number := row.Rank()
	if slab.Symmetric() {
		p := slab.places[row]
		number, column = int(p.number), column.Image(p.symmetry)
	}
	return l.Start(slab, row.Shape()) + number*column.Shape().Width() + column.Rank()
}

// AppendCopies appends the index of each cell of the position, once. The first is [Layout.Index].
func (l *Layout) AppendCopies(copies []int, mover, opponent engine.Set) []int {
	row, middle, column := split(mover, opponent)
	slab, symmetry := SlabOf(middle)
	row, column = row.Image(symmetry), column.Image(symmetry)
	first := len(copies)
	add := func(i int) {
		if !slices.Contains(copies[first:], i) {
			copies = append(copies, i)
		}
	}
	for rest := slab.symmetries; rest != 0; rest &= rest - 1 {
		t := ring.Symmetry(bits.TrailingZeros8(rest))
		add(l.Cell(slab, row.Image(t), column.Image(t)))
		if row.Shape() == column.Shape() {
			add(l.Cell(slab, column.Image(t), row.Image(t)))
		}
	}
	return copies
}

// MatrixAt returns the number of the matrix that holds a cell.
func (l *Layout) MatrixAt(index int) int {
	matrices := l.Matrices()
	return sort.Search(len(matrices), func(i int) bool { return matrices[i].Start > index }) - 1
}

// Position returns a position of the cell with this index.
func (l *Layout) Position(index int) (mover, opponent engine.Set) {
	return l.Matrices()[l.MatrixAt(index)].Position(index)
}

// Rows returns the states of the stored rows.
func (m Matrix) Rows() []ring.State { return m.Group.Rows(m.RowShape) }

// End returns the index after the last cell.
func (m Matrix) End() int { return m.Start + len(m.Rows())*m.ColumnShape.Width() }

// Position returns a position of the cell with this index, which must lie in the matrix.
func (m Matrix) Position(index int) (mover, opponent engine.Set) {
	offset, width := uint32(index-m.Start), uint32(m.ColumnShape.Width())
	return Join(m.Rows()[offset/width], m.Middle, m.ColumnShape.State(int(offset%width)))
}

// HasCopies reports whether any position in a row has another cell too.
func (m Matrix) HasCopies(row ring.State) bool {
	return m.RowShape == m.ColumnShape || m.fixing[row] != 1
}

// Weight returns the number of arrangements of the men that each cell of a row
// stands for, its copies aside. It is 1, 2, 4, 8 or 16.
func (m Matrix) Weight(row ring.State) int {
	weight := 8 / bits.OnesCount8(m.fixing[row])
	if m.RowShape != m.ColumnShape {
		weight *= 2
	}
	return weight
}

// Join returns the position with these three rings.
func Join(outer, middle, inner ring.State) (mover, opponent engine.Set) {
	return engine.Set(outer.Mover()) | engine.Set(middle.Mover())<<8 | engine.Set(inner.Mover())<<16,
		engine.Set(outer.Opponent()) | engine.Set(middle.Opponent())<<8 | engine.Set(inner.Opponent())<<16
}
