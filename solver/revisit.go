package solver

import (
	"math/bits"
	"slices"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/solver/internal/table"
)

// This file ends a cycle by the classical retrograde step, which visits only the parents of what has changed.
//
// Nearly every look-up misses the processor's caches, and nearly every test of its cell would be mispredicted. So
// each stage is a short loop over a whole batch: the misses overlap, and a test only moves the end of a list.

// revisit passes all changes on to their parents, and reports false if the lists outgrow their memory before that.
// It takes the shortest distances first, which are final, so that no position is passed on twice.
func (j job) revisit(sides []side) bool {
	for _, s := range sides {
		s.changed.limit = int64(s.own.Layout.Size/cellsPerChange + batchSize)
	}
	for slices.ContainsFunc(sides, func(s side) bool { return s.changed.count.Load() > 0 }) {
		for distance := range cell.Draw {
			for _, c := range []byte{distance, cell.Lost - distance} {
				for i := range sides {
					s, batches := &sides[len(sides)-1-i], sides[i].changed.take(c)
					if len(batches) == 0 {
						continue
					}
					j.each(len(batches), func(w *worker, k int) {
						w.revisitBatch(s, batches[k], c)
						s.changed.collect(w)
						batches[k] = nil
					})
					if s.changed.overflowed() || j.Failed() {
						return false
					}
				}
			}
		}
	}
	return true
}

// lookups is a worker's room for revisiting.
type lookups struct {
	parents, children []position
	doubts, settled   []doubt
	shifts            []engine.Set
	indexes, targets  []uint32
	cells             []byte
	copies            []int
	improvements      []improvement
}

// A doubt is a parent that has lost a move, which may have been its best.
type doubt struct {
	position
	// untried has a bit for each of its quiet slides, as in [engine.PathEnds].
	untried uint64
	// current is its cell, and best is what the moves tried so far would give it.
	current, best byte
}

// pass is the bit of a path with no ends.
const pass = 1 << 63

var pathEnds = engine.PathEnds()

// child returns the position after the first move that is untried.
func (d doubt) child() position {
	return positionOf(d.Opponent, d.Mover^pathEnds[bits.TrailingZeros64(d.untried|pass)&63])
}

// revisitBatch updates the parents of some positions that have changed to a cell.
func (w *worker) revisitBatch(s *side, batch []position, changedTo byte) {
	parents := w.parents[:0]
	for i, c := range w.fetch(s.quiet.Table, batch) {
		if c == changedTo { // or else it has changed again, and has been passed on already
			parents = w.appendParents(parents, s, batch[i])
		}
	}
	w.parents = parents
	offered, cells, kept := s.backUp.Apply(changedTo), w.fetch(s.own, parents), 0
	// A move that now wins matters to those that had no win as quick. One that now loses
	// matters to those that were drawn, or lost more slowly than they do by this move.
	least, most := int(offered)+1, int(cell.Lost)
	if offered >= cell.Draw {
		least, most = int(cell.Draw), int(offered)-1
	}
	for i, c := range cells {
		parents[kept], cells[kept] = parents[i], c
		kept += oneIf((int(c)-least)|(most-int(c)) >= 0)
	}
	if offered < cell.Draw {
		for _, p := range parents[:kept] {
			w.improve(s.own, p, offered)
		}
	} else {
		w.reconsider(s, parents[:kept], cells)
	}
	w.store(s.own)
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// appendParents appends the positions from which a quiet move leads to one.
func (w *worker) appendParents(parents []position, s *side, child position) []position {
	opponent, moved := child.Mover, child.Opponent
	quiet := moved
	if w.takesFrom(opponent) {
		quiet &^= w.rules.Board.InMills(moved)
	}
	w.shifts = w.rules.Board.AppendShifts(w.shifts[:0], quiet, engine.AllPoints&^(moved|opponent), s.flies)
	for _, shift := range w.shifts {
		parents = append(parents, positionOf(moved^shift, opponent))
	}
	if s.passes && w.blocked(moved, opponent) {
		parents = append(parents, positionOf(moved, opponent))
	}
	return parents
}

// takesFrom reports whether closing a mill takes one of these men, and so is no quiet move.
func (w *worker) takesFrom(men engine.Set) bool {
	return w.rules.AlwaysTakes() || w.rules.Takeable(men) != 0
}

// reconsider works out some positions afresh from their moves. Most still have
// one that is as good as their current cell, and the first or second try finds it.
func (w *worker) reconsider(s *side, positions []position, current []byte) {
	doubts, children := slices.Grow(w.doubts[:0], len(positions)), slices.Grow(w.children[:0], len(positions))
	settled := w.settled[:0]
	for i, p := range positions {
		quiet, closing := w.generator.Slides(p.Mover, p.Opponent)
		if s.passes && quiet|closing == 0 {
			quiet = pass
		} else if !w.takesFrom(p.Opponent) {
			quiet |= closing
		}
		if d := (doubt{p, quiet, current[i], cell.Lost}); quiet == 0 {
			settled = append(settled, d)
		} else {
			doubts, children = append(doubts, d), append(children, d.child())
		}
	}
	for w.doubts, w.children = doubts, children; len(children) > 0; {
		kept := 0
		for i, c := range w.fetch(s.quiet.Table, children) {
			d := doubts[i]
			d.untried, d.best = d.untried&(d.untried-1), min(d.best, s.backedUp[c])
			if d.untried == 0 && d.best > d.current {
				settled = append(settled, d)
				continue
			}
			doubts[kept], children[kept] = d, d.child()
			kept += oneIf(d.best > d.current)
		}
		children = children[:kept]
	}
	for i := range settled {
		if positions[i] = settled[i].position; s.flies {
			settled[i].best = s.backedUp[w.bestQuietChild(s, positions[i])]
		}
	}
	for i, exit := range w.fetch(s.exits, positions[:len(settled)]) {
		if best := min(settled[i].best, s.backedUp[exit]); best > settled[i].current {
			w.improve(s.own, positions[i], best)
		}
	}
	w.settled = settled
}

// bestQuietChild returns the greatest child among the shifts that take no man.
func (w *worker) bestQuietChild(s *side, p position) byte {
	w.children = w.children[:0]
	for _, landing := range w.generator.Landings(s.own.Sector, engine.Edge{}, p.Mover, p.Opponent) {
		if landing.Due == 0 || !w.takesFrom(p.Opponent) {
			w.children = append(w.children, positionOf(p.Opponent, landing.Men))
		}
	}
	return slices.Max(append(w.fetch(s.quiet.Table, w.children), cell.NoMove))
}

// fetch returns the cells of some positions. They hold until the next call.
func (w *worker) fetch(t *table.Table, positions []position) []byte {
	indexes := slices.Grow(w.indexes[:0], len(positions))[:len(positions)]
	const worthACall = 16
	for start := 0; start < len(positions); start += worthACall {
		some := indexes[start:min(start+worthACall, len(indexes))]
		t.Layout.Locate(some, positions[start:][:len(some)])
		w.kernels.Prefetch(t.Cells, some) // memory works on these while the next are worked out
	}
	cells := slices.Grow(w.cells[:0], len(indexes)+1)[:len(indexes)]
	for i, at := range indexes {
		cells[i] = t.Load(int(at))
	}
	w.indexes, w.cells = indexes, cells
	return cells
}

// An improvement is a change to one cell of a position. Only that of its first cell is listed.
type improvement struct {
	change
	first bool
}

// improve notes that a position gets a cell which is further from the draw.
func (w *worker) improve(t *table.Table, p position, c byte) {
	w.copies = t.Layout.AppendCopies(w.copies[:0], p.Mover, p.Opponent)
	for i, at := range w.copies {
		w.targets, w.improvements = append(w.targets, uint32(at)), append(w.improvements, improvement{change{p, c}, i == 0})
	}
}

// store makes the improvements, and lists those that nothing else has made first.
func (w *worker) store(t *table.Table) {
	w.kernels.Prefetch(t.Cells, w.targets)
	for i, better := range w.improvements {
		if t.MoveOutward(int(w.targets[i]), better.cell) && better.first {
			w.found = append(w.found, better.change)
		}
	}
	w.targets, w.improvements = w.targets[:0], w.improvements[:0]
}
