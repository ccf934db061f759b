package solver

import (
	"bytes"

	"morris/internal/layout/ring"
	"morris/solver/internal/kernel"
)

// columnTables says what each symmetry does to the columns of one shape. A move that
// is right only for some columns gets shuffles that leave the others out, at no further cost.
type columnTables struct {
	// without is indexed by a side and some points. For a pair whose kind is one of those
	// points, it leaves out the columns in which the side has a man there.
	without [2][256]kernel.Columns
	// with keeps only the columns in which the mover has a man on the pair's point.
	with kernel.Columns
}

// all returns the columns with none left out.
func (t *columnTables) all() *kernel.Columns { return &t.without[moverSide][0] }

func (t *columnTables) fill(shape ring.Shape) {
	width, stride := shape.Width(), kernel.Stride(shape.Width())
	shuffles := make([]byte, 0, (1+3*8)*ring.Symmetries*stride)
	// add appends the shuffle of each symmetry, for some columns, and returns the number of the first.
	add := func(keep func(men [2]uint8) bool) uint16 {
		first := len(shuffles) / stride
		shuffles = append(shuffles, bytes.Repeat([]byte{kernel.Skip}, ring.Symmetries*stride)...)
		for rank := range width {
			if keep(menOf(shape.State(rank))) {
				for symmetry := range ring.Symmetries {
					shuffles[(first+symmetry)*stride+rank] = byte(shape.State(rank).Image(ring.Symmetry(symmetry)).Rank() % 16)
				}
			}
		}
		return uint16(first)
	}
	add(func([2]uint8) bool { return true })
	t.with = kernel.Columns{Width: width, Shuffles: shuffles[:cap(shuffles)]}
	for side := range t.without {
		t.without[side][0] = t.with
		for p := range 8 {
			first := add(func(men [2]uint8) bool { return men[side]>>p&1 == 0 })
			for lower := range 1 << p {
				t.without[side][1<<p|lower] = t.without[side][lower]
				t.without[side][1<<p|lower].First[p] = first
			}
		}
	}
	for p := range 8 {
		t.with.First[p] = add(func(men [2]uint8) bool { return men[moverSide]>>p&1 != 0 })
	}
}
