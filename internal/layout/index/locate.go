package index

import (
	"morris/engine"
	"morris/internal/layout/ring"
)

// [Layout.Index] goes through a chain of tables that together overflow the processor's
// first cache. For Locate they are folded into small ones, which the assembly reads too.
type tables struct {
	digits [8][256]uint16 // [ring.Code] for the mover's men alone
	// sideRings holds a state's shape above its rank, so that the ring of the rows has the lesser entry.
	// middleRings holds the slab's number above a bit for a symmetric slab, and the symmetry that leads into it.
	sideRings, middleRings [ring.Codes]uint16
	widths, firsts         [1 << (16 - rankBits)]uint16 // by shape
	// turned holds the place within its group of 16 to which each symmetry takes a state.
	turned [ring.States][8]uint8
}

var folded tables

const (
	rankBits      = 10
	rankMask      = 1<<rankBits - 1
	symmetricSlab = 8
	shapes        = ring.Shapes
)

func foldTables() {
	for s := range ring.State(ring.States) {
		code, shape := ring.Code(s.Mover(), s.Opponent(), 0), s.Shape()
		slab, symmetry := SlabOf(s)
		folded.sideRings[code], folded.middleRings[code] = uint16(shape)<<rankBits|uint16(s.Rank()), uint16(slab.Number)<<4|uint16(symmetry)
		if folded.widths[shape], folded.firsts[shape] = uint16(shape.Width()), uint16(shape.First()); slab.Symmetric() {
			folded.middleRings[code] |= symmetricSlab
		}
		for t := range ring.Symmetry(8) {
			folded.digits[t][s.Mover()], folded.turned[s][t] = uint16(ring.Code(s.Mover(), 0, t)), uint8(s.Image(t).Rank()%16)
		}
	}
}

// Locate is a quicker [Layout.Index], for a caller to whom any of the position's
// cells will do. If it reports the cell as the only one, the position has no copies.
func (l *Layout) Locate(mover, opponent engine.Set) (index int, only bool) {
	middle := folded.middleRings[ring.Code(uint8(mover>>8), uint8(opponent>>8), 0)]
	outer := uint32(folded.sideRings[ring.Code(uint8(mover), uint8(opponent), ring.Symmetry(middle))])
	inner := uint32(folded.sideRings[ring.Code(uint8(mover>>16), uint8(opponent>>16), ring.Symmetry(middle))])
	exchange := (outer ^ inner) & uint32(int32(inner-outer)>>31) // a branch would be mispredicted half of the time
	row, column, slab := outer^exchange, inner^exchange, &l.starts[middle>>4]
	if middle&symmetricSlab != 0 {
		state := func(entry uint32) ring.State { return ring.Shape(entry >> rankBits).State(int(entry & rankMask)) }
		return l.Cell(&slabs[middle>>4], state(row), state(column)), false
	}
	at := slab.start + l.offsets[slab.kind][row>>rankBits] + row&rankMask*uint32(folded.widths[column>>rankBits]) + column&rankMask
	return int(at), row^column > rankMask
}

// A Position is the men on the board. Its sector says the rest.
type Position struct{ Mover, Opponent engine.Set }

// LocateAll sets an index for each position.
func (l *Layout) LocateAll(indexes []uint32, positions []Position) {
	for i, p := range positions {
		at, _ := l.Locate(p.Mover, p.Opponent)
		indexes[i] = uint32(at)
	}
}
