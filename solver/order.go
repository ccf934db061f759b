package solver

import (
	"maps"
	"slices"
	"sync"

	"morris/internal/layout/index"
	"morris/internal/layout/ring"
	"morris/internal/system/lists"
)

// orders remembers what inCacheOrder found, by orderKey.
var orders sync.Map

type orderKey struct {
	layout *index.Layout
	still  int
}

// inCacheOrder returns a layout's matrices by [neighbourhood], for moves that leave the men of one side still.
func inCacheOrder(layout *index.Layout, still int) []*index.Matrix {
	if order, known := orders.Load(orderKey{layout, still}); known {
		return order.([]*index.Matrix)
	}
	matrices := layout.Matrices()
	keys := make([]uint64, len(matrices))
	for i, m := range matrices {
		p := positionOf(m.Position(m.Start))
		if still == opponentSide {
			p = positionOf(p.Opponent, p.Mover)
		}
		keys[i] = uint64(neighbourhood(p))<<32 | uint64(i)
	}
	slices.Sort(keys)
	order := lists.Map(keys, func(key uint64) *index.Matrix { return &matrices[uint32(key)] })
	orders.Store(orderKey{layout, still}, order)
	return order
}

// clustersOf splits a layout's matrices into the tasks of a sweep. Those of a cluster differ only in how the mover's men are shared
// between the columns' ring and the middle ring's midpoints. So a slide that touches the columns' ring stays
// among the same few children, which are transposed once for all, and fit in the processor's second cache.
func clustersOf(layout *index.Layout) [][]*index.Matrix {
	const corners = 0x55
	key := func(m *index.Matrix) int {
		mover, opponent := m.Position(m.Start)
		still, _ := index.SlabOf(ring.Of(m.Middle.Mover()&corners, m.Middle.Opponent()))
		onRows, against := m.RowShape.Men()
		return neighbourhood(positionOf(opponent, mover))>>6<<18 | against<<14 | onRows<<10 | still.Number
	}
	byKey := map[int][]*index.Matrix{}
	for _, m := range inCacheOrder(layout, opponentSide) {
		k := key(m)
		byKey[k] = append(byKey[k], m)
	}
	return lists.Map(slices.Sorted(maps.Keys(byKey)), func(k int) []*index.Matrix { return byKey[k] })
}

// neighbourhood numbers a part of a table, some megabytes in all, that no move of the opponent's leaves: the positions that agree on
// the mover's men on the middle ring, and on how many are on the other two. Work that goes in this order finds its cells in the
// processor's cache. The last six bits hold the opponent's counts, which a move changes by one at most.
func neighbourhood(p position) int {
	counts := func(shift int) int {
		return int(ringMen[uint8(p.Mover>>shift)].count)<<3 + int(ringMen[uint8(p.Opponent>>shift)].count)
	}
	return (int(ringMen[uint8(p.Mover>>8)].pattern)<<9 + min(counts(0), counts(16))<<3 + counts(8)%8) % neighbourhoods
}

const neighbourhoods = 1 << 15

// ringMen describes one side's men on a ring. Those that a symmetry maps to each other have the same pattern, of which there are 51.
var ringMen = func() (table [256]struct{ count, pattern uint8 }) {
	var patterns []int
	for men := range table {
		slab, _ := index.SlabOf(ring.Of(uint8(men), 0))
		if !slices.Contains(patterns, slab.Number) {
			patterns = append(patterns, slab.Number)
		}
		count, _ := slab.Middle.Shape().Men()
		table[men].count, table[men].pattern = uint8(count), uint8(slices.Index(patterns, slab.Number))
	}
	return table
}()
