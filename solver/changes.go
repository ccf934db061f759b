package solver

import (
	"slices"
	"sync"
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

	mu      sync.Mutex
	batches [][]change
}

func newChanges(limit int) *changes { return &changes{limit: int64(limit)} }

func (c *changes) none() bool       { return c.count.Load() == 0 }
func (c *changes) overflowed() bool { return c.count.Load() > c.limit }

func (c *changes) add(list []change) {
	const batchSize = 256
	if len(list) > 0 && c.count.Add(int64(len(list))) <= c.limit {
		c.mu.Lock()
		defer c.mu.Unlock()
		if last := len(c.batches) - 1; last >= 0 && len(c.batches[last])+len(list) <= batchSize {
			c.batches[last] = append(c.batches[last], list...)
		} else {
			c.batches = slices.AppendSeq(c.batches, slices.Chunk(list, batchSize))
		}
	}
}
