package solver

import (
	"slices"
	"sync"

	"morris/internal/layout/index"
	"morris/internal/layout/ring"
)

// A guard lets threads sweep a table that is its own source. A slab is written
// only while no thread reads it, so that the copies of a position see the same
// children. Threads seldom meet: those that work side by side share the
// opponent's men, and read slabs in which those men are the mover's.
// A nil guard does nothing.
type guard [index.Slabs]sync.RWMutex

// read locks the slabs to which a quiet move can lead from a middle ring.
func (g *guard) read(middle ring.State) (unlock func()) {
	if g == nil {
		return func() {}
	}
	var slabs []int
	add := func(child ring.State) {
		slab, _ := index.SlabOf(child.Image(ring.SwapSides))
		slabs = append(slabs, slab.Number)
	}
	add(middle)
	for p := range pointsOf(^middle.Opponent()) {
		add(toggleMover(middle, p))
	}
	for from := range pointsOf(middle.Mover()) {
		for to := range pointsOf(middle.Empty()) {
			add(toggleMover(toggleMover(middle, from), to))
		}
	}
	slices.Sort(slabs) // locks taken in one order cannot deadlock
	slabs = slices.Compact(slabs)
	for _, slab := range slabs {
		g[slab].RLock()
	}
	return func() {
		for _, slab := range slabs {
			g[slab].RUnlock()
		}
	}
}

func (g *guard) write(slab *index.Slab) (unlock func()) {
	if g == nil {
		return func() {}
	}
	g[slab.Number].Lock()
	return g[slab.Number].Unlock
}
