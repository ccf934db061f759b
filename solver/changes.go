package solver

import (
	"sync/atomic"

	"morris/engine"
	"morris/internal/layout/index"
)

type position = index.Position

func positionOf(mover, opponent engine.Set) position {
	return position{Mover: mover, Opponent: opponent}
}

// A change is a position with its new cell.
type change struct {
	position
	cell byte
}

// changes lists those positions of a side that have changed since their parents were last
// worked out. It gives up beyond a limit, and then only a sweep of the parents will do.
type changes struct {
	limit int64
	count atomic.Int64
	// batches is by thread, so that none waits for another, and by the new cell.
	batches [][256][][]position
}

// batchSize is the number of changes that are revisited together.
const batchSize = 256

func (j job) newChanges() *changes {
	return &changes{batches: make([][256][][]position, len(j.workers))}
}

func (c *changes) overflowed() bool { return c.count.Load() > c.limit }
func (c *changes) giveUp()          { c.count.Add(1 << 40) }

// collect takes the changes that a worker has found.
func (c *changes) collect(w *worker) {
	if len(w.found) > 0 && c.count.Add(int64(len(w.found))) <= c.limit {
		for _, found := range w.found {
			list := &c.batches[w.thread][found.cell]
			if len(*list) == 0 || len((*list)[len(*list)-1]) == batchSize {
				*list = append(*list, make([]position, 0, batchSize))
			}
			last := &(*list)[len(*list)-1]
			*last = append(*last, found.position)
		}
	}
	w.found = w.found[:0]
}

// expect gives up early if the changes in a fraction of a table make it plain that the whole has too many.
func (c *changes) expect(fraction float64) {
	if !c.overflowed() && float64(c.count.Load()) > float64(c.limit)*(1.5*fraction+0.1) {
		c.giveUp()
	}
}

// take removes the positions that changed to one cell.
func (c *changes) take(cell byte) (batches [][]position) {
	for thread := range c.batches {
		batches, c.batches[thread][cell] = append(batches, c.batches[thread][cell]...), nil
	}
	for _, batch := range batches {
		c.count.Add(-int64(len(batch)))
	}
	return batches
}
