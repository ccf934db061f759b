package solver

import (
	"cmp"
	"slices"
	"sync"

	"morris/internal/layout/index"
	"morris/internal/layout/ring"
)

// orders remembers what inCacheOrder found, by orderKey.
var orders sync.Map

type orderKey struct {
	layout *index.Layout
	still  int
}

// inCacheOrder returns a layout's matrices in the order in which to work on them,
// for moves that leave the men of one side still. Matrices that agree on that
// side's men read the same children, some megabytes in all, so if they follow
// each other the children come from the processor's cache and not from memory.
func inCacheOrder(layout *index.Layout, still int) []*index.Matrix {
	if order, known := orders.Load(orderKey{layout, still}); known {
		return order.([]*index.Matrix)
	}
	matrices := layout.Matrices()
	keys := make([]uint64, len(matrices))
	for i, m := range matrices {
		keys[i] = uint64(neighbourhood(m, still))<<32 | uint64(i)
	}
	slices.SortFunc(keys, cmp.Compare)
	order := make([]*index.Matrix, len(keys))
	for i, key := range keys {
		order[i] = &matrices[uint32(key)]
	}
	orders.Store(orderKey{layout, still}, order)
	return order
}

// neighbourhood numbers what a matrix fixes about the still side: its men on the middle ring, and how
// many are on the other two. Below that come the moving side's counts, which a move changes by one at most.
func neighbourhood(m index.Matrix, still int) int {
	counts := func(shape ring.Shape) int {
		men := [2]int{}
		men[moverSide], men[opponentSide] = shape.Men()
		return men[still]<<4 | men[1-still]
	}
	alone, _ := index.SlabOf(ring.Of(menOf(m.Middle)[still], 0))
	return alone.Number<<16 | min(counts(m.RowShape), counts(m.ColumnShape))<<8 | counts(m.Middle.Shape())
}
