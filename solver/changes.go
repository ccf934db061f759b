package solver

import (
	"slices"
	"sync/atomic"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/system/lists"
)

type position = index.Position

func positionOf(mover, opponent engine.Set) position {
	return position{Mover: mover, Opponent: opponent}
}

// A change is a position with its new cell.
type change uint64

func newChange(mover, opponent engine.Set, c byte) change {
	return change(mover) | change(opponent)<<32 | change(c)<<56
}

func (c change) cell() byte { return byte(c >> 56) }
func (c change) position() position {
	return positionOf(engine.Set(c), engine.Set(c>>32)&engine.AllPoints)
}

// work is the number of cells that a sweep does while the parents of a change are revisited, as
// measured. Those of a loss simply win, and those of a win have to look at their other moves.
func (c change) work() int64 { return 180 + 80*int64(oneIf(c.cell() < cell.Draw)) }

// changes lists those positions of a side that have changed since their parents were last
// worked out. Beyond a limit on their work it gives up, and then only a sweep of the parents will do.
type changes struct {
	limit int64
	work  atomic.Int64
	// lists is by thread, so that none waits for another, and by the new cell. They are in pieces, which need no copying to grow.
	lists [][256][][]change
}

func (j job) newChanges() *changes {
	return &changes{lists: make([][256][][]change, len(j.workers))}
}

func (c *changes) overflowed() bool { return c.work.Load() > c.limit }
func (c *changes) giveUp()          { c.work.Add(1 << 40) }

func workOf(list []change) int64 { return lists.Sum(list, change.work) }

// collect takes the changes that a worker has found.
func (c *changes) collect(w *worker) {
	const piece = 256
	if len(w.found) > 0 && c.work.Add(workOf(w.found)) <= c.limit {
		for _, found := range w.found {
			list := &c.lists[w.thread][found.cell()]
			if len(*list) == 0 || len((*list)[len(*list)-1]) == piece {
				*list = append(*list, make([]change, 0, piece))
			}
			last := &(*list)[len(*list)-1]
			*last = append(*last, found)
		}
	}
	w.found = w.found[:0]
}

// expect gives up early if the changes in a fraction of a table make it plain that the whole has too many.
func (c *changes) expect(fraction float64) {
	if !c.overflowed() && float64(c.work.Load()) > float64(c.limit)*(1.5*fraction+0.1) {
		c.giveUp()
	}
}

// take removes the changes to the cells from low to high. It sorts them by [neighbourhood], so
// that those which follow each other have their parents in the same few megabytes.
func (c *changes) take(low, high byte) []change {
	var pieces [][]change
	for thread := range c.lists {
		byCell := c.lists[thread][low : int(high)+1]
		pieces = append(pieces, slices.Concat(byCell...)...)
		clear(byCell)
	}
	if len(pieces) == 0 {
		return nil
	}
	const regions = neighbourhoods / 8
	region := func(c change) int { return neighbourhood(c.position()) / 8 }
	var starts [regions + 1]int32
	for _, piece := range pieces {
		c.work.Add(-workOf(piece))
		for _, found := range piece {
			starts[region(found)+1]++
		}
	}
	for i := range regions {
		starts[i+1] += starts[i]
	}
	sorted := make([]change, starts[regions])
	for _, piece := range pieces {
		for _, found := range piece {
			next := &starts[region(found)]
			sorted[*next], *next = found, *next+1
		}
	}
	return sorted
}
