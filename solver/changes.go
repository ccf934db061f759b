package solver

import (
	"slices"
	"sync/atomic"

	"morris/engine"
)

// A change is a position with its old and its new cell.
type change uint64

func newChange(mover, opponent engine.Set, before, after byte) change {
	return change(mover) | change(opponent)<<24 | change(before)<<48 | change(after)<<56
}

func (c change) unpack() (mover, opponent engine.Set, before, after byte) {
	return engine.Set(c) & engine.AllPoints, engine.Set(c>>24) & engine.AllPoints, byte(c >> 48), byte(c >> 56)
}

// changes collects what one round changed, and gives up beyond a limit.
type changes struct {
	limit int64
	count atomic.Int64
	lists [][]change // by thread, so that none waits for another
}

func (j job) newChanges(limit int) *changes {
	return &changes{limit: int64(limit), lists: make([][]change, len(j.workers))}
}

func (c *changes) none() bool       { return c.count.Load() == 0 }
func (c *changes) overflowed() bool { return c.count.Load() > c.limit }

// collect takes the changes that a worker has found.
func (c *changes) collect(w *worker) {
	if len(w.found) > 0 && c.count.Add(int64(len(w.found))) <= c.limit {
		c.lists[w.thread] = append(c.lists[w.thread], w.found...)
	}
	w.found = w.found[:0]
}

// expect gives up early if the changes in a fraction of a table make it plain that the whole has too many.
func (c *changes) expect(fraction float64) {
	if !c.overflowed() && float64(c.count.Load()) > float64(c.limit)*(2*fraction+0.1) {
		c.count.Add(c.limit)
	}
}

// batches splits the changes into shares of work.
func (c *changes) batches() (batches [][]change) {
	for _, list := range c.lists {
		batches = slices.AppendSeq(batches, slices.Chunk(list, 256))
	}
	return batches
}
