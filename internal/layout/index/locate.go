package index

import (
	"morris/engine"
	"morris/internal/layout/ring"
)

// [Layout.Index] goes through a long chain of tables, and branches in ways that the processor
// cannot predict. For Locate the tables are folded into a few, of which two are read by [ring.Code].
var (
	// sideRings holds a state above its shape, so that the ring of the rows has the lesser entry.
	sideRings [ring.Codes]uint32
	// middleRings holds the slab's number above the symmetry that leads into it.
	middleRings [ring.Codes]uint16
	extents     [1 << shapeBits]struct{ first, width uint16 }
)

const shapeBits = 6

func foldTables() {
	for s := range ring.State(ring.States) {
		code, shape := ring.Code(s.Mover(), s.Opponent(), 0), s.Shape()
		slab, symmetry := SlabOf(s)
		sideRings[code], middleRings[code] = uint32(s)<<shapeBits|uint32(shape), uint16(slab.Number)<<3|uint16(symmetry)
		extents[shape].first, extents[shape].width = uint16(shape.First()), uint16(shape.Width())
	}
}

// A Position is the men on the board. Its sector says the rest.
type Position struct{ Mover, Opponent engine.Set }

// Locate is a quicker [Layout.Index] for many positions, and for a caller to whom any of a position's cells will do.
func (l *Layout) Locate(indexes []uint32, positions []Position) {
	for i, p := range positions {
		middle := middleRings[ring.Code(uint8(p.Mover>>8), uint8(p.Opponent>>8), 0)]
		outer := sideRings[ring.Code(uint8(p.Mover), uint8(p.Opponent), ring.Symmetry(middle))]
		inner := sideRings[ring.Code(uint8(p.Mover>>16), uint8(p.Opponent>>16), ring.Symmetry(middle))]
		exchange := (outer ^ inner) & uint32(int32(inner-outer)>>31) // a branch would be mispredicted half of the time
		row, column, slab := outer^exchange, inner^exchange, &l.starts[middle>>3]
		place, columns := groups[slab.group].places[row>>shapeBits], &extents[column%(1<<shapeBits)]
		rank := uint16(ring.State(column>>shapeBits).Image(place.symmetry)) - columns.first
		indexes[i] = slab.start + l.offsets[slab.kind][row%(1<<shapeBits)] + uint32(place.number)*uint32(columns.width) + uint32(rank)
	}
}
