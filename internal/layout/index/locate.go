package index

import (
	"morris/engine"
	"morris/internal/layout/ring"
)

// [Layout.Index] goes through a chain of tables that together overflow the processor's
// first cache. For Locate they are folded into three small ones, which are read by [ring.Code].
var (
	// sideRings holds a state's shape above its rank, so that the ring of the rows has the lesser entry.
	sideRings [ring.Codes]uint16
	// middleRings holds the slab's number above a bit for a symmetric slab, and the symmetry that leads into it.
	middleRings [ring.Codes]uint16
	widths      [1 << (16 - rankBits)]uint16
)

const (
	rankBits      = 10
	symmetricSlab = 8
)

func foldTables() {
	for s := range ring.State(ring.States) {
		code := ring.Code(s.Mover(), s.Opponent(), 0)
		slab, symmetry := SlabOf(s)
		sideRings[code], middleRings[code] = uint16(s.Shape())<<rankBits|uint16(s.Rank()), uint16(slab.Number)<<4|uint16(symmetry)
		if widths[s.Shape()] = uint16(s.Shape().Width()); slab.Symmetric() {
			middleRings[code] |= symmetricSlab
		}
	}
}

// Locate is a quicker [Layout.Index], for a caller to whom any of the position's
// cells will do. If it reports the cell as the only one, the position has no copies.
func (l *Layout) Locate(mover, opponent engine.Set) (index int, only bool) {
	middle := middleRings[ring.Code(uint8(mover>>8), uint8(opponent>>8), 0)]
	outer := uint32(sideRings[ring.Code(uint8(mover), uint8(opponent), ring.Symmetry(middle))])
	inner := uint32(sideRings[ring.Code(uint8(mover>>16), uint8(opponent>>16), ring.Symmetry(middle))])
	exchange := (outer ^ inner) & uint32(int32(inner-outer)>>31) // a branch would be mispredicted half of the time
	row, column, slab := outer^exchange, inner^exchange, &l.starts[middle>>4]
	const rank = 1<<rankBits - 1
	if middle&symmetricSlab != 0 {
		state := func(entry uint32) ring.State { return ring.Shape(entry >> rankBits).State(int(entry & rank)) }
		return l.Cell(&slabs[middle>>4], state(row), state(column)), false
	}
	at := slab.start + l.offsets[slab.kind][row>>rankBits] + row&rank*uint32(widths[column>>rankBits]) + column&rank
	return int(at), row^column > rank
}
