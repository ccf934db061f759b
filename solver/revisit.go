package solver

import (
	"slices"
	"sync"
	"sync/atomic"

	"morris/engine"
	"morris/internal/cell"
)

// A change is a position with its old and its new cell.
type change uint64

func newChange(mover, opponent engine.Set, before, after byte) change {
	return change(mover) | change(opponent)<<24 | change(before)<<48 | change(after)<<56
}

func (c change) unpack() (mover, opponent engine.Set, before, after byte) {
	return engine.Set(c) & engine.AllPoints, engine.Set(c>>24) & engine.AllPoints, byte(c >> 48), byte(c >> 56)
}

// changes collects what one turn changed, and gives up beyond a limit.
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
	const batchSize = 512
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

// revisit updates the positions from which a quiet move leads to a changed one.
func (j *task) revisit(s *side, pending, changed *changes) {
	j.each(len(pending.batches), func(w *worker, i int) {
		var list []change
		for _, child := range pending.batches[i] {
			list = w.revisitParents(list, s, child)
		}
		changed.add(list)
	})
}

func (w *worker) revisitParents(list []change, s *side, child change) []change {
	opponent, moved, before, after := child.unpack()
	was, is := s.step.Apply(before), s.step.Apply(after)
	if was == is {
		return list
	}
	empty := engine.AllPoints &^ (moved | opponent)
	for to := range (moved &^ w.capturing(moved, opponent)).All() {
		for from := range w.reach(s, to, empty).All() {
			mover := moved ^ to.Set() ^ from.Set()
			at := s.own.layout.Index(mover, opponent)
			switch current := s.own.load(at); {
			case is < was && is < current:
				// The move now wins, and sooner than any other.
				list = w.improve(list, s.own, mover, opponent, is)
			case was <= current && current < is:
				// The move may have been the best, and has become worse.
				if best := w.bestChild(s, mover, opponent, at, current); s.step.Apply(best) > current {
					list = w.improve(list, s.own, mover, opponent, s.step.Apply(best))
				}
			}
		}
	}
	return list
}

// bestChild returns the greatest child of a position, or any that is enough to justify its current cell.
func (w *worker) bestChild(s *side, mover, opponent engine.Set, at int, current byte) byte {
	enough := ^current // the child of a loss
	if current == cell.Draw {
		enough = cell.Draw
	}
	best := w.bestQuietChild(s, mover, opponent, enough)
	if best < enough {
		best = max(best, s.captures.cells[at])
	}
	return best
}

// bestQuietChild returns the greatest child among the moves that take no man, or the first that is enough.
func (w *worker) bestQuietChild(s *side, mover, opponent engine.Set, enough byte) byte {
	best, empty := cell.NoMove, engine.AllPoints&^(mover|opponent)
	for from := range mover.All() {
		for to := range w.reach(s, from, empty).All() {
			moved := mover ^ from.Set() ^ to.Set()
			if w.capturing(moved, opponent).Has(to) {
				continue
			}
			if best = max(best, s.quiet.load(s.quiet.layout.Index(opponent, moved))); best >= enough {
				return best
			}
		}
	}
	return best
}

// reach returns the empty points between which and p a man can move.
func (w *worker) reach(s *side, p engine.Point, empty engine.Set) engine.Set {
	if s.flies {
		return empty
	}
	return empty & w.rules.Board.Neighbours(p)
}

// capturing returns those of the men that would have taken one by landing where they stand.
func (w *worker) capturing(men, opponent engine.Set) engine.Set {
	if w.rules.SafeMills && w.rules.Board.InMills(opponent) == opponent {
		return 0
	}
	return w.rules.Board.InMills(men)
}

// improve gives every copy of a position a cell that is further from the draw, and lists the change.
func (w *worker) improve(list []change, t *table, mover, opponent engine.Set, after byte) []change {
	w.copies = t.layout.AppendCopies(w.copies[:0], mover, opponent)
	// Workers may race for a position. Its first cell decides who lists what.
	first := slices.Min(w.copies)
	for _, at := range w.copies {
		if before, moved := t.moveOutward(at, after); moved && at == first {
			list = append(list, newChange(mover, opponent, before, after))
		}
	}
	return list
}
